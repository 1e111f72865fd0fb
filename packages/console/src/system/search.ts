import { hitOf, MAX_HITS } from '../find';
import { readEach } from './collections';
import type { Budget, Messages } from './messages';
import type { Found, Hit, SearchStart, TopicRow } from './views';

/** Enough to finish a small group. A large one must not hold up what the others have found. */
const FIRST_LOOK: Budget = { rows: 25, steps: 8 };
const MESSAGE_ID = /^\d+-k[\da-f]{20}-/;

/** Stores or workflows, where an id is looked up. */
interface Index {
  readonly all: readonly Pick<Found, 'name'>[];
  hit(name: string, id: string): Promise<Hit | undefined>;
}

/** Looks `text` up in each index, and takes a first look through each group's messages. */
export async function startSearch(
  text: string,
  indexes: readonly Index[],
  topics: readonly TopicRow[],
  messages: Messages,
): Promise<SearchStart> {
  const found: SearchStart = { hits: [], unfinished: [], gaps: [] };
  const gap = (name: string, why: string): Partial<SearchStart> => ({ gaps: [`${name}: ${why}`] });
  const parts: Partial<SearchStart>[] = [];

  async function look({
    topic,
    group,
  }: Record<'topic' | 'group', string>): Promise<Partial<SearchStart>> {
    const { items, next } = await messages.list(topic, group, { anyId: text }, FIRST_LOOK);
    // A tracked message's status outlasts its entry.
    const mayBeTracked = items.length === 0 && !next && MESSAGE_ID.test(text);
    const last = mayBeTracked && (await messages.row(topic, group, text));
    const hits = (last ? [last] : items).map((row) => hitOf(topic, group, row));
    return { hits, unfinished: next ? [{ topic, group, after: next }] : [] };
  }

  for (const { all, hit } of indexes) {
    const lookUp = async ({ name }: Pick<Found, 'name'>): Promise<Partial<SearchStart>> => ({
      hits: [(await hit(name, text)) ?? []].flat(),
    });
    parts.push(...(await readEach(all, lookUp, ({ name }, error) => gap(name, error))));
  }
  for (const { name, error, groups, length, delayed } of topics) {
    if (error !== undefined) parts.push(gap(name, error));
    else if (groups.length === 0 && length + delayed > 0) parts.push(gap(name, 'It has no group.'));
  }
  const groups = topics.flatMap(({ name: topic, groups }) =>
    groups.map(({ name: group }) => ({ topic, group })),
  );
  parts.push(...(await readEach(groups, look, ({ topic }, error) => gap(topic, error))));
  for (const { hits = [], unfinished = [], gaps = [] } of parts) {
    found.hits.push(...hits.slice(0, Math.max(MAX_HITS + 1 - found.hits.length, 0)));
    found.unfinished.push(...unfinished);
    found.gaps.push(...gaps);
  }
  return found;
}
