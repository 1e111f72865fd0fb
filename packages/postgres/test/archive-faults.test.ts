import { deferred, testOn, testOnOwn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { postgresArchive } from '../src';
import {
  ALL,
  ANY,
  all,
  backUpRedis,
  codeOf,
  column,
  dataOf,
  eventsOf,
  keyOf,
  ownPostgres,
  range,
  storeOn,
  usePostgres,
} from './support';

const newPool = usePostgres();

/** A store whose first call of one method of the archive goes through `around`. */
function storeAround(scene, pool, method, around, client = undefined) {
  const archive = postgresArchive(pool);
  let isFirst = true;
  const wrapped = (...args) => {
    const call = (...others) => archive[method](...(others.length > 0 ? others : args));
    if (!isFirst) return call();
    isFirst = false;
    return around(call, ...args);
  };
  return storeOn(scene, pool, { archive: { ...archive, [method]: wrapped } }, client);
}

testOn('single', 'a run that dies at any step loses and doubles nothing', async (scene) => {
  const pool = await newPool(scene);
  const store = await storeOn(scene, pool);
  const append = (n) => store.append(n % 2, eventsOf(n), { ...ANY, requestId: n });
  let count = 0;
  for (const method of ['append', 'addRequests']) {
    for (const isDone of [false, true]) {
      await append(++count);
      const dying = await storeAround(scene, pool, method, async (call) => {
        if (isDone) await call();
        throw new Error('killed');
      });
      expect(await codeOf(dying.archive(ALL))).toBe('UNAVAILABLE');
      expect(await dataOf(store.readAll())).toEqual(range(1, count));
      expect(await append(count)).toMatchObject({ duplicate: true });
    }
  }
  await store.archive(ALL);
  expect(await dataOf(store.readAll())).toEqual(range(1, count));
  expect((await scene.keys()).map((key) => key.split(':').at(-1))).toEqual([
    'ids',
    'layout',
    'log',
    'sweeps',
  ]);
});

testOn(
  'cluster',
  'several runs beside writers and readers count each event once',
  async (scene) => {
    const pool = await newPool(scene);
    const stores = await Promise.all(
      range(1, 3).map(() => storeOn(scene, pool, { partitions: 2 })),
    );
    let [archived, isWriting] = [0, true];
    const runs = stores.map(async (store) => {
      while (isWriting) await store.archive(ALL);
    });
    const write = async (id) => {
      for (const n of range(1, 25)) {
        const options = { expectedVersion: n - 1, requestId: n };
        const calls = stores.map((store) => store.append(id, eventsOf(n), options));
        expect((await Promise.all(calls)).filter(({ duplicate }) => !duplicate)).toHaveLength(1);
        expect(await dataOf(stores[0].read(id))).toEqual(range(1, n));
        if (id === 1) expect((await all(stores[1].readAll())).length).toBeGreaterThanOrEqual(n);
      }
    };
    await Promise.all(range(1, 4).map(write)).finally(() => {
      isWriting = false;
    });
    await Promise.all(runs);
    await stores[0].archive(ALL);
    await stores[0].append('more', eventsOf(...range(1, 900)), ANY);
    for (const result of await Promise.all(stores.map((store) => store.archive(ALL))))
      archived += result.archived;
    expect(archived).toBe(900);
    expect(await column(pool, 'SELECT count(*)::int FROM x_redis_archive_events')).toEqual([1000]);
  },
);

testOn('single', 'an append sees what was archived while it asked the archive', async (scene) => {
  const pool = await newPool(scene);
  const store = await storeOn(scene, pool);
  await store.append('a', eventsOf(1), ANY);
  await store.archive(ALL);
  const slow = await storeAround(scene, pool, 'aggregates', async (call) => {
    const answer = await call();
    await store.append('a', eventsOf(2), ANY);
    await store.archive(ALL);
    return answer;
  });
  const late = slow.append('a', eventsOf('late'), { expectedVersion: 1 });
  await expect(late).rejects.toMatchObject({ code: 'VERSION_CONFLICT', actual: 2 });
});

testOn('single', 'a resend recognises its own events in the archive', async (scene) => {
  const pool = await newPool(scene);
  const { client, proxy } = await scene.connectThroughProxy();
  const store = await storeOn(scene, pool);
  const cutOff = await storeOn(scene, pool, { commandTimeoutMs: 30_000 }, client);
  await cutOff.append('warm', eventsOf(0), ANY);
  for (const [id, options] of [
    ['a', ANY],
    ['b', { expectedVersion: 0 }],
  ]) {
    const dropped = proxy.dropReply('Noted', { refuse: true });
    const appending = cutOff.append(id, eventsOf(1, 2), options);
    await dropped;
    await store.archive(ALL);
    proxy.resume();
    expect(await appending).toMatchObject({ version: 2, duplicate: false });
    expect(await store.version(id)).toBe(2);
  }
});

testOn('single', 'an erasure that races a run leaves no row', async (scene) => {
  const pool = await newPool(scene);
  const store = await storeOn(scene, pool);
  for (const method of ['append', 'addRequests']) {
    await store.append(method, eventsOf('secret'), { ...ANY, requestId: 'secret' });
    const racing = await storeAround(scene, pool, method, (call) =>
      store.erase(method).then(() => call()),
    );
    await racing.archive(ALL);
    expect(
      await column(pool, 'SELECT record FROM x_redis_archive_events WHERE record IS NOT NULL'),
    ).toEqual([]);
    expect(await column(pool, 'SELECT request FROM x_redis_archive_requests')).toEqual([]);
  }
});

testOn('single', 'a copy that does not read back is not removed', async (scene) => {
  const garble = (call, log, entries) =>
    call(
      log,
      entries.map((entry) => ({ ...entry, record: `${entry.record} ` })),
    );
  const store = await storeAround(scene, await newPool(scene), 'append', garble);
  await store.append('a', eventsOf(1), ANY);
  expect(await codeOf(store.archive(ALL))).toBe('ARCHIVE_MISMATCH');
  expect(await scene.send(['LLEN', keyOf(scene, 'events:a')])).toBe(1);
});

testOnOwn(
  'sentinel',
  'a page that the replica has not confirmed is not copied',
  async (scene, deployment) => {
    const pool = await newPool(scene);
    const store = await storeOn(scene, pool);
    await store.append('a', eventsOf(...range(1, 500)), ANY);
    const archive = postgresArchive(pool);
    const append = (...args) =>
      deployment.shards[0].replicas[0].freeze().then(() => archive.append(...args));
    const durability = { replicas: 1, timeoutMs: 1500 };
    const careful = await storeOn(scene, pool, { durability, archive: { ...archive, append } });
    expect(await codeOf(careful.archive(ALL))).toBe('NOT_DURABLE');
    expect(await column(pool, 'SELECT count(*)::int FROM x_redis_archive_events')).toEqual([128]);
    expect(await dataOf(store.read('a'))).toEqual(range(1, 500));
  },
);

testOn('single', 'a missing row is an error, wherever it was', async (scene) => {
  const pool = await newPool(scene);
  const store = await storeOn(scene, pool);
  for (const id of ['a', 'b', 'c', 'd']) await store.append(id, eventsOf(1, 2, 3), ANY);
  await store.archive(ALL);
  await pool.query('DELETE FROM x_redis_archive_events WHERE position IN (1, 5, 9)');
  const reads = ['a', 'b', 'c'].flatMap((id) => [
    store.read(id),
    store.read(id, { reverse: true }),
  ]);
  for (const each of [...reads, store.readAll(), store.readAll({ after: 8 }), store.export()]) {
    expect(await codeOf(all(each))).toBe('CORRUPT_DATA');
  }
  await pool.query('DELETE FROM x_redis_archive_events WHERE position > 10');
  for (const call of [store.version('d'), store.archive(ALL)].map(codeOf)) {
    expect(await call).toBe('ARCHIVE_MISMATCH');
  }
});

testOn('single', 'an archive that went back to the middle of a run is refused', async (scene) => {
  const pool = await newPool(scene);
  const store = await storeOn(scene, pool);
  const request = (id) => store.append(id, eventsOf(1), { ...ANY, requestId: 'r' });
  await request('a');
  await store.archive(ALL);
  await pool.query('TRUNCATE x_redis_archive_requests; UPDATE x_redis_archive_logs SET sweeps = 0');
  await request('b');
  // A later run must not raise the count again.
  for (const call of [() => request('a'), () => all(store.export()), () => store.archive(ALL)]) {
    expect(await codeOf(call())).toBe('ARCHIVE_MISMATCH');
  }
  expect(await codeOf(request('a'))).toBe('ARCHIVE_MISMATCH');
  expect(await dataOf(store.read('a'))).toEqual([1]);
});

testOn('single', 'the archive of another history is refused', async (scene) => {
  const pool = await newPool(scene);
  const store = await storeOn(scene, pool);
  await store.append('a', eventsOf(1), ANY);
  await store.archive(ALL);
  const restore = await backUpRedis(scene);
  await store.append('a', eventsOf('lost'), { ...ANY, requestId: 'r' });
  await store.archive(ALL);
  await restore();
  expect(await codeOf(store.archive(ALL))).toBe('ARCHIVE_MISMATCH');
  expect(await dataOf(store.read('a'))).toEqual([1]);
  const again = await store.append('a', eventsOf(2), { expectedVersion: 1, requestId: 'r' });
  expect(again).toMatchObject({ version: 2, duplicate: false });
  expect(await codeOf(store.archive(ALL))).toBe('ARCHIVE_MISMATCH');

  // The reference's remedy.
  for (const table of ['events', 'aggregates', 'requests']) {
    await pool.query(`DELETE FROM x_redis_archive_${table} WHERE log = 1 AND position > 1`);
  }
  expect(await store.archive(ALL)).toEqual({ archived: 1 });
  expect(await dataOf(store.read('a'))).toEqual([1, 2]);

  const elsewhere = await storeOn(scene, await newPool(scene));
  expect(await codeOf(all(elsewhere.read('a')))).toBe('ARCHIVE_MISMATCH');
  for (const key of await scene.keys()) await scene.send(['DEL', key]);
  const emptied = await storeOn(scene, pool);
  await emptied.append('a', eventsOf(7, 8, 9), ANY);
  expect(await codeOf(emptied.archive(ALL))).toBe('ARCHIVE_MISMATCH');
});

testOn('single', 'with Postgres down, recent aggregates work and the rest fails', async (scene) => {
  const { server, pool } = await ownPostgres(scene);
  const store = await storeOn(scene, pool);
  await store.append('old', eventsOf(1), ANY);
  await store.archive(ALL);
  const heard = deferred();
  await server.kill();
  await store.subscribe('live', ({ data }) => heard.resolve(data), { from: 'now' });
  await store.append('new', eventsOf(2), { expectedVersion: 0, requestId: 'r' });
  expect([await dataOf(store.read('new')), await heard.promise]).toEqual([[2], 2]);
  const calls = [all(store.read('old')), store.append('old', eventsOf(1), ANY), store.archive(ALL)];
  for (const code of await Promise.all(calls.map(codeOf))) expect(code).toBe('UNAVAILABLE');
  await server.restart();
  expect(await until(() => dataOf(store.readAll()))).toEqual([1, 2]);
});

testOn('single', 'a request id outlives a restore of Redis and a shorter run', async (scene) => {
  const store = await storeOn(scene, await newPool(scene));
  const append = () => store.append('a', eventsOf(0), { ...ANY, requestId: 'r' });
  await append();
  await store.append('b', eventsOf(...range(1, 900)), ANY);
  await store.append('b', eventsOf(...range(1, 900)), ANY);
  const restore = await backUpRedis(scene);
  await store.archive(ALL);
  await restore();
  // This moves one page, and the next run finds nothing more that is old enough.
  const stop = new AbortController();
  const abort = () => stop.abort();
  await store.archive({ ...ALL, signal: stop.signal, onProgress: abort }).catch(() => undefined);
  await store.archive({ olderThanMs: 86_400_000 });
  expect(await scene.send(['GET', keyOf(scene, 'layout')])).not.toContain('to 1801-');
  expect(await append()).toMatchObject({ version: 1, duplicate: true });
});

testOn('single', 'erase reaches the archive after Redis went back to format 1', async (scene) => {
  const pool = await newPool(scene);
  const store = await storeOn(scene, pool);
  await store.append('a', eventsOf('secret'), { ...ANY, requestId: 'secret' });
  const restore = await backUpRedis(scene);
  await store.archive(ALL);
  await restore();
  expect(await store.erase('a')).toBe(true);
  expect(await column(pool, 'SELECT record FROM x_redis_archive_events')).toEqual([null]);
  expect(await column(pool, 'SELECT request FROM x_redis_archive_requests')).toEqual([]);
});

testOn('single', 'calls do not pile up behind a Postgres that does not answer', async (scene) => {
  const pool = await newPool(scene, { max: 1 });
  const store = await storeOn(scene, pool, { commandTimeoutMs: 1500 });
  await store.append('a', eventsOf(1), ANY);
  await store.archive(ALL);
  const only = await pool.connect();
  for (const _ of [1, 2]) {
    const codes = await Promise.all(range(1, 1000).map(() => codeOf(store.version('a'))));
    expect(new Set(codes)).toEqual(new Set(['UNAVAILABLE']));
  }
  const { waitingCount } = pool;
  only.release();
  expect(waitingCount).toBeLessThanOrEqual(1000);
  expect(await until(() => store.version('a'))).toBe(1);
});
