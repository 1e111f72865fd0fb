import type { Position } from '@x/redis-eventstore';
import { MAX_HITS, type Progress, find as search } from '../find';
import { duration } from '../format';
import { nameOf, problemsOfTopic, stateOf, worstOf } from '../state';
import type { System } from '../system/system';
import { printable } from './doctor';
import { brief, type Command, fields, type Output, table } from './output';

const iso = (time: number): string => new Date(time).toISOString();

function positionOf(held: { position: Position } | undefined): string | undefined {
  return held && `${held.position.partition}:${held.position.offset}`;
}

const find: Command = async ({ reads }, [text = '']) => {
  let last: Progress | undefined;
  for await (last of search(reads, text));
  const { searching: _searching, ...json } = last as Progress;
  const rows = json.hits.map(({ kind, path, id, state, time, preview }) => ({
    kind,
    in: path.slice(1).join(' / '),
    id,
    state,
    time: time === undefined ? undefined : iso(time),
    preview: brief(preview),
  }));
  const notes = json.gaps.map((gap) => `Not searched: ${printable(gap)}`);
  if (json.hasMore) notes.push(`These are the first ${MAX_HITS}.`);
  return { json, text: [table(rows, `Nothing has the key or id "${text}".`), ...notes].join('\n') };
};

const topics: Command = async ({ reads }) => {
  const json = await reads.topics({});
  const rows = json.flatMap((topic) =>
    (topic.groups.length > 0 ? topic.groups : [undefined]).map((group) => ({
      topic: topic.name,
      partitions: topic.partitions,
      length: topic.error ? '?' : topic.length,
      delayed: topic.error ? '?' : topic.delayed,
      group: group?.name,
      lag: group?.lag,
      pending: group?.pending,
      consumers: group?.consumers,
      dead: group?.deadLetters,
      state: topic.error ?? (worstOf(problemsOfTopic(topic)) ?? (group && stateOf(group)))?.[1],
      error: brief(group?.failure?.error),
    })),
  );
  return { json, text: table(rows, 'No topic is under the prefix.') };
};

const deadLetters: Command = async ({ reads }, [topic, group, id], { limit }) => {
  if (topic === undefined || group === undefined) {
    const json = (await reads.topics({})).flatMap(({ name, groups }) =>
      groups
        .filter((each) => each.deadLetters > 0)
        .map((each) => ({ topic: name, group: each.name, count: each.deadLetters })),
    );
    return { json, text: table(json, 'No group has dead letters.') };
  }
  const json = await reads.deadLetters({ topic, group, id, limit });
  if (id !== undefined) {
    const [letter] = json.items;
    if (!letter) throw new Error(`The group "${group}" has no dead letter "${id}".`);
    const times = { publishedAt: iso(letter.publishedAt), failedAt: iso(letter.failedAt) };
    return { json: letter, text: fields({ ...letter, ...times }) };
  }
  const rows = json.items.map((letter) => ({
    id: letter.id,
    failed: iso(letter.failedAt),
    attempts: letter.attempts,
    error: brief(letter.error),
    payload: brief(letter.payload),
  }));
  const more = json.hasMore ? '\nThere are more. Raise --limit, or replay or remove these.' : '';
  return { json, text: table(rows, 'The group has no dead letters.') + more };
};

const stores: Command = async ({ reads }) => {
  const json = await reads.stores({});
  const rows = json.map(({ name, partitions, subscriptions, error }) => ({
    store: name,
    partitions,
    subscriptions: error ?? subscriptions.length,
  }));
  return { json, text: table(rows, 'No event store is under the prefix.') };
};

async function partitions({ reads }: System, store: string, subscription: string): Promise<Output> {
  const { samples: _samples, ...json } = await reads.subscription({ store, subscription });
  const rows = json.partitions.map(
    ({ partition, offset, lag, owner, failure, handling, skipped }) => {
      const held = failure ?? handling;
      return {
        partition,
        offset,
        lag,
        owner,
        skipped: skipped.length,
        'held at': held && `${partition}:${held.position.offset}`,
        event: held && nameOf(held),
        since: held && iso(held.since),
        error: brief(failure?.error),
        cause: brief(failure?.cause),
      };
    },
  );
  return { json, text: table(rows, '') };
}

const subscriptions: Command = async (system, [store, name]) => {
  if (store !== undefined && name !== undefined) return partitions(system, store, name);
  if (store !== undefined) await system.stores.open(store);
  const json = (await system.reads.stores({}))
    .filter((each) => each.name === (store ?? each.name))
    .flatMap((each) => each.subscriptions.map((row) => ({ store: each.name, ...row })));
  const rows = json.map(({ firstFailure: failure, ...row }) => ({
    store: row.store,
    subscription: row.name,
    lag: row.lag,
    owners: row.owners,
    state: stateOf({ ...row, firstFailure: failure })[1],
    'held at': positionOf(failure ?? row.slowest),
    error: brief(failure?.error),
  }));
  return { json, text: table(rows, 'There is no subscription.') };
};

const events: Command = async ({ reads }, [store = '', id = ''], { from, limit }) => {
  const json = await reads.events({ store, id, from, limit });
  const rows = json.items.map(({ version, recordedAt, type, data }) => ({
    version,
    recorded: iso(recordedAt),
    type,
    data: brief(data),
  }));
  const next = (json.items.at(-1)?.version ?? 0) + 1;
  const more = json.hasMore ? `\nIt has ${json.total}. Go on with --from ${next}.` : '';
  return { json, text: table(rows, `"${id}" has no such events in "${store}".`) + more };
};

const locks: Command = async ({ reads }) => {
  const json = await reads.locks({});
  const rows = json.items.map(({ name, holder, remainingMs, waitingCalls }) => ({
    lock: name,
    host: holder?.host,
    process: holder?.pid,
    held: duration(holder?.heldMs),
    left: duration(remainingMs),
    waiting: waitingCalls,
  }));
  const more = json.hasMore ? '\nMore locks are held than are shown.' : '';
  return { json, text: table(rows, 'No lock is held.') + more };
};

export const READS = {
  find,
  topics,
  'dead-letters': deadLetters,
  stores,
  subscriptions,
  events,
  locks,
};
