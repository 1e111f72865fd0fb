import type { Archive } from '@x/redis-eventstore';
import { postgresArchive } from '@x/redis-postgres';
import { count, countOf } from '../format';
import { ageMsOf, type Flags } from './arguments';
import { type Command, said } from './output';

const PROGRESS_MS = 1000;

/** DATABASE_URL is not read: it often names another database, where we would then create tables. */
export async function openArchive({ database }: Flags): Promise<Archive | undefined> {
  const connectionString = database ?? process.env.X_REDIS_DATABASE_URL;
  if (connectionString === undefined) return undefined;
  if (!/^postgres(ql)?:\/\//.test(connectionString))
    throw new Error('The address of the database must start with postgres://.');
  const { default: pg } = await import('pg').catch(() => {
    throw new Error('--database needs the package pg. Install it beside the console.');
  });
  // An idle connection that breaks is replaced, and the next call says if that fails.
  return postgresArchive(new pg.Pool({ connectionString }).on('error', () => undefined));
}

export const archive: Command = async ({ stores }, [name = ''], flags) => {
  const store = await stores.open(name);
  let soFar = 0;
  const timer = setInterval(() => console.error(`Archived ${count(soFar)} events…`), PROGRESS_MS);
  const onProgress = ({ archived }: { archived: number }): void => {
    soFar = archived;
  };
  const result = await store
    .archive({ olderThanMs: ageMsOf(flags), onProgress })
    .finally(() => clearInterval(timer));
  return said(`Archived ${countOf(result.archived, 'event')}.`, result);
};
