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
   * What follows a full batch waits one turn of the event loop. Redis answers all that it reads at
   * once together, so only then do we work on one batch while it runs the next. For reads only,
   * since it lets other commands overtake.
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

/** Sends the calls of one tick together. That is before node-redis writes, so it adds no delay. */
export class Batcher<Item, Result> {
  readonly #options: BatcherOptions<Item, Result>;
  #open = new Map<unknown, Batch<Item, Result>>();
  #hasOverflowed = false;

  constructor(options: BatcherOptions<Item, Result>) {
    this.#options = options;
  }

  add(item: Item): Promise<Result> {
    const { groupOf, bytesOf, argumentsOf, maxItems = 100 } = this.#options;
    const group = groupOf?.(item);
    const bytes = bytesOf?.(item) ?? 0;
    const count = argumentsOf?.(item) ?? 0;
    if (this.#open.size === 0) process.nextTick(this.#endTick);
    let batch = this.#open.get(group);
    if (
      !batch ||
      batch.items.length >= maxItems ||
      batch.bytes + bytes > MAX_BYTES ||
      batch.arguments + count > MAX_ARGUMENTS
    ) {
      if (batch) void this.#send(batch);
      this.#hasOverflowed ||= batch !== undefined;
      batch = { items: [], resolvers: [], bytes: 0, arguments: 0 };
      this.#open.set(group, batch);
    }
    const { items, resolvers } = batch;
    items.push(item);
    batch.bytes += bytes;
    batch.arguments += count;
    return new Promise((resolve) => resolvers.push(resolve));
  }

  readonly #endTick = (): void => {
    if (this.#hasOverflowed && this.#options.isStaggered) setImmediate(this.#flush);
    else this.#flush();
  };

  readonly #flush = (): void => {
    this.#hasOverflowed = false;
    const batches = this.#open.values();
    // A cleared Map keeps its old entries alive until a full garbage collection.
    this.#open = new Map();
    for (const batch of batches) void this.#send(batch);
  };

  async #send({ items, resolvers }: Batch<Item, Result>): Promise<void> {
    try {
      const results = await this.#options.send(items);
      resolvers.forEach((resolve, index) => {
        const result = results[index] as Result | Promise<Result> | Error;
        resolve(result instanceof Error ? Promise.reject(result) : result);
      });
    } catch (error) {
      for (const resolve of resolvers) resolve(Promise.reject(error));
    }
  }
}
