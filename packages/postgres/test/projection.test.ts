import { testEverywhere, testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { projectToPostgres } from '../src';
import {
  ALL,
  ANY,
  backUpRedis,
  codeOf,
  column,
  eventsOf,
  ownPostgres,
  range,
  storeOn,
  usePostgres,
} from './support';

const newPool = usePostgres();
const TABLE = 'CREATE TABLE IF NOT EXISTS seen (n serial, id text, data int)';
const seenIn = (pool) => column(pool, 'SELECT data FROM seen ORDER BY n');
const apply = (tx, { aggregateId, data }) =>
  tx.query('INSERT INTO seen (id, data) VALUES ($1, $2)', [aggregateId, data]);
const clear = (tx) => tx.query('TRUNCATE seen');

async function project(scene, pool, store, options = {}) {
  await pool.query(TABLE);
  const settings = { name: 'list', apply, leaseMs: 2000, ...options };
  return scene.use(await projectToPostgres(pool, store, settings));
}

async function appendAndWait(store, list, ...values) {
  await list.waitFor((await store.append('a', eventsOf(...values), ANY)).cursor, {
    timeoutMs: 30_000,
  });
}

testEverywhere('each event takes effect once, through rebuilds and erasures', async (scene) => {
  const pool = await newPool(scene);
  const stores = await Promise.all([1, 2].map(() => storeOn(scene, pool, { partitions: 4 })));
  const [store] = stores;
  const onErase = (tx, { aggregateId }) =>
    tx.query('DELETE FROM seen WHERE id = $1', [aggregateId]);
  await Promise.all(range(1, 100).map((n) => store.append(n % 10, eventsOf(n), ANY)));
  await store.archive(ALL);
  const list = await project(scene, pool, store, { onErase, maxSize: 7 });
  await project(scene, pool, stores[1], { onErase });
  const settled = async () => {
    await until(async () => (await list.lag()) === 0);
    return (await seenIn(pool)).sort((a, b) => a - b);
  };
  expect(await settled()).toEqual(range(1, 100));
  await store.erase(0);
  const kept = range(1, 100).filter((n) => n % 10 > 0);
  expect(await settled()).toEqual(kept);
  await list.rebuild(clear);
  expect(await settled()).toEqual(kept);
  await store.subscription('list').reset(() => clear(pool));
  expect(await settled()).toEqual(kept);
});

for (const fault of ['kill', 'freeze']) {
  testOn('single', `a ${fault} in the middle of a transaction doubles nothing`, async (scene) => {
    const pool = await newPool(scene);
    const store = await storeOn(scene, undefined);
    await pool.query(TABLE);
    await store.append('a', eventsOf(...range(1, 250)), ANY);
    const worker = await scene.worker(new URL('./workers/projector.ts', import.meta.url));
    await worker.call('project', scene.address, scene.prefix, pool.options.connectionString, 150);
    await until(() => worker.events.includes(150));
    await worker[fault]();
    const list = await project(scene, pool, store);
    await appendAndWait(store, list, 251);
    if (fault === 'freeze') {
      worker.thaw();
      await list.close();
      await appendAndWait(store, list, 252);
    }
    expect(await seenIn(pool)).toEqual(range(1, fault === 'freeze' ? 252 : 251));
  });
}

testOn('single', 'a commit whose answer is lost is not repeated', async (scene) => {
  const pool = await newPool(scene);
  const store = await storeOn(scene, undefined);
  let losses = 3;
  async function applyAndLose(tx, event) {
    await apply(tx, event);
    if (losses-- <= 0) return;
    tx.query = async (text) => {
      if (text !== 'COMMIT') throw new Error('The connection has ended.');
      delete tx.query;
      await tx.query(text);
      throw new Error('The connection has ended.');
    };
  }
  const list = await project(scene, pool, store, { apply: applyAndLose });
  for (const n of range(1, 4)) await appendAndWait(store, list, n);
  expect(await seenIn(pool)).toEqual(range(1, 4));
});

testOn('single', 'after a restore of its tables it goes on from there', async (scene) => {
  const pool = await newPool(scene);
  const store = await storeOn(scene, undefined);
  const list = await project(scene, pool, store);
  await appendAndWait(store, list, 1);
  await pool.query(
    'CREATE TABLE rows AS TABLE seen; CREATE TABLE positions AS TABLE x_redis_projections',
  );
  const restore = () =>
    pool.query(`TRUNCATE x_redis_projections, seen;
      INSERT INTO seen TABLE rows; INSERT INTO x_redis_projections TABLE positions`);
  await appendAndWait(store, list, 2, 3);
  await restore();
  await appendAndWait(store, list, 4);
  expect(await seenIn(pool)).toEqual(range(1, 4));
  // With no new event to show it.
  await restore();
  await until(async () => (await seenIn(pool)).length === 4);
  await list.close();
  await restore();
  await appendAndWait(store, await project(scene, pool, store), 5);
  expect(await seenIn(pool)).toEqual(range(1, 5));
});

testOn('single', 'it stops at a rewound or imported log, until it is rebuilt', async (scene) => {
  const pool = await newPool(scene);
  const store = await storeOn(scene, undefined);
  await store.append('a', eventsOf(1), ANY);
  const restore = await backUpRedis(scene);
  const first = await project(scene, pool, store);
  await appendAndWait(store, first, 99);
  await first.close();
  await restore();
  await store.append('a', eventsOf(2, 3), ANY);
  const copies = [{ prefix: `${scene.prefix}copy:` }, { name: 'wider', partitions: 2 }];
  for (const options of [undefined, ...copies]) {
    const target = options ? await storeOn(scene, undefined, options) : store;
    if (options) await target.import(store.export());
    const before = await seenIn(pool);
    scene.errors.length = 0;
    const list = await project(scene, pool, target);
    await until(() => scene.errors.some(({ code }) => code === 'LOG_REWOUND'));
    expect([(await list.status()).rewound, await seenIn(pool)]).toEqual([true, before]);
    await list.rebuild(clear);
    await until(async () => (await list.lag()) === 0);
    expect(await seenIn(pool)).toEqual([1, 2, 3]);
    await list.close();
  }
});

testOn('single', 'a failing event is rolled back, shown and can be skipped', async (scene) => {
  const pool = await newPool(scene);
  const store = await storeOn(scene, undefined);
  await store.append('a', eventsOf(0), ANY);
  async function applyBatch(tx, events) {
    for (const event of events) await apply(tx, event);
    if (events.some(({ data }) => data === 2)) await tx.query('SELECT 1/0').catch(() => undefined);
  }
  const list = await project(scene, pool, store, { apply: undefined, applyBatch, from: 'now' });
  await store.append('a', eventsOf(1, 2, 3), ANY);
  const failure = await until(async () => (await list.status()).partitions[0].failure);
  expect(failure).toMatchObject({ version: 3, error: expect.stringContaining('rolled') });
  expect(await codeOf(store.erase('a'))).toBe('ERASE_BLOCKED');
  await list.skip(failure.position);
  await appendAndWait(store, list, 4);
  expect(await seenIn(pool)).toEqual([1, 3, 4]);
});

testOn('single', 'it goes on after Postgres was killed under it', async (scene) => {
  const { server, pool } = await ownPostgres(scene);
  const store = await storeOn(scene, undefined);
  let restarted;
  async function applyAndKill(tx, event) {
    await apply(tx, event);
    if (event.data !== 150) return;
    restarted ??= server.restart();
    await restarted;
  }
  const list = await project(scene, pool, store, { apply: applyAndKill });
  await appendAndWait(store, list, ...range(1, 300));
  expect(await seenIn(pool)).toEqual(range(1, 300));
});

testOn('single', 'bad arguments are refused', async (scene) => {
  const [pool, store] = [await newPool(scene), await storeOn(scene, undefined)];
  const refusal = (...args) => projectToPostgres(...args).catch((error) => error);
  expect(await refusal(pool, store, { name: 'a' })).toMatchObject({ argument: 'apply' });
  expect(await refusal(pool, {}, { name: 'a', apply })).toMatchObject({ argument: 'store' });
  expect(await refusal(pool, store, { name: 'a', aply: apply })).toMatchObject({
    nearest: 'apply',
  });
  expect((await refusal('postgres://a:secret@b', store, {})).message).not.toContain('secret');
});

testOn('single', 'a skip takes no other event along after a restore', async (scene) => {
  const pool = await newPool(scene);
  const store = await storeOn(scene, undefined);
  const options = { apply: (tx, event) => (event.data < 0 ? tx.query('no') : apply(tx, event)) };
  const first = await project(scene, pool, store, options);
  const failure = () => until(async () => (await first.status()).partitions[0].failure);
  await appendAndWait(store, first, 1);
  await pool.query('CREATE TABLE positions AS TABLE x_redis_projections');
  await store.append('a', eventsOf(2, 3, -1, 4), ANY);
  const { position } = await failure();
  await first.close();
  await pool.query(`DELETE FROM seen WHERE data > 1; TRUNCATE x_redis_projections;
    INSERT INTO x_redis_projections TABLE positions`);
  await first.skip(position);
  const list = await project(scene, pool, store, options);
  await until(async () => (await seenIn(pool)).length > 1);
  expect((await seenIn(pool))[1]).toBe(2);
  await list.skip((await failure()).position);
  await appendAndWait(store, list, 5);
  expect(await seenIn(pool)).toEqual(range(1, 5));
});

testOn('single', 'an event that follows erased ones can be skipped', async (scene) => {
  const pool = await newPool(scene);
  const store = await storeOn(scene, undefined);
  await store.append('gone', eventsOf(1), ANY);
  await store.append('a', eventsOf('no number'), ANY);
  await store.erase('gone');
  const list = await project(scene, pool, store);
  await list.skip((await until(async () => (await list.status()).partitions[0].failure)).position);
  await appendAndWait(store, list, 2);
  expect(await seenIn(pool)).toEqual([2]);
});
