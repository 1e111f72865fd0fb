import { randomUUID } from 'node:crypto';
import {
  getPostgreSQLEventStore,
  type PostgresEventStore,
  postgreSQLEventStoreConsumer,
} from '@event-driven-io/emmett-postgresql';
import type { DomainEvent } from '@x/redis-eventstore';
import { type ProjectionOptions, projectToPostgres } from '@x/redis-postgres';
import { until } from '@x/testkit';
import pg from 'pg';
import type { Bench, Figures, Suite } from '../../bench';
import { opsPerSecond } from '../../measure';
import { EVENT, fillStore, open, type Subject } from '../eventstore/fixtures';
import { LANES, openDatabase } from './fixtures';

const PEER_EVENT = EVENT as { type: string; data: Record<string, unknown> };

/** Both sync each write to disk before they answer. Emmett has a connection for each lane. */
async function openBoth(
  bench: Bench,
): Promise<{ subject: Subject; emmett: PostgresEventStore; url: string; pool: pg.Pool }> {
  await bench.server.send('CONFIG', 'SET', 'appendonly', 'yes', 'appendfsync', 'always');
  await until(async () => /aof_rewrite_in_progress:0/.test(await bench.server.send('INFO')));
  const { url, pool } = await openDatabase(bench);
  const wide = new pg.Pool({ connectionString: url, max: LANES }).on('error', () => undefined);
  const emmett = getPostgreSQLEventStore(url, { connectionOptions: { pool: wide } });
  bench.defer(() => wide.end());
  await emmett.schema.migrate();
  return { subject: await open(bench), emmett, url, pool };
}

export const emmettCases: Suite = {
  async 'append with fsync, 64 in flight'(bench) {
    const { subject, emmett } = await openBoth(bench);
    const timed = (append: (id: string, version: number) => Promise<unknown>) => {
      const versions = Array<number>(LANES).fill(0);
      const run = (lane: number): Promise<unknown> =>
        append(`order-${lane}`, (versions[lane] as number)++);
      return async (): Promise<Figures> => ({ 'appends/s': await opsPerSecond(LANES, 1000, run) });
    };
    const contenders = new Map([
      [
        'x-redis',
        timed((id, expectedVersion) => subject.store.append(id, [EVENT], { expectedVersion })),
      ],
      [
        'Emmett',
        timed((id, version) =>
          emmett.appendToStream(id, [PEER_EVENT], { expectedStreamVersion: BigInt(version) }),
        ),
      ],
    ]);
    bench.print(await bench.interleave(contenders));
  },

  /** Each event adds a row, in transactions of 100 that also save the position. */
  async 'projection with fsync, 5,000 events'(bench) {
    const [AGGREGATES, EACH] = [1250, 4];
    const { subject, emmett, url, pool } = await openBoth(bench);
    await fillStore(subject, AGGREGATES, EACH);
    for (let n = 0; n < AGGREGATES; n++) {
      await emmett.appendToStream(`order-${n}`, Array(EACH).fill(PEER_EVENT));
    }
    await pool.query('CREATE TABLE list (id text, type text)');
    const INSERT = 'INSERT INTO list VALUES ($1, $2)';
    const timed = (start: () => Promise<() => Promise<unknown>>) => async (): Promise<Figures> => {
      await pool.query('TRUNCATE list');
      const startedAt = performance.now();
      const stop = await start();
      const isDone = `SELECT 1 FROM list OFFSET ${AGGREGATES * EACH - 1}`;
      await until(async () => (await pool.query(isDone)).rowCount, 120_000);
      const seconds = (performance.now() - startedAt) / 1000;
      await stop();
      return { 'events/s': (AGGREGATES * EACH) / seconds };
    };
    const ours = (steps: Omit<ProjectionOptions<DomainEvent>, 'name'>) =>
      timed(async () => {
        const list = await projectToPostgres(pool, subject.store, { name: randomUUID(), ...steps });
        return () => list.close();
      });
    const theirs = timed(async () => {
      const consumer = postgreSQLEventStoreConsumer({
        connectionString: url,
        pulling: { batchSize: 100, pullingFrequencyInMs: 1 },
      });
      consumer.reactor({
        processorId: randomUUID(),
        async eachMessage({ type, metadata }, { connection }) {
          await connection.client.query(INSERT, [metadata.streamName, type]);
        },
      });
      const running = consumer.start();
      return () => consumer.close().then(() => running);
    });
    const contenders = new Map([
      [
        'x-redis',
        ours({ apply: (tx, { aggregateId, type }) => tx.query(INSERT, [aggregateId, type]) }),
      ],
      [
        'x-redis, with applyBatch',
        ours({
          applyBatch: (tx, events) =>
            tx.query('INSERT INTO list SELECT * FROM unnest($1::text[], $2::text[])', [
              events.map(({ aggregateId }) => aggregateId),
              events.map(({ type }) => type),
            ]),
        }),
      ],
      ['Emmett', theirs],
    ]);
    bench.print(await bench.interleave(contenders));
  },
};
