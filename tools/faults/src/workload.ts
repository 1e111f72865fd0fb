import { setTimeout as sleep } from 'node:timers/promises';
import type { Address, Client } from '@x/testkit';
import type { History, Recorder } from './history';

/** What a workload has in its worker process. */
export interface Context {
  readonly client: Client;
  /** The independent servers of the quorum lock. */
  readonly voters: readonly Address[];
  /** For a workload that `needsPostgres`. */
  readonly databaseUrl: string | undefined;
  /** To spread into a factory's options. */
  readonly options: { commandTimeoutMs: number; onError(): void };
  /** The same for a package that has `durability`, which a run may turn off. */
  readonly durable: Context['options'] & { durability?: false };
  /** Use a naive implementation, which the checker must catch. */
  readonly isNaive: boolean;
  readonly worker: string;
  /** A folder that all processes share, and no fault touches. */
  readonly folder: string;
  readonly record: Recorder;
  /** True once the loops are to end. */
  isStopping(): boolean;
  /** Epoch milliseconds by the servers' clock. */
  serverNow(): number;
  /** A seeded whole number from 0 to below `bound`. */
  below(bound: number): number;
  /** A bare command, for the naive implementations. */
  send<Reply = string | null>(...command: (string | number)[]): Promise<Reply>;
}

export interface Running {
  /** Each is called again and again, beside the others. */
  readonly loops: readonly (() => Promise<unknown>)[];
  /** In one process, once the loops have ended: waits for consumers, and notes what Redis holds. */
  recordFinalState?(): Promise<void>;
  close(): Promise<unknown>;
}

export interface Workload {
  /** A run means nothing unless each of these succeeded often, and again after the last fault. */
  readonly operations: readonly string[];
  /** Its keys that may have no TTL. */
  readonly permanentKeys: RegExp;
  readonly needsPostgres?: true;
  start(context: Context): Promise<Running>;
  /** Gives a sentence for each violation. */
  check(history: History): Iterable<string>;
}

/** Makes a call again until it succeeds, as a client with a request id would. False if it gave up. */
export async function retryUntilOk(
  context: Context,
  attempt: () => Promise<unknown>,
): Promise<boolean> {
  while (!(await attempt())) {
    if (context.isStopping()) return false;
    await sleep(30);
  }
  return true;
}

export function groupBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[][] {
  const groups = new Map<unknown, Item[]>();
  for (const item of items)
    if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return [...groups.values()];
}

/** Each item but the first, with the one before it. */
export function pairs<Item>(items: readonly Item[]): [Item, Item][] {
  return items.slice(1).map((item, n) => [items[n] as Item, item]);
}

/** A time in which one worker held a lock or a reservation. */
export interface Hold {
  readonly name: string;
  readonly from: number;
  readonly to: number;
}

/** The holds of each name, as pairs of neighbours in time. */
export function consecutiveHolds<Item extends Hold>(holds: readonly Item[]): [Item, Item][] {
  return groupBy(holds, ({ name }) => name).flatMap((group) =>
    pairs(group.sort((a, b) => a.from - b.from)),
  );
}
