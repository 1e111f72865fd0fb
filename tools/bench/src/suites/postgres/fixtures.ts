import { createEventStore, type DomainEvent, type EventStore } from '@x/redis-eventstore';
import { postgresArchive } from '@x/redis-postgres';
import { Postgres } from '@x/testkit';
import pg from 'pg';
import type { Bench } from '../../bench';
import { open, type Subject } from '../eventstore/fixtures';

export const LANES = 64;

/** A Postgres that syncs each commit to disk, as it does by default. */
export async function openDatabase(bench: Bench): Promise<{ url: string; pool: pg.Pool }> {
  const server = await Postgres.start(['fsync=on']);
  bench.defer(() => server.stop());
  const pool = new pg.Pool({ connectionString: server.url }).on('error', () => undefined);
  bench.defer(() => pool.end());
  return { url: server.url, pool };
}

export async function openArchived(bench: Bench, pool: pg.Pool, name: string): Promise<Subject> {
  const { client } = await open(bench);
  const archive = postgresArchive(pool);
  const store: EventStore<DomainEvent> = createEventStore(client, { name, archive });
  return { client, store: bench.use(store) };
}
