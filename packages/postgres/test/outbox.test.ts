import { deferred, testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createBus } from '../../streams-bus/src';
import { createOutbox, migrationSql, postgresArchive } from '../src';
import { codeOf, column, ownPostgres, poolAt, range, usePostgres } from './support';

const newPool = usePostgres();
const isEmpty = async (pool) => (await column(pool, 'SELECT id FROM x_redis_outbox')).length === 0;

async function inTransaction(pool, work, end = 'COMMIT') {
  const tx = await pool.connect();
  await tx.query('BEGIN');
  await work(tx);
  await tx.query(end);
  tx.release();
}

/** A bus that notes each call of `publish`, after `before` has let it through. */
function recorder(before = () => undefined) {
  const published = [];
  const publish = async (payload, options) => {
    await before(payload);
    published.push({ payload, ...options });
  };
  return {
    topic: () => ({ publish }),
    published,
    payloads: () => published.map((each) => each.payload),
  };
}

testOn(
  'single',
  'a message is published if and only if it commits, however late',
  async (scene) => {
    const pool = await newPool(scene, { max: 3 });
    const outbox = createOutbox(pool, { onError: scene.options.onError });
    const twice = async (tx) => {
      for (const _ of [1, 2]) await outbox.add(tx, 'mail', 'rolled back');
    };
    await inTransaction(pool, twice, 'ROLLBACK');
    await inTransaction(pool, (tx) => outbox.add(tx, 'mail', { z: '\0', a: 1 }, { key: 'k\0' }));
    const bus = recorder();
    scene.use(await outbox.relay(bus));
    await inTransaction(pool, async (slow) => {
      await outbox.add(slow, 'mail', 'late');
      await inTransaction(pool, (tx) => outbox.add(tx, 'mail', 'quick'));
      await until(() => bus.published.length === 2);
    });
    await until(() => isEmpty(pool));
    expect(JSON.stringify(bus.payloads())).toBe('[{"z":"\\u0000","a":1},"quick","late"]');
    expect(bus.published.map(({ key }) => key)).toEqual(['k\0', undefined, undefined]);
    expect(await codeOf(outbox.add(pool, 'mail', 1))).toBe('INVALID_ARGUMENT');
    expect(scene.errors).toEqual([]);
  },
);

testOn('single', 'several relays keep each key in order, and double nothing', async (scene) => {
  const pool = await newPool(scene);
  const outbox = createOutbox(pool);
  const bus = recorder((n) => new Promise((resolve) => setTimeout(resolve, n % 2)));
  for (const _ of range(1, 3)) scene.use(await createOutbox(pool).relay(bus, { pollMs: 1 }));
  const write = async (key) => {
    for (const n of range(1, 40))
      await inTransaction(pool, (tx) => outbox.add(tx, 't', n, { key }));
  };
  await Promise.all(['a', 'b', 'c'].map(write));
  await until(() => isEmpty(pool));
  for (const key of ['a', 'b', 'c']) {
    const own = bus.published.filter((each) => each.key === key);
    expect(own.map(({ payload }) => payload)).toEqual(range(1, 40));
  }
});

testOn('single', 'a refused message holds up its own key alone', async (scene) => {
  const pool = await newPool(scene);
  const outbox = createOutbox(pool, { onError: scene.options.onError });
  await inTransaction(pool, async (tx) => {
    for (const n of range(1, 600)) await outbox.add(tx, 't', n, { key: 'stuck' });
    await outbox.add(tx, 't', 'other', { key: 'free' });
  });
  let isRefused = true;
  const bus = recorder((n) => n === 1 && isRefused && Promise.reject(new Error('no')));
  scene.use(await outbox.relay(bus));
  await until(() => bus.published.length > 0);
  expect(scene.errors[0]).toMatchObject({ code: 'RELAY_FAILED', topic: 't', key: 'stuck' });
  isRefused = false;
  await until(() => isEmpty(pool));
  expect(bus.payloads()).toEqual(['other', ...range(1, 600)]);
});

