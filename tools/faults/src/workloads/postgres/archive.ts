import { setTimeout as sleep } from 'node:timers/promises';
import { createEventStore } from '@x/redis-eventstore';
import { postgresArchive } from '@x/redis-postgres';
import { until } from '@x/testkit/worker';
import type pg from 'pg';
import { type Context, retryUntilOk, type Workload } from '../../workload';
import { createTable, exactlyOnce, poolOf } from './shared';

interface Subject {
  /** Gives the version. */
  append(aggregate: string, request: string): Promise<number>;
  read(aggregate: string): Promise<string[]>;
  archive(): Promise<unknown>;
  close(): Promise<unknown>;
}

const AGGREGATES: string[] = Array.from({ length: 8 }, (_, n) => `order${n}`);

function ours({ client, durable }: Context, pool: pg.Pool): Subject {
  const options = { ...durable, name: 'archive', partitions: 2, archive: postgresArchive(pool) };
  const store = createEventStore<{ type: 'Asked'; data: string }>(client, options);
  return {
    async append(aggregate, requestId) {
      const events = [{ type: 'Asked', data: requestId } as const];
      return (await store.append(aggregate, events, { expectedVersion: 'any', requestId })).version;
    },
    async read(aggregate) {
      const requests: string[] = [];
      for await (const { data } of store.read(aggregate)) requests.push(data);
      return requests;
    },
    archive: () => store.archive({ olderThanMs: 0 }),
    close: () => store.close(),
  };
}

/** Copies a list into a table, and then trims it. */
async function naive({ send }: Context, pool: pg.Pool): Promise<Subject> {
  await createTable(pool, 'naive_archive (n serial, aggregate text, request text)');
  const recent = (id: string): Promise<string[]> => send('LRANGE', `naive:archive:${id}`, 0, -1);
  return {
    append: (aggregate, request) => send('RPUSH', `naive:archive:${aggregate}`, request),
    async read(aggregate) {
      const sql = 'SELECT request FROM naive_archive WHERE aggregate = $1 ORDER BY n';
      const { rows } = await pool.query(sql, [aggregate]);
      return [...rows.map(({ request }) => request), ...(await recent(aggregate))];
    },
    async archive() {
      for (const id of AGGREGATES) {
        const requests = await recent(id);
        const sql = 'INSERT INTO naive_archive (aggregate, request) SELECT $1, unnest($2::text[])';
        await pool.query(sql, [id, requests]);
        await send('LTRIM', `naive:archive:${id}`, requests.length, -1);
      }
    },
    close: async () => undefined,
  };
}

export const postgresArchiving: Workload = {
  operations: ['postgres-archive.append', 'postgres-archive.read', 'postgres-archive.archive'],
  permanentKeys:
    /^xr:eventstore:\{archive:\d+\}:(events:|recent:|requests:|log$|ids$|layout$|unswept$|sweeps$)/,
  needsPostgres: true,

  async start(context) {
    const { record, worker, below } = context;
    const pool = poolOf(context);
    const subject = await (context.isNaive ? naive : ours)(context, pool);
    const anyAggregate = (): string => AGGREGATES[below(AGGREGATES.length)] as string;
    const made: string[] = [];
    async function append(): Promise<void> {
      // Some are repeats, whose first events have long been archived.
      const isNew = made.length === 0 || below(4) > 0;
      if (isNew) made.push(`${anyAggregate()} ${worker}/${made.length}`);
      const request = made[isNew ? made.length - 1 : below(made.length)] as string;
      const run = (): Promise<number> => subject.append(request.split(' ')[0] as string, request);
      await retryUntilOk(context, () => record.call('postgres-archive.append', request, run));
    }
    async function readOrArchive(): Promise<void> {
      const id = anyAggregate();
      const summary = (all: string[]): number => all.length;
      await record.call('postgres-archive.read', id, () => subject.read(id), summary);
      // A run has any number of commands, so only its outcome is recorded, and not its time.
      const run = subject.archive();
      await run.catch(() => undefined);
      await record.call('postgres-archive.archive', undefined, () => run);
    }
    const unhurried = (loop: () => Promise<void>) => () => loop().then(() => sleep(150));
    return {
      loops: [unhurried(append), unhurried(readOrArchive)],
      async recordFinalState() {
        for (const id of AGGREGATES) {
          record.note('postgres-archive.stored', [id, await until(() => subject.read(id))]);
        }
      },
      close: () => subject.close().then(() => pool.end()),
    };
  },

  *check(history) {
    const notes = history.ok<[string, string[]]>('postgres-archive.stored');
    const stored = new Map(notes.map(({ input }) => input));
    yield* exactlyOnce(
      history,
      'postgres-archive.append',
      [...stored.values()].flat(),
      'an archive',
    );
    const appends = history.ok<string, number>('postgres-archive.append');
    for (const { input, value } of appends) {
      if (stored.get(input.split(' ')[0] as string)?.[value - 1] !== input)
        yield `a wrong version beside an archive: ${input} got ${value}`;
    }
    // A read waits for no replica, so during a split it can come from the old primary.
    for (const { input: id, start, value } of history.kept<string, number>(
      'postgres-archive.read',
    )) {
      const isShort = appends.some(
        ({ input, end, value: version }) =>
          end < start && version > value && input.startsWith(`${id} `),
      );
      if (isShort) yield `a short history: ${id} had ${value} events`;
    }
    for (const { op, outcome } of history.calls) {
      if (op.startsWith('postgres-archive.') && /CORRUPT|MISMATCH/.test(outcome))
        yield `a sound archive was refused: ${op} gave ${outcome}`;
    }
  },
};
