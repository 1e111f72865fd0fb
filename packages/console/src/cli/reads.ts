import { duration } from '../format';
import { stateOf } from '../state';
import type { System } from '../system/system';
import { brief, type Command, fields, type Output, table } from './output';

const iso = (time: number): string => new Date(time).toISOString();

const topics: Command = async ({ reads }) => {
  const json = await reads.topics({});
  const rows = json.flatMap(({ name, partitions, length, delayed, groups, error }) =>
    (groups.length > 0 ? groups : [undefined]).map((group) => ({
      topic: name,
      partitions,
      length,
      delayed,
      group: group?.name,
      lag: group && (group.lag ?? '?'),
      pending: group?.pending,
      consumers: group?.consumers,
      dead: group?.deadLetters,
      state: error ?? (group && stateOf(group)[1]),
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
  const rows = json.partitions.map(({ partition, offset, lag, owner, failure, skipped }) => ({
    partition,
    offset,
    lag,
    owner,
    skipped: skipped.length,
    'failing at': failure && `${partition}:${failure.position.offset}`,
    event: failure?.aggregateId && `${failure.type ?? 'an entry'} of ${failure.aggregateId}`,
    since: failure && iso(failure.since),
    error: brief(failure?.error),
  }));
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
    'failing at': failure && `${failure.position.partition}:${failure.position.offset}`,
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
  const more = json.hasMore ? `\nThere are more. Go on with --from ${next}.` : '';
  return { json, text: table(rows, `"${id}" has no such events in "${store}".`) + more };
};

const locks: Command = async ({ reads }) => {
  const json = await reads.locks({});
  const rows = json.items.map(({ name, holder, remainingMs, waiting }) => ({
    lock: name,
    host: holder?.host,
    process: holder?.pid,
    held: duration(holder?.heldMs),
    left: duration(remainingMs),
    waiting,
  }));
  const more = json.hasMore ? '\nMore locks are held than are shown.' : '';
  return { json, text: table(rows, 'No lock is held.') + more };
};

export const READS = { topics, 'dead-letters': deadLetters, stores, subscriptions, events, locks };
