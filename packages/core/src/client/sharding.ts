import { hashTagOf, slotOf } from '../data/slot';
import type { Command, Driver } from '../drivers/driver';
import { withDeadline } from '../runtime/timers';
import type { Request } from './call';
import { classify, explainOpenFailure, Refusal } from './failures';

/**
 * Which keys one command may have. `any`: one unsharded server. `slot`: a Cluster, or an endpoint
 * with its rule. `tag`: a proxy that sends a command to the shard of its first key and checks no
 * other. `key`: such a proxy that also ignores hash tags.
 */
type Rule = 'any' | 'slot' | 'tag' | 'key';

/** How to ask the endpoint, on behalf of the package whose call is waiting for the answer. */
export interface Prober {
  readonly namespace: string;
  readonly commandTimeoutMs: number;
  /** False if every script of the package starts with the key that its other keys belong to. */
  readonly needsHashTags: boolean;
  probe(key: string, command: Command): Promise<unknown>;
}

const KEYLESS: Command = ['EVAL', 'return 1', '0'];
/** The address of a Lua table, which differs from one server process to the next. */
const PROCESS_ID = 'return tostring(redis)';
const TAG_PROBES = 32;
const NOT_IN_TWEMPROXY = /^(X[A-Z]+|PUBLISH|SUBSCRIBE|TIME|WAIT)$/;
/** After a probe that showed nothing, commands keep to one hash tag for this long. */
const RETRY_MS = 2000;

const byClient = new WeakMap<object, Sharding>();

export function shardingOf(driver: Driver): Sharding {
  const sharding = byClient.get(driver.identity) ?? new Sharding(driver);
  byClient.set(driver.identity, sharding);
  return sharding;
}

/** Whether a call failed, with nothing written, only because its keys are on different shards. */
export function isCrossSlot(error: unknown): boolean {
  return classify((error as Error).cause) === 'cross-slot';
}

/**
 * A plain client may have one server behind it, or many. A command crosses slots only once the
 * endpoint has shown that it is one unsharded server, by running a script with keys of two slots and
 * a script with no key. Neither needs INFO, which an ACL may forbid.
 */
export class Sharding {
  #isTwemproxy = false;
  readonly #driver: Driver;
  #rule: Rule | undefined;
  #mayBeTwemproxy: boolean;
  #probing: Promise<void> | undefined;
  #retryAt = 0;

  constructor(driver: Driver) {
    this.#driver = driver;
    this.#rule = ({ single: undefined, sentinel: 'any', cluster: 'slot' } as const)[driver.kind];
    this.#mayBeTwemproxy = driver.mayBeTwemproxy ?? false;
  }

  get isKnown(): boolean {
    return this.#rule !== undefined;
  }

  get isUnsharded(): boolean {
    return this.#rule === 'any';
  }

  /** Whether a command with keys of several slots is worth trying. */
  get mayCrossSlots(): boolean {
    return this.#rule === 'any' || (this.#rule === undefined && performance.now() >= this.#retryAt);
  }

