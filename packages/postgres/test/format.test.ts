import { testOn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { migrationSql, projectToPostgres } from '../src';
import { ANY, all, dataOf, eventsOf, keyOf, storeOn, usePostgres } from './support';

const newPool = usePostgres();
const recordOf = (n) =>
  `170000000000${n} 0000000${n}-6c1d-4f7e-9a38-52d1c07be614 {"type":"Noted","data":${n}}`;

// Format 2, as released. Add a fixture for a new format, and never change this one.
const KEYS = [
  ['SET', 'layout', 'format 2, partitions 1, archived to 2-00000002'],
  ['XADD', 'log', '2-0', 'event', '1 00000002 long'],
  ['XADD', 'log', '3-0', 'event', '2 00000003 long'],
  ['ZADD', 'ids', 0, 'old', 0, 'long'],
  ['RPUSH', 'recent:long', 1, recordOf(3)],
  ['HSET', 'requests:long', '=r2', '1 1'],
  ['ZADD', 'unswept', 1, 'long'],
  ['HSET', 'checkpoint:list', 'offset', 3, 'sink', 'kept'],
];
const ROWS = `
  INSERT INTO x_redis_archive_events (log, position, version, bytes, mark, aggregate, record) VALUES
    (1, 1, 1, 0, '00000001', 'old', '${recordOf(1)}'), (1, 2, 1, 0, '00000002', 'long', '${recordOf(2)}');
  INSERT INTO x_redis_archive_aggregates (log, position, version, aggregate) VALUES
    (1, 1, 1, 'old'), (1, 2, 1, 'long');
  INSERT INTO x_redis_archive_requests (log, position, first_version, last_version, aggregate, request)
    VALUES (1, 2, 1, 1, 'old', '=r1');
  INSERT INTO x_redis_projections VALUES ('list', '1 order', 0, '0-1-00000001', gen_random_uuid())`;

testOn('single', 'keys and rows in format 2 keep their meaning', async (scene) => {
  const pool = await newPool(scene);
  for (const [name, key, ...args] of KEYS) await scene.send([name, keyOf(scene, key), ...args]);
  await pool.query(migrationSql + ROWS);
  await pool.query('INSERT INTO x_redis_archive_logs (name) VALUES ($1)', [keyOf(scene, 'log')]);
  const store = await storeOn(scene, pool);
  expect(await dataOf(store.readAll())).toEqual([1, 2, 3]);
  expect(await all(store.read('long'), ({ version }) => version)).toEqual([1, 2]);
  for (const [id, n] of [
    ['old', 1],
    ['long', 2],
  ]) {
    const repeat = await store.append(id, eventsOf(n), { ...ANY, requestId: `r${n}` });
    expect(repeat).toMatchObject({ version: 1, duplicate: true });
  }
  const seen = [];
  const list = await projectToPostgres(pool, store, {
    name: 'list',
    apply: (_, { data }) => seen.push(data),
  });
  await list.waitFor((await store.append('old', eventsOf(4), { expectedVersion: 1 })).cursor);
  expect(seen).toEqual([2, 3, 4]);
});
