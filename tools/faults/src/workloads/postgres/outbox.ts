import { setTimeout as sleep } from 'node:timers/promises';
import { createOutbox } from '@x/redis-postgres';
import { createBus } from '@x/redis-streams-bus';
import { until } from '@x/testkit/worker';
import { groupBy, pairs, type Workload } from '../../workload';
import { createTable, exactlyOnce, poolOf } from './shared';

const STREAM = 'xr:streams-bus:{outbox:0}';

export const postgresOutbox: Workload = {
  operations: ['postgres-outbox.commit'],
  permanentKeys: /^xr:streams-bus:\{outbox:/,
  needsPostgres: true,

  async start(context) {
    const { client, durable, record, worker, below } = context;
    const pool = poolOf(context);
    await createTable(pool, 'committed (request text)');
    const bus = createBus(client, durable);
    const outbox = createOutbox(pool, { onError: durable.onError });
    const relay = await until(() => outbox.relay(bus));
    let count = 0;

    /** Gives whether it committed. The naive one publishes at once. */
    async function transact(request: string, commits: boolean): Promise<boolean> {
      const ignore = (): void => undefined;
      const tx = (await pool.connect()).on('error', ignore);
      try {
        await tx.query('BEGIN');
        await tx.query('INSERT INTO committed VALUES ($1)', [request]);
        if (context.isNaive) await bus.topic('outbox').publish(request, { key: worker });
        else await outbox.add(tx, 'outbox', request, { key: worker });
        // Lets rows with higher numbers commit first.
        await sleep(below(150));
        await tx.query(commits ? 'COMMIT' : 'ROLLBACK');
        tx.off('error', ignore).release();
        return true;
      } catch {
        tx.release(true);
        return false;
      }
    }
    async function write(): Promise<void> {
      const [request, commits] = [`${worker}/${++count}`, below(5) > 0];
      const hasEnded = await transact(request, commits).catch(() => false);
      if (hasEnded && commits) record.note('postgres-outbox.commit', request);
    }
    return {
      loops: [write],
      async recordFinalState() {
        await until(async () => (await pool.query('SELECT 1 FROM x_redis_outbox')).rowCount === 0);
        const { rows } = await pool.query('SELECT request FROM committed');
        const entries = await context.send<unknown>('XRANGE', STREAM, '-', '+');
        const published = JSON.stringify(entries).match(/w\d+\/\d+/g) ?? [];
        record.note('postgres-outbox.final', [rows.map(({ request }) => request), published]);
      },
      async close() {
        await relay.close();
        await Promise.all([bus.close(), pool.end()]);
      },
    };
  },

  *check(history) {
    for (const { input } of history.ok<[string[], string[]]>('postgres-outbox.final')) {
      const [committed, published] = input;
      yield* exactlyOnce(history, 'postgres-outbox.commit', published, 'an outbox');
      for (const request of published) {
        if (!committed.includes(request)) yield `published with no commit: ${request}`;
      }
      for (const request of committed) {
        if (!published.includes(request)) yield `committed and not published: ${request}`;
      }
      for (const ofKey of groupBy(published, (request) => request.split('/')[0])) {
        for (const [a, b] of pairs(ofKey)) {
          if (Number(a.split('/')[1]) > Number(b.split('/')[1]))
            yield `disorder in an outbox: ${b}`;
        }
      }
    }
  },
};
