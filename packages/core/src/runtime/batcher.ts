import { flushQueue, type Pending } from './flush-queue';

export interface BatcherOptions<Item, Result> {
  /** Sends a batch, and gives a result for each item in order. An Error fails its item alone. */
  send(items: Item[]): Promise<readonly (Result | Promise<Result> | Error)[]>;
  /** Items share a batch only within a group, such as a Cluster slot. Default: one group. */
  groupOf?: ((item: Item) => unknown) | undefined;
  /** An item's size, for items that carry payloads. A batch ends before it passes 1 MiB. */
  bytesOf?: ((item: Item) => number) | undefined;
  /** How many arguments an item adds to its command, for items that can have many. */
  argumentsOf?: ((item: Item) => number) | undefined;
  /** Default 100. */
  maxItems?: number | undefined;
  /**
   * What follows a full batch goes in a later socket write. Redis answers all that it reads at once
   * together, so only then do we work on one batch while it runs the next.
   */
  isStaggered?: boolean | undefined;
}

interface Batch<Item, Result> {
  readonly items: Item[];
  readonly resolvers: ((result: Result | Promise<Result>) => void)[];
  bytes: number;
  arguments: number;
}

const MAX_BYTES: number = 2 ** 20;
/** ElastiCache Serverless takes 3,999 in a command. The rest is for the command's own. */
export const MAX_ARGUMENTS = 3900;

/** One batcher's place in the flush queue, with an open batch for each group. */
interface Open<Item, Result> extends Pending {
  readonly batches: Map<unknown, Batch<Item, Result>>;
}

/** This package's last place in the flush queue. */
let latest: Pending | undefined;

/**
 * Sends the calls of one turn of the event loop together. A call is never sent ahead of one that
 * this package made in an earlier tick.
 */
export class Batcher<Item, Result> {
  readonly #options: BatcherOptions<Item, Result>;
  #open: Open<Item, Result> | undefined;

  constructor(options: BatcherOptions<Item, Result>) {
    this.#options = options;
  }

  add(item: Item): Promise<Result> {
    const { groupOf, bytesOf, argumentsOf, maxItems = 100 } = this.#options;
    const group = groupOf?.(item);
    const bytes = bytesOf?.(item) ?? 0;
    const count = argumentsOf?.(item) ?? 0;
    let batch = this.#openForThisTick().batches.get(group);
    if (
      !batch ||
      batch.items.length >= maxItems ||
      batch.bytes + bytes > MAX_BYTES ||
      batch.arguments + count > MAX_ARGUMENTS
    ) {
      if (batch) this.#sendFull(group, batch);
      batch = { items: [], resolvers: [], bytes: 0, arguments: 0 };
      this.#openForThisTick().batches.set(group, batch);
    }
    const { items, resolvers } = batch;
    items.push(item);
    batch.bytes += bytes;
    batch.arguments += count;
    return new Promise((resolve) => resolvers.push(resolve));
  }

  #openForThisTick(): Open<Item, Result> {
    const last = this.#open;
    if (last && (last.tick === flushQueue.tick || (last === latest && flushQueue.join(last))))
      return last;
    const open: Open<Item, Result> = {
      tick: 0,
      index: 0,
      batches: new Map(),
      flush: () => this.#flush(open),
    };
    this.#open = open;
    latest = open;
    flushQueue.add(open);
    return open;
  }

  #sendFull(group: unknown, batch: Batch<Item, Result>): void {
    flushQueue.flushBefore(this.#open as Pending);
    const batches = this.#open?.batches;
    if (batches?.get(group) === batch && batches.delete(group)) this.#send(batch);
    if (this.#options.isStaggered) flushQueue.holdBack();
  }

  #flush(open: Open<Item, Result>): void {
    if (this.#open === open) this.#open = undefined;
    if (latest === open) latest = undefined;
    for (const batch of open.batches.values()) this.#send(batch);
  }

  // On this path every promise counts, the more so under AsyncLocalStorage, so it has no `await`.
  #send({ items, resolvers }: Batch<Item, Result>): void {
    const failAll = (error: unknown): void => {
      for (const resolve of resolvers) resolve(Promise.reject(error));
    };
    try {
      this.#options.send(items).then((results) => {
        resolvers.forEach((resolve, index) => {
          const result = results[index] as Result | Promise<Result> | Error;
          resolve(result instanceof Error ? Promise.reject(result) : result);
        });
      }, failAll);
    } catch (error) {
      failAll(error);
    }
  }
}
