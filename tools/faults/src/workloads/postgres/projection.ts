import { setTimeout as sleep } from 'node:timers/promises';
import { createEventStore } from '@x/redis-eventstore';
import { projectToPostgres } from '@x/redis-postgres';
import { until } from '@x/testkit/worker';
import type pg from 'pg';
import { retryUntilOk, type Workload } from '../../workload';
import { createTable, exactlyOnce, poolOf } from './shared';

export const postgresProjection: Workload = {
  operations: ['postgres-projection.append', 'postgres-projection.waitFor'],
  permanentKeys:
    /^xr:eventstore:\{projected:\d+\}:(events:|requests:|checkpoint:|log$|ids$|layout$|subscriptions$)/,
  needsPostgres: true,

  async start(context) {
    const { client, durable, record, worker, below } = context;
    const pool = poolOf(context);
    await createTable(pool, 'projected (request text)');
    const options = { ...durable, name: 'projected', partitions: 2 };
    const store = createEventStore<{ type: 'Asked'; data: string }>(client, options);
    let applied = 0;
    async function apply(db: pg.Pool | pg.PoolClient, { data }: { data: string }): Promise<void> {
      await db.query('INSERT INTO projected VALUES ($1)', [data]);
      // Gives a fault time to strike between the row and the position.
      await sleep(below(40));
      // Faults seldom hit so short a time, and the checker must see each run what a failure there does.
      if (++applied % 10 === 3) throw new Error('A failure after the row was written.');
    }
    // The naive one keeps its position in Redis.
    await until<object>(() =>
      context.isNaive
        ? store.subscribe('list', (event) => apply(pool, event), { leaseMs: 600 })
        : projectToPostgres(pool, store, { name: 'list', apply, leaseMs: 1100 }),
    );
    const list = store.subscription('list');
    let count = 0;
    async function appendAndWait(): Promise<void> {
      const [id, requestId] = [below(8), `${worker}/${++count}`];
      let cursor = '';
      const append = async (): Promise<void> => {
        const events = [{ type: 'Asked', data: requestId } as const];
        ({ cursor } = await store.append(id, events, { expectedVersion: 'any', requestId }));
      };
      const wait = (): Promise<void> => list.waitFor(cursor, { timeoutMs: 3000 });
      if (
        await retryUntilOk(context, () =>
          record.call('postgres-projection.append', requestId, append),
        )
      )
        await record.call('postgres-projection.waitFor', requestId, wait);
      await sleep(100);
    }
    return {
      loops: [appendAndWait],
      async recordFinalState() {
        await until(async () => (await list.lag()) === 0);
        const { rows } = await until(() => pool.query('SELECT request FROM projected'));
        record.note(
          'postgres-projection.rows',
          rows.map(({ request }) => request),
        );
      },
      close: () => store.close().then(() => pool.end()),
    };
  },

  check(history) {
    const rows = history.ok<string[]>('postgres-projection.rows').flatMap(({ input }) => input);
    return exactlyOnce(history, 'postgres-projection.append', rows, 'a projection');
  },
};
