import type { Archive } from '@x/redis-eventstore';
import type { Pool, PoolClient } from 'pg';
import { byteaArray } from './bytes';
import { Database, idleLimit } from './database';
import { ARCHIVE } from './tables';

/** `pg` gives a bigint as text, unless the user has set a parser. */
type Int = string | number | bigint;

interface EventRow {
  position: Int;
  version: Int;
  bytes: Int;
  mark: string;
  origin: string | null;
  aggregate: Buffer;
  record: Buffer | null;
}

interface RequestRow {
  aggregate: Buffer;
  request: Buffer;
  first_version: Int;
  last_version: Int;
}

const LOG = '(SELECT id FROM x_redis_archive_logs WHERE name = $1)';
/** Redis drops its copy next, so a commit must be on disk even where the server does not ask for that. */
const WRITE = `SET TRANSACTION ISOLATION LEVEL READ COMMITTED; ${idleLimit(3000)};
  SELECT set_config('synchronous_commit', 'on', true)
  WHERE current_setting('synchronous_commit') = 'off'`;

/** An event store's `archive`. Any number of stores may share it. It does no I/O until used. */
export function postgresArchive(pool: Pool): Archive {
  const db = new Database(pool, ARCHIVE);

  /** The writes to one log take turns, so that a copy cannot slip past an erasure. */
  function write<T>(log: string, work: (tx: PoolClient, id: Int) => Promise<T>): Promise<T> {
    const name = [Buffer.from(log)];
    const lock = 'SELECT id FROM x_redis_archive_logs WHERE name = $1 FOR UPDATE';
    return db.transaction({ setup: WRITE }, async (tx) => {
      let { rows } = await tx.query(lock, name);
      if (rows.length === 0) {
        const add = 'INSERT INTO x_redis_archive_logs (name) VALUES ($1) ON CONFLICT DO NOTHING';
        await tx.query(add, name);
        ({ rows } = await tx.query(lock, name));
      }
      return work(tx, rows[0].id);
    });
  }

  return {
    async last(log) {
      const [row] = await db.query<EventRow>(
        `SELECT position, mark FROM x_redis_archive_events WHERE log = ${LOG}
         ORDER BY position DESC LIMIT 1`,
        [Buffer.from(log)],
      );
      return row && { offset: Number(row.position), mark: row.mark };
    },

    append: (log, entries) =>
      write(log, async (tx, id) => {
        const { rows } = await tx.query(
          'SELECT max(position) AS last FROM x_redis_archive_events WHERE log = $1',
          [id],
        );
        if (entries[0]?.offset !== Number(rows[0].last) + 1) return;
        await tx.query(
          `WITH new AS (
             SELECT * FROM unnest($2::bigint[], $3::bigint[], $4::int[], $5::text[], $6::text[], $7::bytea[], $8::bytea[])
               AS t (position, version, bytes, mark, origin, aggregate, record)
           ), heads AS (
             INSERT INTO x_redis_archive_aggregates (log, aggregate, position, version)
             SELECT $1, aggregate, max(position), max(version) FROM new GROUP BY aggregate
             ON CONFLICT (aggregate, log) DO UPDATE
               SET position = excluded.position, version = excluded.version
             RETURNING aggregate, erased
           )
           INSERT INTO x_redis_archive_events (log, position, version, bytes, mark, origin, aggregate, record)
           SELECT $1, position, version, bytes, mark, origin, aggregate,
             CASE WHEN aggregate NOT IN (SELECT aggregate FROM heads WHERE erased) THEN record END
           FROM new`,
          [
            id,
            `{${entries.map(({ offset }) => offset)}}`,
            `{${entries.map(({ version }) => version)}}`,
            `{${entries.map(({ bytes }) => bytes)}}`,
            entries.map(({ mark }) => mark),
            entries.map(({ origin }) => origin),
            byteaArray(entries.map(({ aggregateId }) => aggregateId)),
            byteaArray(entries.map(({ record }) => record)),
          ],
        );
      }),

    async entries(log, { from, to, maxBytes }) {
      const rows = await db.query<EventRow>(
        `SELECT position, version, bytes, mark, origin, aggregate,
           CASE WHEN octet_length(record) <= $4::bigint THEN record END AS record
         FROM x_redis_archive_events WHERE log = ${LOG} AND position BETWEEN $2 AND $3
         ORDER BY position`,
        [Buffer.from(log), from, to, maxBytes],
      );
      return rows.map((row) => ({
        offset: Number(row.position),
        mark: row.mark,
        aggregateId: row.aggregate.toString(),
        version: Number(row.version),
        bytes: Number(row.bytes),
        origin: row.origin ?? undefined,
        record: row.record?.toString(),
      }));
    },

    async records(log, aggregateId, { from, to, reverse, maxBytes }) {
      const rows = await db.query<{ version: Int; record: Buffer }>(
        `SELECT version, record FROM (
           SELECT version, record,
             sum(octet_length(record)) OVER (ORDER BY version * $5) - octet_length(record) AS before
           FROM x_redis_archive_events
           WHERE log = ${LOG} AND aggregate = $2 AND version BETWEEN $3 AND $4 AND record IS NOT NULL
         ) page WHERE before < $6 ORDER BY before`,
        [Buffer.from(log), Buffer.from(aggregateId), from, to, reverse ? -1 : 1, maxBytes],
      );
      return rows.map((row) => ({ version: Number(row.version), record: row.record.toString() }));
    },

    async aggregates(log, upTo, asked) {
      // The version has a row of its own, so that the loss of the last event shows.
      const own = `log = ${LOG} AND aggregate = asked.aggregate`;
      const rows = await db.query<{ version: Int | null; start: Buffer | null }>(
        `SELECT
           coalesce(
             (SELECT version FROM x_redis_archive_aggregates WHERE ${own} AND position <= $2),
             (SELECT version FROM x_redis_archive_events WHERE ${own} AND position + 0 <= $2
              ORDER BY version DESC LIMIT 1)
           ) AS version,
           (SELECT substring(record FOR 60) FROM x_redis_archive_events
            WHERE ${own} AND version = asked.version AND position + 0 <= $2) AS start
         FROM unnest($3::bytea[], $4::bigint[]) WITH ORDINALITY AS asked (aggregate, version, n)
         ORDER BY n`,
        [
          Buffer.from(log),
          upTo,
          byteaArray(asked.map(({ aggregateId }) => aggregateId)),
          asked.map(({ version }) => version),
        ],
      );
      return rows.map(({ version, start }) => ({
        lastVersion: Number(version),
        eventId: start?.toString().split(' ')[1],
      }));
    },

    addRequests: (log, upTo, requests) =>
      write(log, async (tx, id) => {
        const values = [
          id,
          upTo,
          byteaArray(requests.map(({ aggregateId }) => aggregateId)),
          byteaArray(requests.map(({ request }) => request)),
        ];
        const { rowCount } = await tx.query(
          `WITH touched AS MATERIALIZED (SELECT DISTINCT unnest($3::bytea[]) AS aggregate)
           INSERT INTO x_redis_archive_requests (log, position, aggregate, request, first_version, last_version)
           SELECT $1, $2, new.* FROM unnest($3::bytea[], $4::bytea[], $5::bigint[], $6::bigint[])
             AS new (aggregate, request, first_version, last_version)
           WHERE aggregate NOT IN (
             SELECT aggregate FROM touched
             WHERE (SELECT erased FROM x_redis_archive_aggregates WHERE log = $1 AND aggregate = touched.aggregate)
           )
           ON CONFLICT DO NOTHING`,
          [...values, `{${requests.map(({ from }) => from)}}`, `{${requests.map(({ to }) => to)}}`],
        );
        const count =
          'UPDATE x_redis_archive_logs SET sweeps = sweeps + 1 WHERE id = $1 RETURNING sweeps';
        const sweeps = Number((await tx.query(count, [id])).rows[0].sweeps);
        if (rowCount === requests.length) return sweeps;
        // Redis may have gone back since a run stored them for a later offset, where they do not count.
        await tx.query(
          `UPDATE x_redis_archive_requests SET position = $2
           WHERE log = $1 AND position > $2
             AND (aggregate, request) IN (SELECT * FROM unnest($3::bytea[], $4::bytea[]))`,
          values,
        );
        return sweeps;
      }),

    async sweeps(log) {
      const count = 'SELECT sweeps FROM x_redis_archive_logs WHERE name = $1';
      return Number((await db.query<{ sweeps: Int }>(count, [Buffer.from(log)]))[0]?.sweeps ?? 0);
    },

    async requests(log, upTo, { aggregateIds, request, after, limit }) {
      const rows = await db.query<RequestRow>(
        `SELECT found.* FROM unnest($3::bytea[]) AS asked (aggregate), LATERAL (
           SELECT aggregate, request, first_version, last_version FROM x_redis_archive_requests
           WHERE log = ${LOG} AND aggregate = asked.aggregate AND position <= $2
             AND ($4::bytea IS NULL OR request = $4)
             AND request > CASE WHEN asked.aggregate = $5 THEN $6::bytea ELSE '' END
           ORDER BY request LIMIT $7
         ) found WHERE asked.aggregate >= $5 ORDER BY found.aggregate, request LIMIT $7`,
        [
          Buffer.from(log),
          upTo,
          byteaArray(aggregateIds),
          request === undefined ? null : Buffer.from(request),
          Buffer.from(after?.aggregateId ?? ''),
          Buffer.from(after?.request ?? ''),
          limit,
        ],
      );
      return rows.map((row) => ({
        aggregateId: row.aggregate.toString(),
        request: row.request.toString(),
        from: Number(row.first_version),
        to: Number(row.last_version),
      }));
    },

    async erase(log, aggregateId) {
      await write(log, (tx, id) =>
        // The entries stay without their records, as in Redis, so that the log has no gap.
        tx.query(
          `WITH records AS (
             UPDATE x_redis_archive_events SET record = NULL
             WHERE log = $1 AND aggregate = $2 AND record IS NOT NULL
           ), requests AS (
             DELETE FROM x_redis_archive_requests WHERE log = $1 AND aggregate = $2
           )
           INSERT INTO x_redis_archive_aggregates (log, aggregate, position, version, erased)
           VALUES ($1, $2, 0, 0, true) ON CONFLICT (aggregate, log) DO UPDATE SET erased = true`,
          [id, Buffer.from(aggregateId)],
        ),
      );
    },
  };
}
