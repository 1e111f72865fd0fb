import {
  backoffMs,
  checkDuration,
  checkFunction,
  checkKnownOptions,
  createReport,
  createTrace,
  detached,
  Lifecycle,
  MAX_TIMER_MS,
  messageOf,
  type OptionNames,
  type Payloads,
  Wakeup,
} from '@x/redis-core';
import type { PoolClient } from 'pg';
import { byteaArray } from './bytes';
import { type Database, idleLimit } from './database';
import { postgresError } from './errors';
import type { OutboxOptions, Publisher, Relay, RelayOptions } from './types';

interface Source {
  readonly db: Database;
  readonly payloads: Payloads<unknown>;
  readonly onError: OutboxOptions['onError'];
}

interface Row {
  id: string;
  request_id: string;
  lane: number;
  topic: Buffer;
  key: Buffer | null;
  payload: Buffer;
}

const OPTIONS: OptionNames<RelayOptions> = { pollMs: true };
const BATCH = { rows: 500, bytes: 4 * 2 ** 20, ms: 1000 };
/** A lane whose message was refused waits this long, while the others go on. */
const RETRY_MS = 1000;
const MAX_WAITING_LANES = 10_000;
/** Longer than a batch and the bus's default timeout together. */
const TURN_MS = 10_000;
const SETUP = `SET TRANSACTION ISOLATION LEVEL READ COMMITTED; ${idleLimit(TURN_MS)}`;

/**
 * Publishes the oldest rows and deletes them. It remembers no position, so a row that commits late is
 * simply found late. Relays take turns by a lock, and a repeat after a crash has the same request id.
 */
export async function startRelay(
  { db, payloads, onError }: Source,
  bus: Publisher,
  options: RelayOptions = {},
): Promise<Relay> {
  checkFunction('bus.topic', bus?.topic);
  checkKnownOptions('relay', options, OPTIONS);
  const pollMs = checkDuration('pollMs', options.pollMs ?? 100, { min: 1, max: MAX_TIMER_MS });
  const report = createReport(onError);
  const wakeup = new Wakeup({ keepsProcessAlive: true });
  const lifecycle = new Lifecycle({ report, trace: createTrace('postgres') }, 'This relay', {
    onClosing: () => wakeup.wake(),
  });
  const unavailable = (cause: unknown): Error =>
    postgresError('UNAVAILABLE', `Postgres is unavailable: ${messageOf(cause)}`, { cause });
  /** When each lane may be tried again. */
  const waiting = new Map<number, number>();
  /** Left out until a batch has had no refusal, so that their rows cannot crowd the others out. */
  const refusedTopics = new Set<string>();

  /** Gives the ids of the rows that were published. */
  async function publish(rows: readonly Row[]): Promise<string[]> {
    const endsAt = performance.now() + BATCH.ms;
    const topics = new Map<string, ReturnType<Publisher['topic']>>();
    const lanes = new Map<number, Promise<void>>();
    const sent: string[] = [];
    async function send(row: Row): Promise<void> {
      if (waiting.has(row.lane) || performance.now() > endsAt) return;
      const [name, key, id] = [row.topic.toString(), row.key?.toString(), String(row.id)];
      try {
        const topic = topics.get(name) ?? bus.topic(name);
        topics.set(name, topic);
        const payload = payloads.decode(row.payload.toString()) as never;
        await topic.publish(payload, { key, requestId: row.request_id });
        sent.push(id);
      } catch (cause) {
        waiting.set(row.lane, performance.now() + RETRY_MS);
        refusedTopics.add(name);
        const message = `Row ${id} of the outbox was not published to "${name}". It is tried again, and its key waits for it: ${messageOf(cause)}`;
        report(postgresError('RELAY_FAILED', message, { topic: name, key, id, cause }));
      }
    }
    for (const row of rows) {
      lanes.set(row.lane, lanes.get(row.lane)?.then(() => send(row)) ?? send(row));
    }
    await Promise.all(lanes.values());
    return sent;
  }

  /** True if there may be more to do at once. */
  async function relayBatch(tx: PoolClient): Promise<boolean> {
    const lock = "SELECT 1 WHERE pg_try_advisory_xact_lock('x_redis_outbox'::regclass::int, 0)";
    if ((await tx.query(lock)).rows.length === 0) return false;
    for (const [lane, at] of waiting) if (at <= performance.now()) waiting.delete(lane);
    if (waiting.size >= MAX_WAITING_LANES) return false;
    const { rows } = await tx.query<Row>(
      `SELECT * FROM (
         SELECT *, sum(octet_length(payload)) OVER (ORDER BY id) - octet_length(payload) AS before
         FROM (
           SELECT * FROM x_redis_outbox WHERE lane <> ALL ($1) AND topic <> ALL ($4) ORDER BY id LIMIT $2
         ) oldest
       ) batch WHERE before < $3 ORDER BY id`,
      [[...waiting.keys()], BATCH.rows, BATCH.bytes, byteaArray([...refusedTopics])],
    );
    const refusedBefore = refusedTopics.size;
    const sent = await publish(rows);
    const isRefused = refusedTopics.size > refusedBefore;
    if (!isRefused || refusedTopics.size >= MAX_WAITING_LANES) refusedTopics.clear();
    if (sent.length > 0) await tx.query('DELETE FROM x_redis_outbox WHERE id = ANY ($1)', [sent]);
    return sent.length > 0 || isRefused;
  }

  async function run(): Promise<void> {
    for (let failures = 0; lifecycle.isOpen && !db.isEnded; ) {
      try {
        const hasMore = await db.transaction(
          { setup: SETUP, signal: lifecycle.signal, timeoutMs: TURN_MS },
          relayBatch,
        );
        failures = 0;
        if (!hasMore) await wakeup.sleep(pollMs);
      } catch (cause) {
        if (!lifecycle.signal.aborted) report(unavailable(cause));
        await wakeup.sleep(backoffMs(failures++, { firstMs: 100, maxMs: RETRY_MS }));
      }
    }
  }

  await db.ready().catch((cause: unknown) => Promise.reject(unavailable(cause)));
  void lifecycle.track(detached(run));
  return lifecycle.closable;
}
