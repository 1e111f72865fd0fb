import { checkInteger, invalidArgument, type OptionNames } from '@x/redis-core';
import { cursorsOf, type Position, parseCursor, parseScore, scoreText } from './cursor';
import type { Page, PageOptions } from './types';

const MAX_LIMIT = 1000;

export const PAGE_OPTIONS: OptionNames<PageOptions> = { limit: true, after: true, before: true };

export function checkLimit(limit: number | undefined): number {
  return checkInteger('limit', limit ?? 20, { min: 1, max: MAX_LIMIT });
}

/** What `slice` in position.lua gives, in rising order. */
export function parseSlice(json: string): Position[] {
  return pairsOf(JSON.parse(json));
}

export function pairsOf(flat: readonly string[]): Position[] {
  const positions: Position[] = [];
  for (let n = 0; n < flat.length; n += 2) {
    positions.push({ member: flat[n] as string, score: parseScore(flat[n + 1] as string) });
  }
  return positions;
}

function isGiven(cursor: string | null | undefined): cursor is string {
  return cursor !== undefined && cursor !== null && cursor !== '';
}

/** A request for one page. */
export class Query {
  /** The arguments of `slice`. It asks for one more than the limit, to learn whether there is more. */
  readonly args: readonly string[];
  readonly #limit: number;
  readonly #cursor: string | undefined;
  readonly #isDescending: boolean;
  readonly #goesDown: boolean;

  constructor({ limit, after, before }: PageOptions, order: 'asc' | 'desc') {
    if (order !== 'asc' && order !== 'desc')
      throw invalidArgument('order', "'asc' or 'desc'", order);
    if (isGiven(after) && isGiven(before))
      throw invalidArgument('before', 'left out with after', before);
    this.#limit = checkLimit(limit);
    this.#cursor = [after, before].find(isGiven);
    this.#isDescending = order === 'desc';
    this.#goesDown = this.#isDescending !== isGiven(before);
    const start =
      this.#cursor === undefined
        ? undefined
        : parseCursor(isGiven(after) ? 'after' : 'before', this.#cursor);
    const position = start ? [scoreText(start.score), start.member] : ['', ''];
    this.args = [this.#goesDown ? 'down' : 'up', String(this.#limit + 1), ...position];
  }

  /** The same slice with nothing above `top`, if it goes down. One that goes up can still pass `top`. */
  upTo({ score, member }: Position): Pick<Query, 'args'> {
    if (!this.#goesDown) return this;
    return { args: ['down', String(this.#limit + 1), scoreText(score), `${member}\0`] };
  }

  /** The page, out of positions in rising order that include all of it. */
  pageOf<Item>(
    rising: readonly Position[],
    itemAt: (position: Position, cursor: string) => Item,
  ): Page<Item> {
    const nearest = this.#goesDown ? rising.slice(-this.#limit) : rising.slice(0, this.#limit);
    if (this.#isDescending) nearest.reverse();
    const cursors = cursorsOf(nearest);
    return {
      items: nearest.map((position, n) => itemAt(position, cursors[n] as string)),
      hasMore: rising.length > this.#limit,
      nextCursor: cursors.at(this.#goesDown === this.#isDescending ? -1 : 0) ?? this.#cursor,
    };
  }
}
