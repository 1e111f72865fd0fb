import { randomUUID } from 'node:crypto';
import {
  checkFunction,
  checkKnownOptions,
  checkName,
  invalidArgument,
  messageOf,
  type OptionNames,
} from '@x/redis-core';
import type { DomainEvent, EventStore, Sink } from '@x/redis-eventstore';
import type { Pool } from 'pg';
import { Database, idleLimit } from './database';
import { postgresError } from './errors';
import { PROJECTIONS } from './tables';
import type { Projection, ProjectionOptions } from './types';

const OPTIONS: OptionNames<ProjectionOptions<DomainEvent>> = {
  name: true,
  apply: true,
  applyBatch: true,
  onErase: true,
  from: true,
  leaseMs: true,
  handlerTimeoutMs: true,
  maxSize: true,
  maxWaitMs: true,
};
const ROW = 'name = $1 AND source = $2 AND partition = $3';

/** Keeps tables up to date with a store. Each event takes effect once, over any number of processes. */
export async function projectToPostgres<Event extends DomainEvent, Input extends DomainEvent>(
  pool: Pool,
  store: EventStore<Event, Input>,
  options: ProjectionOptions<NoInfer<Event>>,
): Promise<Projection> {
  const db = new Database(pool, PROJECTIONS);
  if (typeof store?.project !== 'function') {
    throw invalidArgument('store', 'what createEventStore returned', store);
  }
  checkKnownOptions('projectToPostgres', options, OPTIONS);
  const { name: id, apply, applyBatch, onErase, ...settings } = options;
  const name = checkName('name', id);
  checkFunction(applyBatch === undefined ? 'apply' : 'applyBatch', applyBatch ?? apply);
  if (apply && applyBatch) throw invalidArgument('apply', 'left out beside applyBatch', apply);
  if (onErase !== undefined) checkFunction('onErase', onErase);
  await db.ready().catch((cause: unknown) => {
    throw postgresError('UNAVAILABLE', `Postgres is unavailable: ${messageOf(cause)}`, { cause });
  });

  const subscription = await store.project(name, sinkOf(db, name, options), settings);
  const { reset: _, ...handle } = store.subscription(name);
  return {
    ...handle,
    close: subscription.close,
    [Symbol.asyncDispose]: subscription[Symbol.asyncDispose],
    async rebuild(clear) {
      checkFunction('clear', clear);
      await subscription.reset(() =>
        db.transaction({}, async (tx) => {
          // This waits for a stalled writer, and makes its later writes fail.
          await tx.query('DELETE FROM x_redis_projections WHERE name = $1', [Buffer.from(name)]);
          await clear(tx);
        }),
      );
    },
  };
}

/**
 * Each write of a position gives it a new random revision, and demands the one before. So of all who
 * have read a position only one can go on from it, whatever became of their leases.
 */
function sinkOf<Event extends DomainEvent>(
  db: Database,
  name: string,
  { apply, applyBatch, onErase, leaseMs = 10_000 }: ProjectionOptions<Event>,
): Sink<Event> {
  return {
    erases: onErase !== undefined,
    async open({ source, partition }) {
      const row = [Buffer.from(name), Buffer.from(source), partition];
      const rows = await db.query<{ cursor: string | null; revision: string; others: unknown }>(
        `INSERT INTO x_redis_projections (name, source, partition, revision) VALUES ($1, $2, $3, $4)
         ON CONFLICT (name, source, partition) DO UPDATE SET partition = $3
         RETURNING cursor, revision,
           (SELECT 1 FROM x_redis_projections WHERE name = $1 AND source <> $2 AND cursor !~ '-0-$' LIMIT 1)
             AS others`,
        [...row, randomUUID()],
      );
      const { cursor, others } = rows[0] as (typeof rows)[number];
      let { revision } = rows[0] as (typeof rows)[number];
      return {
        cursor: cursor ?? undefined,
        isForeign: others !== null,
        async commit({ events, erasure, cursor }, context) {
          const next = randomUUID();
          const setup = idleLimit(leaseMs);
          await db.transaction({ setup, signal: context.signal }, async (tx) => {
            const { rowCount } = await tx.query(
              `UPDATE x_redis_projections SET cursor = $4, revision = $5 WHERE ${ROW} AND revision = $6`,
              [...row, cursor, next, revision],
            );
            if (rowCount === 0) {
              const message = `The position of projection "${name}" has changed in Postgres. It goes on from there.`;
              throw postgresError('UNAVAILABLE', message, {});
            }
            if (erasure) await onErase?.(tx, erasure, context);
            else if (events.length > 0 && applyBatch) await applyBatch(tx, events, context);
            else if (events.length > 0) for (const each of events) await apply?.(tx, each, context);
            else if (others !== null) {
              const forget = 'DELETE FROM x_redis_projections WHERE name = $1 AND source <> $2';
              await tx.query(forget, row.slice(0, 2));
            }
          });
          revision = next;
        },
        async isCurrent() {
          const find = `SELECT 1 FROM x_redis_projections WHERE ${ROW} AND revision = $4`;
          return (await db.query(find, [...row, revision])).length > 0;
        },
      };
    },
  };
}
