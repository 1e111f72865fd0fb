import { invalidArgument, onAbort, startTimer } from '@x/redis-core';
import type { ClientBase, Pool, PoolClient, QueryResultRow } from 'pg';
import { postgresError } from './errors';
import type { Tables } from './tables';

const UNDEFINED_TABLE = '42P01';

interface TransactionOptions {
  /** SQL of ours that goes along with BEGIN. */
  readonly setup?: string;
  /** Closes the connection, which rolls the transaction back. */
  readonly signal?: AbortSignal;
  /** Does the same after this long, as when the connection has gone silent. */
  readonly timeoutMs?: number;
}

/** Makes Postgres end a transaction whose process has stalled, so that others get its locks. */
export function idleLimit(ms: number): string {
  return `SET LOCAL idle_in_transaction_session_timeout = ${Math.ceil(ms)}`;
}

/** True if it had to create them. In a transaction, they are then there only if that commits. */
export async function createTables(db: Pool | ClientBase, { last, sql }: Tables): Promise<boolean> {
  const { rows } = await db.query('SELECT 1 WHERE to_regclass($1) IS NOT NULL', [last]);
  if (rows.length > 0) return false;
  // IF NOT EXISTS alone fails when two processes run it at once.
  await db.query(`SELECT pg_advisory_xact_lock(hashtext('${last}')); ${sql}`);
  return true;
}

/** The user's pool, with the tables of one feature. It keeps no state in a session, for PgBouncer. */
export class Database {
  readonly #pool: Pool;
  readonly #tables: Tables;
  #ready: Promise<unknown> | undefined;

  constructor(pool: Pool, tables: Tables) {
    if (typeof pool?.connect !== 'function' || typeof pool.totalCount !== 'number') {
      // The value is not shown, since it is often an address with a password.
      throw invalidArgument('pool', 'a Pool of the package pg', typeof pool);
    }
    this.#pool = pool;
    this.#tables = tables;
  }

  get isEnded(): boolean {
    return this.#pool.ending;
  }

  ready(): Promise<unknown> {
    this.#ready ??= createTables(this.#pool, this.#tables).catch((error: unknown) => {
      this.#ready = undefined;
      throw error;
    });
    return this.#ready;
  }

  async query<Row extends QueryResultRow>(sql: string, values: unknown[]): Promise<Row[]> {
    await this.ready();
    return (await this.#pool.query<Row>(sql, values).catch((error) => this.#fail(error))).rows;
  }

  async transaction<T>(
    { setup = '', signal, timeoutMs = Infinity }: TransactionOptions,
    work: (tx: PoolClient) => Promise<T>,
  ): Promise<T> {
    await this.ready();
    const tx = await this.#pool.connect();
    let lost: Error | undefined;
    // The pool does not listen while we have the client, and an unheard error ends the process.
    const onError = (error: Error): void => {
      lost ??= error;
    };
    tx.on('error', onError);
    let isReleased = false;
    const release = (isBroken: boolean): void => {
      if (isReleased) return;
      isReleased = true;
      if (!isBroken) tx.off('error', onError);
      tx.release(isBroken);
    };
    const stopListening = signal && onAbort(signal, () => release(true));
    const timer = startTimer(timeoutMs, () => {
      onError(new Error(`It did not finish a transaction within ${timeoutMs} ms.`));
      release(true);
    });
    try {
      signal?.throwIfAborted();
      await tx.query(`BEGIN; ${setup}`);
      const result = await work(tx);
      if ((await tx.query('COMMIT')).command !== 'COMMIT') {
        const message =
          'A statement failed and its error was caught, so Postgres rolled everything back. Let the error pass, or use a SAVEPOINT.';
        throw postgresError('ROLLED_BACK', message, {});
      }
      return result;
    } catch (error) {
      const cause = lost ?? error;
      await tx.query('ROLLBACK').catch(() => release(true));
      return this.#fail(cause);
    } finally {
      clearTimeout(timer);
      stopListening?.();
      release(false);
    }
  }

  /** A restore can take the tables away. */
  #fail(error: unknown): never {
    if ((error as { code?: string } | undefined)?.code === UNDEFINED_TABLE) this.#ready = undefined;
    throw error;
  }
}
