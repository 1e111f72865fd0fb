// A search, as the page and the command both make it: in stages, each of which is a short read.
import type { Reads } from './system/calls';
import type { Hit, MessageRow } from './system/views';

export const MAX_HITS = 200;

export interface Progress {
  readonly hits: readonly Hit[];
  /** What was not searched, and why. */
  readonly gaps: readonly string[];
  /** The groups that it is still looking through, as `topic / group`. */
  readonly searching: readonly string[];
  /** It has stopped at MAX_HITS. */
  readonly hasMore: boolean;
}

export function hitOf(topic: string, group: string, row: MessageRow): Hit {
  const { id, state, publishedAt, dueAt, error, payload } = row;
  const isFailing = state === 'dead' || state === 'retrying';
  return {
    kind: 'message',
    path: ['topics', topic, group],
    id,
    state,
    time: publishedAt ?? dueAt,
    preview: (isFailing && error) || payload,
  };
}

/** The large groups take turns. The last that it gives has nothing in `searching`. */
export async function* find(
  reads: Pick<Reads, 'find' | 'messages'>,
  q: string,
): AsyncGenerator<Progress> {
  const { hits: first, unfinished, gaps } = await reads.find({ q });
  // A message that moves meanwhile is found twice, and the later is how it is now.
  const hits = new Map<string, Hit>();
  const add = (hit: Hit): unknown => hits.set(JSON.stringify([hit.path, hit.id]), hit);
  first.forEach(add);
  for (;;) {
    const hasMore = hits.size > MAX_HITS;
    const searching = hasMore ? [] : unfinished.map(({ topic, group }) => `${topic} / ${group}`);
    yield { hits: [...hits.values()].slice(0, MAX_HITS), gaps, searching, hasMore };
    const place = unfinished.shift();
    if (!place || hasMore) return;
    const { items, next } = await reads.messages({ ...place, q });
    for (const row of items) add(hitOf(place.topic, place.group, row));
    if (next) unfinished.push({ ...place, after: next });
  }
}
