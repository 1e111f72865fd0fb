import { flushQueue, type Pending } from './flush-queue';
import { ShortLivedMap } from './short-lived-map';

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

interface Batch<Item, Result> extends Pending {
  readonly items: Item[];
  readonly resolvers: ((result: Result | Promise<Result>) => void)[];
  bytes: number;
  arguments: number;
}

/** Whose calls a batcher sends. */
interface Sender {
  readonly packageName: string;
  readonly isClientOpen: boolean;
}

const MAX_BYTES: number = 2 ** 20;
/** ElastiCache Serverless takes 3,999 in a command. The rest is for the command's own. */
export const MAX_ARGUMENTS = 3900;

/** For each package, the id of the batcher that has started a batch last. */
const latest = new Map<string, symbol>();

/**
 * Sends the calls of one turn of the event loop together. A call is never sent ahead of one that its
 * package gave to another batcher in an earlier tick.
 */
export class Batcher<Item, Result> {
  readonly #sender: Sender;
  readonly #options: BatcherOptions<Item, Result>;
  /** By group. */
  #open = new ShortLivedMap<unknown, Batch<Item, Result>>();
  readonly #id = Symbol();
  #tick = -1;

  constructor(sender: Sender, options: BatcherOptions<Item, Result>) {
    this.#sender = sender;
    this.#options = options;
  }

  add(item: Item): Promise<Result> {
    const { packageName, isClientOpen } = this.#sender;
    // What the queue flushes is sent even if the client has closed since, so this call must not join.
    if (!isClientOpen) return new Promise((resolve) => this.#send([item], [resolve]));
    const isOvertaking = this.#tick !== flushQueue.tick && latest.get(packageName) !== this.#id;
    if (isOvertaking && this.#open.size > 0) this.#open = new ShortLivedMap();
    this.#tick = flushQueue.tick;
    flushQueue.noteCall();
    const { groupOf, bytesOf, argumentsOf, maxItems = 100, isStaggered = false } = this.#options;
    const [group, bytes, count] = [groupOf?.(item), bytesOf?.(item) ?? 0, argumentsOf?.(item) ?? 0];
    let batch = this.#open.get(group);
    if (
      !batch ||
      batch.items.length >= maxItems ||
      batch.bytes + bytes > MAX_BYTES ||
      batch.arguments + count > MAX_ARGUMENTS
    ) {
      if (batch) batch.isHeldBack = false;
      batch = this.#start(group, isStaggered && batch !== undefined);
    }
    const { items, resolvers } = batch;
    items.push(item);
    batch.bytes += bytes;
    batch.arguments += count;
    return new Promise((resolve) => resolvers.push(resolve));
  }

  #start(group: unknown, isHeldBack: boolean): Batch<Item, Result> {
    const send = (): void => {
      if (this.#open.get(group) === batch) this.#open.delete(group);
      this.#send(batch.items, batch.resolvers);
    };
    const { tick } = flushQueue;
    const batch: Batch<Item, Result> = {
      tick,
      isHeldBack,
      send,
      items: [],
      resolvers: [],
      bytes: 0,
      arguments: 0,
    };
    this.#open.set(group, batch);
    latest.set(this.#sender.packageName, this.#id);
    flushQueue.queue.push(batch);
    return batch;
  }

  // On this path every promise counts, so it has no `await`.
  #send(items: Item[], resolvers: Batch<Item, Result>['resolvers']): void {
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
