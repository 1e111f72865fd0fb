import type { Command } from '../adapters/adapter';
import { classify, Failure, failureOf } from '../connection/failures';
import type { Server } from '../connection/server';
import { hashTagOf, slotOf } from '../data/slot';
import { forward, promiseOf, type Receiver } from '../runtime/receiver';
import type { Topology } from './topology';

/**
 * Which keys one command may have. `any`: one unsharded server. `slot`: a Cluster, or an endpoint
 * with its rule. `tag`: a proxy that sends a command to the shard of its first key and checks no
 * other. `key`: such a proxy that also ignores hash tags.
 */
type Rule = 'any' | 'slot' | 'tag' | 'key';

/** How to ask the endpoint, on behalf of the package whose call is waiting for the answer. */
export interface Prober {
  readonly namespace: string;
  /** False if every script of the package starts with the key that its other keys belong to. */
  readonly needsHashTags: boolean;
  probe(key: string, command: Command): Promise<unknown>;
}

type Send<Item, Result> = (
  items: readonly Item[],
  receiver: Receiver<readonly (Result | Error)[]>,
) => void;

const KEYLESS: Command = ['EVAL', 'return 1', '0'];
/** The address of a Lua table, which differs from one server process to the next. */
const PROCESS_ID = 'return tostring(redis)';
const TAG_PROBES = 32;
const NOT_IN_TWEMPROXY = /^(X[A-Z]+|PUBLISH|SUBSCRIBE|TIME|WAIT)$/;
/** After a probe that showed nothing, commands keep to one hash tag for this long. */
const RETRY_MS = 2000;

/**
 * A plain client may have one server behind it, or many. A command crosses slots only once the
 * endpoint has shown that it is one unsharded server, by running a script with keys of two slots and
 * a script with no key. Neither needs INFO, which an ACL may forbid.
 */
export class Sharding {
  readonly #topology: Topology;
  #rule: Rule | undefined;
  /** `undefined` until the endpoint has shown it. */
  #isTwemproxy: boolean | undefined;
  #probing: Promise<void> | undefined;
  #retryAt = 0;

  constructor(topology: Topology) {
    const { adapter } = topology;
    this.#topology = topology;
    this.#rule = ({ single: undefined, sentinel: 'any', cluster: 'slot' } as const)[adapter.kind];
    if (!adapter.mayBeTwemproxy?.()) this.#isTwemproxy = false;
  }

  get isKnown(): boolean {
    return this.#rule !== undefined;
  }

  /** Whether a command with keys of several slots is worth trying. */
  get mayCrossSlots(): boolean {
    return this.#rule === 'any' || (this.#rule === undefined && performance.now() >= this.#retryAt);
  }

  /** Equal for the keys that are worth trying in one command. */
  groupOf(key: string): unknown {
    return this.mayCrossSlots ? undefined : this.#shardOf(key);
  }

