import { appendFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createCache, type WriteOptions } from '@x/redis-cache';
import type { Call, History } from '../history';
import { type Context, groupBy, type Workload } from '../workload';

/** How long another process's local tier may serve a deleted value. */
const LOCAL_WINDOW_MS = 2000;

interface Row {
  readonly version: number;
  /** The call whose loader read it. */
  readonly loadedBy: string;
}

interface Subject {
  getOrLoad(
    key: string,
    load: () => Promise<Row>,
    options: { tags: string[] },
  ): Promise<Row | undefined>;
  delete(key: string, options: WriteOptions): Promise<unknown>;
  deleteByTag(tag: string, options: WriteOptions): Promise<unknown>;
  close(): Promise<unknown>;
}

function ours({ client, durable }: Context, isLocal: boolean): Subject {
  return createCache<Row>(client, {
    ...durable,
    name: 'row',
    ttlMs: 600_000,
    leaseMs: 500,
    // Shorter than an outage, so that some deletes fail.
    commandTimeoutMs: 200,
    local: isLocal ? {} : undefined,
  });
}

/** GET, load, and a SET that nobody waits for. */
function naive({ send }: Context): Subject {
  const remove = (key: string): Promise<unknown> => send('DEL', `naive:cache:${key}`);
  return {
    async getOrLoad(key, load) {
      const cached = await send('GET', `naive:cache:${key}`);
      if (cached) return JSON.parse(cached);
      const row = await load();
      void send('SET', `naive:cache:${key}`, JSON.stringify(row));
      return row;
    },
    delete: remove,
    deleteByTag: remove,
    close: async () => undefined,
  };
}

/** A process whose delete failed must not serve the old value, though it may still be in Redis. */
function* checkFailedDeletes(history: History): Iterable<string> {
  const reads = history.ok<{ key: string }, Row>('cache.read');
  const kept = new Set<Call>(history.kept('cache.read'));
  // A failover can lose the later write that ended the bypass.
  const lossy = reads.filter((read) => !kept.has(read));
  for (const { op, outcome, input, worker, end } of history.calls) {
    if (op !== 'cache.delete' || outcome === 'ok' || outcome === 'killed') continue;
    const { key, version } = input as { key: string; version: number };
    const until = lossy.find((read) => read.end > end)?.start ?? Infinity;
    const stale = reads.find(
      (read) =>
        read.worker === worker &&
        read.input.key === key &&
        read.start > end &&
        read.end < until &&
        read.value.version < version,
    );
    if (stale)
      yield `a value served after its delete failed: ${key} version ${stale.value.version}`;
  }
}

export const cache: Workload = {
  operations: ['cache.read', 'cache.delete'],
  permanentKeys: /^$/,

  async start(context) {
    const { record, below, folder } = context;
    // The database is a file for each key, and a row's version is the file's size.
    const versionOf = (key: string): number =>
      statSync(join(folder, key), { throwIfNoEntry: false })?.size ?? 0;
    const [shared, local] = [false, true].map((isLocal) =>
      context.isNaive ? naive(context) : ours(context, isLocal),
    ) as [Subject, Subject];

    function read(subject: Subject, key: string = `row${below(4)}`): Promise<unknown> {
      const input = { key, windowMs: subject === local ? LOCAL_WINDOW_MS : 0 };
      return record.call('cache.read', input, (loadedBy) =>
        subject.getOrLoad(key, () => sleep(below(30), { version: versionOf(key), loadedBy }), {
          tags: [key],
        }),
      );
    }
    async function change(): Promise<void> {
      // The first row changes seldom, so a stale copy of it would outlast the local window.
      const key = `row${below(60) === 0 ? 0 : 1 + below(3)}`;
      appendFileSync(join(folder, key), 'x');
      const options: WriteOptions = { retry: below(2) ? undefined : false };
      await record.call('cache.delete', { key, version: versionOf(key) }, () =>
        below(2) ? shared.delete(key, options) : shared.deleteByTag(key, options),
      );
      await sleep(40);
    }
    /** No other process deletes this row, so after a failed delete its old value stays in Redis. */
    async function changeOwn(): Promise<void> {
      const key = `own-${context.worker}`;
      await read(shared, key);
      await sleep(40);
      appendFileSync(join(folder, key), 'x');
      const input = { key, version: versionOf(key) };
      if (!(await record.call('cache.delete', input, () => shared.delete(key, { retry: false }))))
        await sleep(1000);
    }
    return {
      loops: [() => read(shared), () => read(shared), () => read(local), change, changeOwn],
      close: () => Promise.all([shared.close(), local.close()]),
    };
  },

  *check(history) {
    const deletes = history.ok<{ key: string; version: number }>('cache.delete');
    const byKey = new Map(
      groupBy(deletes, ({ input }) => input.key).map((group) => [group[0]?.input.key, group]),
    );
    // In a split, a process that is cut off with the old primary cannot see the new one's deletes.
    const reads = history.kept<{ key: string; windowMs: number }, Row>('cache.read');
    const calls = new Map(history.calls.map((call) => [call.id, call]));
    let hits = 0;
    for (const { input, value, start, worker } of reads) {
      const loader = calls.get(value.loadedBy);
      if (loader && loader.end < start) hits++;
      // The stated limit: a cache object that Redis does not answer knows only of its own deletes,
      // and may join a load that another has overtaken. The one with no window does the deleting.
      const hasJoined = loader?.worker === worker && loader.end > start;
      const isKnown = (deleter: string): boolean =>
        !hasJoined || (deleter === worker && input.windowMs === 0);
      const ignored = byKey
        .get(input.key)
        ?.find(
          (each) =>
            each.end + input.windowMs < start &&
            each.input.version > value.version &&
            isKnown(each.worker),
        );
      if (ignored)
        yield `a value served after its delete: ${input.key} version ${value.version}, ${Math.round(start - ignored.end)} ms after`;
    }
    yield* checkFailedDeletes(history);
    if (hits === 0) yield 'too little succeeded: no read was a hit';
  },
};