  /** Equal for the keys that a sharded endpoint takes in one command. */
  groupOf(key: string): number | string {
    if (this.#rule === 'slot') return slotOf(key);
    return this.#rule === 'key' ? key : hashTagOf(key);
  }

  /** The server has answered CROSSSLOT, as one does that has been resharded. */
  onCrossSlot(): void {
    if (this.#rule === 'any') this.#rule = 'slot';
  }

  /** Whether the endpoint lacks this command, or has yet to show that it does not. */
  mayLack(command: string): boolean {
    return (this.#isTwemproxy || this.#mayBeTwemproxy) && NOT_IN_TWEMPROXY.test(command);
  }

  /** Says so if the endpoint is known to lack this command. */
  lackOf(command: string): string | undefined {
    if (!this.#isTwemproxy || !NOT_IN_TWEMPROXY.test(command)) return undefined;
    return `the endpoint is a proxy like twemproxy, and has no ${command}`;
  }

  /** Throws if the endpoint cannot run the request. Gives a promise while it is being asked. */
  admit({ keys, command, connections }: Request, prober: Prober): Promise<void> | undefined {
    if (this.#rule === 'any' || this.#rule === 'slot') return undefined;
    // Later commands wait as well, so that they keep their order.
    if (this.#probing) return this.#probing;
    const mayProbe = this.#rule === undefined && performance.now() >= this.#retryAt;
    if (mayProbe && this.#mayBeTwemproxy) return this.#probe(this.#detectTwemproxy(prober));
    const lack = this.lackOf(connections.confirm ? 'WAIT' : String(command[0]));
    if (lack) throw new Refusal(lack);
    if (this.#rule === 'key' && prober.needsHashTags) {
      throw new Refusal(
        'the endpoint is a proxy that ignores hash tags. Turn them on, in twemproxy with hash_tag: "{}"',
      );
    }
    const first = keys[0] as string;
    if (keys.length === 1 || keys.every((key) => this.groupOf(key) === this.groupOf(first)))
      return undefined;
    const other = mayProbe && keys.find((key) => slotOf(key) !== slotOf(first));
    if (other) return this.#probe(this.#detectRule(prober, first, other));
    throw Object.assign(new Refusal('the keys may be on different shards'), {
      failure: 'cross-slot',
    });
  }

  #probe(probing: Promise<void>): Promise<void> {
    this.#probing = probing.finally(() => {
      this.#probing = undefined;
    });
    return this.#probing;
  }

  async #detectRule(prober: Prober, first: string, other: string): Promise<void> {
    const [twoSlots, keyless] = await Promise.all(
      [['EVAL', 'return 1', '2', first, other], KEYLESS].map((command) =>
        prober.probe(first, command).then(
          () => 'ran' as const,
          (error: Error) => classify(error.cause),
        ),
      ),
    );
    // The server is down, so the calls that wait ask again. Split by slot, each would get a new deadline.
    if (twoSlots === 'no-reply' || twoSlots === 'not-now') return;
    if (twoSlots === 'cross-slot') this.#rule = 'slot';
    else if (twoSlots === 'ran' && keyless === 'ran') this.#rule = 'any';
    else if (twoSlots === 'ran' && keyless !== 'no-reply' && keyless !== 'not-now')
      await this.#detectHashTags(prober);
    else this.#retryAt = performance.now() + RETRY_MS;
  }

  /** On a connection of our own, since twemproxy answers by closing it. One close may be chance. */
  async #detectTwemproxy(prober: Prober): Promise<void> {
    try {
      this.#isTwemproxy =
        (await this.#closesOnKeyless(prober)) && (await this.#closesOnKeyless(prober));
    } catch (error) {
      // A server that takes no more connections may still serve the user's.
      if (!(error instanceof Refusal)) throw error;
      this.#retryAt = performance.now() + RETRY_MS;
      return;
    }
    if (this.#isTwemproxy) await this.#detectHashTags(prober);
    this.#mayBeTwemproxy = false;
  }

  async #closesOnKeyless({ commandTimeoutMs }: Prober): Promise<boolean> {
    const connection = (await this.#driver.primaryOf('')).connect(() => undefined);
    const ask = async (): Promise<boolean> => {
      await connection.opened.catch((error: unknown) =>
        Promise.reject(explainOpenFailure(connection.address, error)),
      );
      return connection.send(KEYLESS).then(
        () => false,
        (error: unknown) => classify(error) === 'no-reply',
      );
    };
    return withDeadline(ask(), commandTimeoutMs, connection.address).finally(() =>
      connection.close(),
    );
  }

  /** Keys with one hash tag must all reach the same server. */
  async #detectHashTags(prober: Prober): Promise<void> {
    const keys = Array.from({ length: TAG_PROBES }, (_, n) => `${prober.namespace}{probe}:${n}`);
    const processes = await Promise.all(
      keys.map((key) => prober.probe(key, ['EVAL', PROCESS_ID, '1', key])),
    );
    this.#rule = new Set(processes).size === 1 ? 'tag' : 'key';
  }
}