  /** The server has answered CROSSSLOT, as one does that has been resharded. */
  onCrossSlot(): void {
    if (this.#rule === 'any' || this.#rule === undefined) this.#rule = 'slot';
  }

  /** Whether the endpoint lacks this command, or has yet to show that it does not. */
  mayLack(command: string): boolean {
    return this.#isTwemproxy !== false && NOT_IN_TWEMPROXY.test(command);
  }

  /** Says so if the endpoint is known to lack this command. */
  lackOf(command: string): string | undefined {
    if (!this.#isTwemproxy || !NOT_IN_TWEMPROXY.test(command)) return undefined;
    return `the endpoint is a proxy like twemproxy, and has no ${command}`;
  }

  /**
   * Calls `send` with all the items, or if the endpoint turns out to be sharded, with those of each
   * shard. Gives a result for each item, which is an Error if its own command failed.
   */
  across<Item, Result>(
    items: readonly Item[],
    keyOf: (item: Item) => string,
    send: Send<Item, Result>,
    receiver: Receiver<readonly (Result | Error)[]>,
  ): void {
    if (items.length === 1) send(items, receiver);
    else
      send(items, {
        resolve: (results) => receiver.resolve(results),
        reject: (error) =>
          classify((error as Error).cause) === 'cross-slot'
            ? forward(this.#sendByShard(items, keyOf, send), receiver)
            : receiver.reject(error),
      });
  }

  async #sendByShard<Item, Result>(
    items: readonly Item[],
    keyOf: (item: Item) => string,
    send: Send<Item, Result>,
  ): Promise<(Result | Error)[]> {
    const groups = new Map<unknown, number[]>();
    items.forEach((item, index) => {
      const group = this.#shardOf(keyOf(item));
      if (!groups.get(group)?.push(index)) groups.set(group, [index]);
    });
    const results = new Array<Result | Error>(items.length);
    const sending = [...groups.values()].map(async (indexes) => {
      const some = indexes.map((index) => items[index] as Item);
      const answers = await promiseOf<readonly (Result | Error)[]>((own) => send(some, own)).catch(
        (failure: Error) => some.map(() => failure),
      );
      for (const [n, index] of indexes.entries()) results[index] = answers[n] as Result | Error;
    });
    await Promise.all(sending);
    return results;
  }

  /** Throws if the endpoint cannot run the command. Gives a promise while it is being asked. */
  admit(command: string, keys: readonly string[], prober: Prober): Promise<void> | undefined {
    if (this.#rule === 'any' || this.#rule === 'slot') return undefined;
    // Later commands wait as well, so that they keep their order.
    if (this.#probing) return this.#probing;
    if (this.#isTwemproxy === undefined) return this.#probe(this.#detectTwemproxy(prober));
    const lack = this.lackOf(command);
    if (lack) throw new Failure('refused', lack);
    if (this.#rule === 'key' && prober.needsHashTags) {
      const remedy = 'Turn them on, in twemproxy with hash_tag: "{}"';
      throw new Failure('refused', `the endpoint is a proxy that ignores hash tags. ${remedy}`);
    }
    const first = keys[0] as string;
    const tagOf = this.#rule === 'key' ? String : hashTagOf;
    if (keys.length === 1 || keys.every((key) => tagOf(key) === tagOf(first))) return undefined;
    const other = this.mayCrossSlots && keys.find((key) => slotOf(key) !== slotOf(first));
    if (other) return this.#probe(this.#detectRule(prober, first, other));
    throw new Failure('cross-slot', 'the keys may be on different shards');
  }

  #shardOf(key: string): number | string {
    if (this.#topology.adapter.kind === 'cluster') return slotOf(key);
    // Some endpoints hash a key up to its last brace, so only keys that agree that far are together.
    return (this.#rule !== 'key' && /\{.+\}/s.exec(key)?.[0]) || key;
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
    if (twoSlots === 'no-reply' || twoSlots === 'not-now') throw new Error('a probe got no answer');
    if (twoSlots === 'cross-slot') return;
    if (twoSlots === 'ran' && keyless === 'ran') this.#rule = 'any';
    else if (twoSlots === 'ran' && keyless !== 'no-reply' && keyless !== 'not-now')
      await this.#detectHashTags(prober);
    else this.#retryAt = performance.now() + RETRY_MS;
  }

  /** twemproxy answers a script with no key by closing the connection. One close may be chance. */
  async #detectTwemproxy(prober: Prober): Promise<void> {
    const closes = (): Promise<boolean> =>
      (this.#topology.knownPrimaryOf('') as Server).connect().use(async (connection) => {
        const failure = await connection.ask(KEYLESS).then(() => undefined, failureOf);
        if (failure?.kind === 'not-now') throw failure;
        return failure?.kind === 'no-reply';
      });
    const isTwemproxy = (await closes()) && (await closes());
    this.#topology.mayInspect = !isTwemproxy;
    if (isTwemproxy) await this.#detectHashTags(prober);
    this.#isTwemproxy = isTwemproxy;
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
