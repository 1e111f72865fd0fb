import { Postgres } from '@x/testkit/vitest';
import pg from 'pg';
import { afterAll, beforeAll } from 'vitest';
import { createEventStore } from '../../eventstore/src';
import { postgresArchive } from '../src';

export { ANY, all, codeOf, dataOf, eventsOf, keyOf, range } from '../../eventstore/test/support';

export function poolAt(scene, connectionString, options = {}) {
  const pool = new pg.Pool({ connectionString, ...options }).on('error', () => undefined);
  scene.defer(() => void pool.end());
  return pool;
}

/** Starts a server for the file, and gives the function that opens an empty schema on it. */
export function usePostgres() {
  let server;
  beforeAll(async () => {
    server = await Postgres.start();
  });
  afterAll(() => server.stop());
  return async (scene, options) => poolAt(scene, await server.newSchema(), options);
}

/** For a test that kills it. */
export async function ownPostgres(scene) {
  const server = await Postgres.start();
  scene.defer(() => server.stop());
  return { server, pool: poolAt(scene, server.url) };
}

export async function storeOn(scene, pool, options = {}, client = undefined) {
  const archive = pool && postgresArchive(pool);
  const settings = { ...scene.options, name: 'order', partitions: 1, archive, ...options };
  return scene.use(createEventStore(client ?? (await scene.connect()), settings));
}

export const ALL = { olderThanMs: 0 };

export const column = async (pool, text) =>
  (await pool.query({ text, rowMode: 'array' })).rows.map(([value]) => value);

/** Gives the function that takes the scene's keys back to how they are now. */
export async function backUpRedis(scene) {
  const saved = await scene.keys();
  for (const key of saved) await scene.send(['COPY', key, `${key}~`]);
  return async () => {
    for (const key of await scene.keys()) if (!key.endsWith('~')) await scene.send(['DEL', key]);
    for (const key of saved) await scene.send(['COPY', `${key}~`, key]);
  };
}
