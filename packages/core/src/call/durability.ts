import { setTimeout as sleep } from 'node:timers/promises';
import type { Connection } from '../connection/connection';
import { Connections } from '../connection/connections';
import { isRejection } from '../connection/failures';
import type { Link } from '../connection/link';
import { checkBoolean, checkDuration, checkInteger, invalidArgument } from '../data/arguments';
import { messageOf, sharedError, type XRedisError } from '../data/errors';
import { checkKnownOptions } from '../data/options';

/** What must hold a write before it counts. Otherwise the call rejects with NOT_DURABLE. */
export interface Durability {
  /** How many replicas must have it. Default 0. */
  replicas?: number | undefined;
  /** Whether the primary and those replicas must have it on disk. Needs Redis 7.2 and AOF. */
  fsync?: boolean | undefined;
  /** How long to wait for that, in milliseconds. Default 1000, or 2000 with `fsync`. */
  timeoutMs?: number | undefined;
}

export interface DurabilityRule {
  readonly replicas: number | 'auto';
  readonly fsync: boolean;
  readonly timeoutMs: number;
}

export const AUTO: DurabilityRule = { replicas: 'auto', fsync: false, timeoutMs: 1000 };

export function checkDurability(
  durability: Durability | 'auto' | false,
  commandTimeoutMs: number,
): DurabilityRule | undefined {
  if (durability === 'auto') return AUTO;
  if (durability === false) return undefined;
  const expected = "'auto', false, or an object with replicas above 0 or fsync: true";
  if (typeof durability !== 'object') throw invalidArgument('durability', expected, durability);
  checkKnownOptions('durability', durability, { replicas: true, fsync: true, timeoutMs: true });
  const replicas = checkInteger('durability.replicas', durability.replicas ?? 0);
  const fsync = checkBoolean('durability.fsync', durability.fsync ?? false);
  if (replicas === 0 && !fsync) throw invalidArgument('durability', expected, durability);
  // A write can sit behind one WAIT and then needs its own. With `appendfsync everysec`, a second
  // is too short.
  const fitting = Math.min(fsync ? 2000 : 1000, commandTimeoutMs * 0.4);
  const timeoutMs = checkDuration('durability.timeoutMs', durability.timeoutMs ?? fitting, {
    min: 1,
    max: commandTimeoutMs,
  });
  return { replicas, fsync, timeoutMs };
}

/** NOT_DURABLE, or nothing if the writes are confirmed. */
type Verdict = XRedisError | undefined;

const BURST_STEPS = 50;

/** Connections whose writes are confirmed. WAIT covers only its own connection, and stalls it. */
export class DurableConnections extends Connections {
  readonly #rule: DurabilityRule;
  /** The last WAIT, and the one that is not sent yet and so covers any write sent now. */
  readonly #waits = new WeakMap<
    Connection,
    { last?: Promise<unknown>; unsent?: Promise<Verdict> | undefined }
  >();

  constructor(rule: DurabilityRule, keepsIdleMs: () => number) {
    super({ blocksMs: rule.timeoutMs, keepsIdleMs });
    this.#rule = rule;
  }

  /** Writes share a WAIT, and only one is in flight, so a missing replica costs one timeout for all. */
  override confirm(connection: Connection, link: Link): Promise<Verdict> {
    const waits = this.#waits.get(connection) ?? {};
    this.#waits.set(connection, waits);
    if (!waits.unsent) {
      waits.unsent = Promise.resolve(waits.last).then(async () => {
        // WAIT stalls the connection, so the rest of a burst goes first and shares it.
        for (let step = 0; link.hasQueue && step < BURST_STEPS; step++) await sleep(5);
        waits.unsent = undefined;
        return this.#wait(connection, link);
      });
      waits.last = waits.unsent.catch(() => undefined);
    }
    return waits.unsent;
  }

  async #wait(connection: Connection, link: Link): Promise<Verdict> {
    const { replicas, fsync, timeoutMs } = this.#rule;
    const wanted = replicas === 'auto' ? link.server.replicas.wanted : replicas;
    // What a replaced primary says must not change the count of the new one.
    const counted = (): Link['server']['replicas'] | undefined =>
      replicas === 'auto' && link.isCurrent(connection) ? link.server.replicas : undefined;
    const command = [...(fsync ? ['WAITAOF', '1'] : ['WAIT']), `${wanted}`, `${timeoutMs}`];
    let reply: unknown;
    try {
      reply = await link.block(connection, command);
    } catch (cause) {
      if (!isRejection(cause)) throw cause;
      if (counted()?.onRefused(messageOf(cause))) return undefined;
      const remedy = fsync ? 'fsync needs Redis 7.2 and appendonly yes' : 'Check the server';
      return notDurable(`${command[0]} was refused (${messageOf(cause)}). ${remedy}.`, cause);
    }
    const [local, confirmed] = (fsync ? reply : [1, reply]) as [number, number];
    if (counted()?.onConfirmed(confirmed, wanted) ?? (local === 1 && confirmed >= wanted))
      return undefined;
    const shortfall =
      local === 1 ? `${confirmed} of ${wanted} replicas confirmed it` : 'it was not on disk';
    return notDurable(`${shortfall} within ${timeoutMs} ms. Check the servers.`);
  }
}

function notDurable(detail: string, cause?: unknown): XRedisError {
  return sharedError('NOT_DURABLE', `The primary took the write, but ${detail}`, { cause });
}
