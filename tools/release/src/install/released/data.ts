import assert from 'node:assert/strict';
import type { Diagnosis } from '@x/redis-doctor';
import type { Page, Post } from '@x/redis-feed';
import { until } from '@x/testkit';
import { type Process, range } from './scenario';

const VALUE = { name: 'Zoë', at: new Date(0), big: 2n ** 64n, tags: new Set(['用户']) };

export async function checkIds(a: Process, b: Process): Promise<void> {
  // The first three draw on one counter, so they must not collide with each other either.
  const draws = [a, b].flatMap((each) =>
    range(50).flatMap(() => [
      each.call('invoke', 'counterIds', 'next', 'order'),
      each.call('invoke', 'batchIds', 'next', 'order'),
      each.call('invoke', 'segmentIds', 'next', 'order'),
      each.call('invoke', 'snowflake', 'next'),
    ]),
  );
  assert.equal(new Set(await Promise.all(draws)).size, draws.length);

  const ids = [
    await a.call('invoke', 'snowflake', 'next'),
    await b.call('invoke', 'snowflake', 'next'),
  ];
  const decode = (by: Process) =>
    Promise.all(ids.map((id) => by.call('invoke', 'snowflake', 'decode', id))) as Promise<
      { workerId: number }[]
    >;
  const parts = await decode(a);
  assert.deepEqual(await decode(b), parts);
  assert.notEqual(parts[0]?.workerId, parts[1]?.workerId);
}

export async function checkCache(a: Process, b: Process): Promise<void> {
  for (const [id, value] of Object.entries({
    rich: VALUE,
    plain: { price: 1 },
    absent: undefined,
  })) {
    await a.call('getOrLoad', id, value, ['city']);
    assert.deepEqual(await b.call('getOrLoad', id, 'loaded again'), value);
  }
  const invalidations: [string, ...string[]][] = [
    ['delete', 'id'],
    ['deleteByTag', 'city'],
    ['clear'],
  ];
  for (const [method, ...args] of invalidations) {
    await b.call('invoke', 'cache', 'set', 'id', method, { tags: ['city'] });
    await until(async () => {
      assert.equal(await b.call('invoke', 'localCache', 'get', 'id'), method);
      const before = await localHits(b);
      await b.call('invoke', 'localCache', 'get', 'id');
      return (await localHits(b)) > before;
    });
    await a.call('invoke', 'cache', method, ...args);
    assert.equal(await b.call('invoke', 'cache', 'get', 'id'), undefined, `${method} was not seen`);
    await until(async () => (await b.call('invoke', 'localCache', 'get', 'id')) === undefined);
  }

  await a.call('rebuildBloom', ['用户']);
  assert.equal(await b.call('getOrLoad', '用户', 'loaded'), 'loaded');
  assert.equal(await b.call('getOrLoad', 'made up', 'loaded'), undefined);
}

async function localHits(of: Process): Promise<number> {
  return ((await of.call('invoke', 'localCache', 'stats')) as { localHits: number }).localHits;
}

export async function checkSnapshots(a: Process, b: Process): Promise<void> {
  const load = (by: Process, id: string) =>
    by.call('invoke', 'snapshots', 'load', id) as Promise<{ state: object } | undefined>;
  await a.call('invoke', 'snapshots', 'save', 'saved', { version: 7, state: VALUE });
  assert.deepEqual((await load(b, 'saved'))?.state, VALUE);
  assert.equal(
    await b.call('invoke', 'snapshots', 'save', 'saved', { version: 6, state: {} }),
    false,
  );
  assert.equal(await b.call('invoke', 'snapshots', 'delete', 'saved'), true);
  assert.equal(await load(a, 'saved'), undefined);

  // A state names the build that began it, so one that was replayed from the events would differ.
  for (const _ of range(2)) await a.call('execute', 'counted');
  const { state } = await until(() => load(a, 'counted'));
  await b.call('execute', 'counted');
  assert.deepEqual(await b.call('invoke', 'repository', 'load', 'counted'), {
    state: { ...state, count: 3 },
    version: 3,
  });
}

export async function checkPrepare(a: Process, b: Process): Promise<void> {
  const names = (by: Process, method: string, ...args: unknown[]): Promise<unknown> =>
    by.call('invoke', 'names', method, ...args);
  const owner = { user: 1 };
  assert.equal(await names(a, 'prepare', 'zoë', owner, { requestId: 'once' }), true);
  assert.equal(await names(b, 'prepare', 'zoë', { user: 2 }), false);
  assert.equal(await names(b, 'prepare', 'zoë', owner, { requestId: 'once' }), true);
  assert.equal(await names(b, 'move', 'zoë', 'zed', owner), true);
  assert.deepEqual(
    [await names(a, 'get', 'zoë'), await names(a, 'get', 'zed')],
    [undefined, owner],
  );
  assert.equal(await names(a, 'rollback', 'zed', owner), true);
  assert.equal(await names(b, 'get', 'zed'), undefined);
}

export async function checkFeed(a: Process, b: Process): Promise<void> {
  const feed = (by: Process, method: string, ...args: unknown[]): Promise<unknown> =>
    by.call('invoke', 'feed', method, ...args);
  const timeline = (by: Process, options: object) =>
    feed(by, 'timeline', 'reader', options) as Promise<Page<Post>>;
  const idsOf = ({ items }: Page<Post>): string[] => items.map(({ id }) => id);

  await feed(a, 'follow', 'reader', 'Zoë');
  for (const id of range(4, 1)) await feed(id % 2 ? a : b, 'publish', 'Zoë', { id, time: id });
  const page = await timeline(a, { limit: 2 });
  assert.deepEqual(idsOf(page), ['4', '3']);
  assert.deepEqual(idsOf(await timeline(b, { after: page.nextCursor })), ['2', '1']);
  await feed(a, 'markRead', 'reader', page.items[1]?.cursor);
  assert.equal(await feed(b, 'unreadCount', 'reader'), 1);
  assert.equal(await feed(b, 'retract', 'Zoë', 3), true);
  assert.deepEqual(idsOf(await timeline(a, {})), ['4', '2', '1']);
}

/** The doctor stores nothing, so the two need only agree about the server. */
export async function checkDoctor(a: Process, b: Process): Promise<void> {
  for (const each of [a, b]) {
    const { findings } = (await each.call('invoke', 'doctor', 'diagnose')) as Diagnosis;
    assert.equal(findings.find(({ id }) => id === 'eviction-policy')?.level, 'ok');
  }
}
