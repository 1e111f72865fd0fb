import pg from 'pg';
import type { History } from '../../history';
import type { Context } from '../../workload';

export function poolOf({ databaseUrl }: Context): pg.Pool {
  return new pg.Pool({ connectionString: databaseUrl, max: 4 }).on('error', () => undefined);
}

/** Several workers may run it at once. */
export async function createTable(pool: pg.Pool, definition: string): Promise<void> {
  await pool.query(`SELECT pg_advisory_xact_lock(1); CREATE TABLE IF NOT EXISTS ${definition}`);
}

/** Holds the requests that are `found` at the end against those whose `op` succeeded. */
export function* exactlyOnce(
  history: History,
  op: string,
  found: readonly string[],
  place: string,
): Generator<string> {
  const seen = new Set<string>();
  for (const request of found) {
    if (seen.has(request)) yield `doubled in ${place}: ${request}`;
    seen.add(request);
  }
  for (const { input } of history.ok<string>(op)) {
    if (!seen.has(input)) yield `lost from ${place}: ${input}`;
  }
}
