import { setTimeout as sleep } from 'node:timers/promises';
import {
  checkBoolean,
  checkDuration,
  checkInteger,
  checkOptions,
  invalidArgument,
  type OptionNames,
} from '../data/arguments';
import { messageOf, sharedError, type XRedisError } from '../data/errors';
import type { Sender, SupportedClient } from '../drivers/driver';
import { Connections } from './connections';
import { classify } from './failures';
import type { Link } from './link';
import { type PackageInfo, Redis, SHARED_OPTIONS, type SharedOptions } from './redis';
import { type Share, share } from './shared';

/** What must hold a write before it counts. Otherwise the call rejects with NOT_DURABLE. */
export interface Durability {
  /** How many replicas must have it. Default 0. */
  replicas?: number | undefined;
  /** Whether the primary and those replicas must have it on disk. Needs Redis 7.2 and AOF. */
  fsync?: boolean | undefined;
  /** How long to wait for that, in milliseconds. Default 1000, or 2000 with `fsync`. */
  timeoutMs?: number | undefined;
}

export interface DurableOptions extends SharedOptions {
  /** Succeed only once replicas or the disk have the write. Default: the primary's word is enough. */
  durability?: Durability | undefined;
}

// A spread would count as a side effect, and put this file into every bundle.
export const DURABLE_OPTIONS: OptionNames<DurableOptions> = /* @__PURE__ */ Object.assign(
  { durability: true } as const,
  SHARED_OPTIONS,
);

export const DURABILITY_OPTIONS: OptionNames<Durability> = {
  replicas: true,
  fsync: true,
  timeoutMs: true,
};

/** The way to Redis of a package that offers `durability`. The others do not bundle this file. */
export class DurableRedis extends Redis {
  override readonly durableConnections: Connections | undefined;
  readonly #share: Share<DurableConnections> | undefined;

  constructor(client: SupportedClient, info: string | PackageInfo, options: DurableOptions) {
    super(client, info, options);
    const { durability } = options;
    if (durability !== undefined) {
      const rule = checkDurability(durability, this.commandTimeoutMs);
      this.mistakes.unknownOptions('durability', durability, DURABILITY_OPTIONS);
      const create = (): DurableConnections => new DurableConnections(rule);
      this.#share = share(this.clientIdentity, JSON.stringify(rule), create);
    }
    this.durableConnections = this.#share?.helper;
  }

  override close(): void {
    super.close();
    this.#share?.release();
  }
}

interface DurabilityRule {
  readonly replicas: number;
  readonly fsync: boolean;
  readonly timeoutMs: number;
}

function checkDurability(durability: Durability, commandTimeoutMs: number): DurabilityRule {
  checkOptions('durability', durability);
  const replicas = checkInteger('durability.replicas', durability.replicas ?? 0);
  const fsync = checkBoolean('durability.fsync', durability.fsync ?? false);
  if (replicas === 0 && !fsync) {
    throw invalidArgument('durability', 'given replicas above 0 or fsync: true', durability);
  }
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
type DurabilityError = XRedisError | undefined;

const BURST_STEPS = 50;

interface Waits {
  /** The last WAIT, sent or not. */
  last: Promise<unknown>;
  /** The WAIT that is not sent yet, and so covers any write sent now. */
  unsent: Promise<DurabilityError> | undefined;
}

/** Connections whose writes are confirmed. WAIT covers only its own connection, and stalls it. */
class DurableConnections extends Connections {
  readonly #rule: DurabilityRule;
  readonly #waits = new WeakMap<Sender, Waits>();

  constructor(rule: DurabilityRule) {
    super({ mayShare: false, blocksMs: rule.timeoutMs });
    this.#rule = rule;
  }

  /**
   * Confirms all that was sent on `connection` so far, or gives the NOT_DURABLE error. Writes share a
   * WAIT, and only one is in flight, so a missing replica does not cost a timeout for each write.
   */
  override confirm(connection: Sender, link: Link): Promise<DurabilityError> {
    const waits = this.#waits.get(connection) ?? { last: Promise.resolve(), unsent: undefined };
    this.#waits.set(connection, waits);
    if (!waits.unsent) {
      waits.unsent = waits.last.then(async () => {
        // WAIT stalls the connection, so the rest of a burst goes first and shares it.
        for (let step = 0; link.hasQueue && step < BURST_STEPS; step++) await sleep(5);
        waits.unsent = undefined;
        return this.#wait(connection);
      });
      waits.last = waits.unsent.catch(() => undefined);
    }
    return waits.unsent;
  }

  async #wait(connection: Sender): Promise<DurabilityError> {
    const { replicas, fsync, timeoutMs } = this.#rule;
    const command = [...(fsync ? ['WAITAOF', '1'] : ['WAIT']), `${replicas}`, `${timeoutMs}`];
    let reply: unknown;
    try {
      reply = await connection.send(command);
    } catch (cause) {
      if (classify(cause) === 'no-reply') throw cause;
      const remedy = fsync ? 'fsync needs Redis 7.2 and appendonly yes' : 'Check the server';
      return notDurable(`${command[0]} was refused (${messageOf(cause)}). ${remedy}.`, cause);
    }
    const [local, confirmed] = (fsync ? reply : [1, reply]) as [number, number];
    if (local === 1 && confirmed >= replicas) return undefined;
    const shortfall =
      local === 1 ? `${confirmed} of ${replicas} replicas confirmed it` : 'it was not on disk';
    return notDurable(
      `${shortfall} within ${timeoutMs} ms. Check the servers, or raise durability.timeoutMs.`,
    );
  }
}

function notDurable(detail: string, cause?: unknown): XRedisError {
  return sharedError('NOT_DURABLE', `The primary took the write, but ${detail}`, { cause });
}