testOn('single', 'Postgres dying between publish and delete doubles nothing', async (scene) => {
  const { server, pool } = await ownPostgres(scene);
  const bus = scene.use(createBus(await scene.connect(), scene.options));
  const outbox = createOutbox(pool, { onError: scene.options.onError });
  await inTransaction(pool, async (tx) => {
    for (const n of range(1, 5)) await outbox.add(tx, 'mail', n, { key: 1 });
  });
  const [sent, restarted] = [[], deferred()];
  const publish = async (n, options) => {
    sent.push(await bus.topic('mail').publish(n, options));
    if (sent.length === 3) restarted.resolve(await server.restart());
  };
  scene.use(await outbox.relay({ topic: () => ({ publish }) }));
  await restarted.promise;
  await until(() => isEmpty(pool));
  expect(sent.length).toBeGreaterThan(5);
  expect(new Set(sent.map(({ id }) => id)).size).toBe(5);
});

testOn('single', 'tables are made safely at once, or by a migration', async (scene) => {
  const { connectionString } = (await newPool(scene)).options;
  const pools = range(1, 6).map(() => poolAt(scene, connectionString));
  await Promise.all(pools.map((pool) => postgresArchive(pool).last('log')));

  const owner = await newPool(scene);
  const [schema] = await column(owner, 'SELECT current_schema()');
  await owner.query(`${migrationSql} CREATE ROLE ${schema} LOGIN; GRANT USAGE ON SCHEMA ${schema} TO ${schema};
    GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA ${schema} TO ${schema}`);
  const pool = poolAt(scene, owner.options.connectionString.replace('postgres@', `${schema}@`));
  await postgresArchive(pool).erase('log', 'a');
  await inTransaction(pool, (tx) => createOutbox(pool).add(tx, 't', 1));
  expect(await isEmpty(owner)).toBe(false);
});

testOn('single', 'a topic that refuses many messages holds up no other', async (scene) => {
  const pool = await newPool(scene);
  const outbox = createOutbox(pool, { onError: () => undefined });
  await inTransaction(pool, (tx) => outbox.add(tx, 'broken', 'refused'));
  await pool.query(`INSERT INTO x_redis_outbox (request_id, lane, topic, payload)
    SELECT request_id, n, topic, payload FROM x_redis_outbox, generate_series(1, 20000) n`);
  await inTransaction(pool, (tx) => outbox.add(tx, 'mail', 'other'));
  const bus = recorder((payload) => payload === 'refused' && Promise.reject(new Error('no')));
  scene.use(await outbox.relay(bus));
  expect(await until(() => bus.payloads()[0])).toBe('other');
});

testOn('single', 'add makes its table again after a restore took it away', async (scene) => {
  const pool = await newPool(scene);
  const outbox = createOutbox(pool);
  await pool.query(migrationSql);
  await inTransaction(pool, (tx) => outbox.add(tx, 't', 1));
  await pool.query('DROP TABLE x_redis_outbox');
  await inTransaction(pool, (tx) => codeOf(outbox.add(tx, 't', 2)));
  await inTransaction(pool, (tx) => outbox.add(tx, 't', 3));
  expect(await isEmpty(pool)).toBe(false);
});

testOn('single', 'a relay leaves a connection that has gone silent', async (scene) => {
  const pool = await newPool(scene);
  const frozen = poolAt(scene, pool.options.connectionString, { max: 1 });
  const [errors, bus] = [[], recorder()];
  scene.use(await createOutbox(frozen, { onError: (error) => errors.push(error) }).relay(bus));
  const connection = await frozen.connect();
  process.kill(connection.processID, 'SIGSTOP');
  scene.defer(() => process.kill(connection.processID, 'SIGCONT'));
  connection.release();
  await inTransaction(pool, (tx) => createOutbox(pool).add(tx, 'mail', 'after'));
  expect(await until(() => bus.payloads()[0], 50_000)).toBe('after');
  expect(errors).toMatchObject([{ code: 'UNAVAILABLE' }]);
});
