import { XRedisError } from '@x/redis-core';
import type { DeadLetter, FindOptions, MessageStatus } from '@x/redis-streams-bus';
import { take } from './collections';
import { type Place, previewOf, type Show } from './shown';
import { type Topics, valuesOf } from './topics';
import type { DeadLetterView, MessageRow, MessageView, Page, Stretch } from './views';

const REMOVALS_AT_ONCE = 100;

export interface Budget {
  readonly rows: number;
  /** A step is one command, which looks at a few hundred messages. */
  readonly steps: number;
}

const placeOf = (name: string): Place => ({ kind: 'topic', name });

/** The messages and the dead letters of a group, through the bus's public calls. */
export class Messages {
  readonly #topics: Topics;
  readonly #show: Show;

  constructor(topics: Topics, show: Show) {
    this.#topics = topics;
    this.#show = show;
  }

  /** It stops at either limit of the budget, so that no answer waits for a search of a whole topic. */
  async list(
    topic: string,
    group: string,
    query: Pick<FindOptions, 'state' | 'anyId' | 'after'>,
    budget: Budget,
  ): Promise<Stretch<MessageRow>> {
    const [items, stop]: [MessageRow[], AbortController] = [[], new AbortController()];
    let [steps, next] = [0, query.after];
    function onProgress(cursor: string): void {
      next = cursor;
      if (++steps >= budget.steps) stop.abort();
    }
    const handle = await this.#topics.group(topic, group);
    try {
      for await (const found of handle.find({ ...query, onProgress, signal: stop.signal })) {
        if (items.length === budget.rows) return { items, next };
        items.push(await this.#rowOf(topic, found));
        next = found.cursor;
      }
      return { items, next: undefined };
    } catch (error) {
      if (error !== stop.signal.reason) throw error;
      return { items, next };
    }
  }

  async row(topic: string, group: string, id: string): Promise<MessageRow | undefined> {
    const status = await (await this.#topics.group(topic, group)).message(id);
    return status && this.#rowOf(topic, status);
  }

  async view(
    topic: string,
    group: string,
    id: string,
    publishedAt: number | undefined,
  ): Promise<MessageView | undefined> {
    const letter = await (await this.#topics.lettersOf(topic, group)).get(id);
    if (letter) {
      const { requestId, dueAt } = letter;
      return { ...(await this.#letterOf(topic, letter)), requestId, dueAt, state: 'dead' };
    }
    const status = await (await this.#topics.group(topic, group)).message(id, { publishedAt });
    if (!status) return undefined;
    const [progress, result] = (['progress', 'result'] as const).map((field) =>
      this.#show.value(status[field], placeOf(topic), field),
    );
    const headers = this.#headersOf(topic, status);
    return { ...status, ...(await this.#textsOf(topic, status)), headers, progress, result };
  }

  async deadLetters(topic: string, group: string, limit: number): Promise<Page<DeadLetterView>> {
    const letters = await this.#topics.lettersOf(topic, group);
    return take(letters.list(), limit, (letter) => this.#letterOf(topic, letter));
  }

  async deadLetter(topic: string, group: string, id: string): Promise<Page<DeadLetterView>> {
    const letter = await (await this.#topics.lettersOf(topic, group)).get(id);
    return { items: letter ? [await this.#letterOf(topic, letter)] : [], hasMore: false };
  }

  async changeLetter(
    change: 'replay' | 'remove',
    topic: string,
    group: string,
    id: string,
  ): Promise<void> {
    if (await (await this.#topics.lettersOf(topic, group))[change](id)) return;
    throw new XRedisError('NOT_FOUND', `The group "${group}" has no dead letter "${id}".`);
  }

  /** Removes those that are dead now, and gives how many. */
  async removeAll(topic: string, group: string): Promise<number> {
    const letters = await this.#topics.lettersOf(topic, group);
    const ids: string[] = [];
    let count = 0;
    async function removeSome(): Promise<void> {
      const removed = await Promise.all(ids.splice(0).map((id) => letters.remove(id)));
      count += removed.filter(Boolean).length;
    }
    for await (const { id } of letters.list())
      if (ids.push(id) === REMOVALS_AT_ONCE) await removeSome();
    await removeSome();
    return count;
  }

  async #textsOf(
    topic: string,
    status: MessageStatus,
  ): Promise<Pick<MessageRow, 'payload' | 'error'>> {
    const { payload, error } = status;
    const source = (): unknown => valuesOf(status);
    const show = error === undefined ? undefined : await this.#show.errors(placeOf(topic), source);
    return { payload: this.#show.value(payload, placeOf(topic), 'payload'), error: show?.(error) };
  }

  #headersOf(topic: string, { headers }: MessageStatus | DeadLetter): string | undefined {
    if (Object.keys(headers).length === 0) return undefined;
    return this.#show.value(headers, placeOf(topic), 'headers');
  }

  async #rowOf(topic: string, status: MessageStatus): Promise<MessageRow> {
    const { id, state, key, attempts, publishedAt, dueAt } = status;
    const { payload, error } = await this.#textsOf(topic, status);
    return {
      id,
      state,
      key,
      attempts,
      publishedAt,
      dueAt,
      payload: previewOf(payload),
      error: previewOf(error),
    };
  }

  async #letterOf(topic: string, letter: DeadLetter): Promise<DeadLetterView> {
    const { id, key, attempts, publishedAt, failedAt, payload, headers } = letter;
    const place = placeOf(topic);
    const show = await this.#show.errors(place, () => [payload, headers]);
    return {
      id,
      key,
      attempts,
      publishedAt,
      failedAt,
      payload: this.#show.value(payload, place, 'payload'),
      headers: this.#headersOf(topic, letter),
      error: show(letter.error),
      stack: show(letter.stack),
      cause: show(letter.cause),
    };
  }
}
