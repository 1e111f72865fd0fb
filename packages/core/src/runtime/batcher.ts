import { Batch, type BatchResults, type Owner, type Sending } from './batch';
import { flushQueue } from './flush-queue';
import type { Receiver } from './receiver';
import { ShortLivedMap } from './short-lived-map';

export interface BatcherOptions<Item, Result> {
  /** Sends a batch. It returns a promise of the results, or else gives them to `receiver`. */
  send(items: Item[], receiver: Receiver<BatchResults<Result>>): Sending<Result>;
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

/** Whose calls a batcher sends. */
interface Sender {
  readonly kind?: string;
  readonly packageName: string;
  readonly isClientOpen: boolean;
}

/** The calls since the last time that none was unanswered. */
interface Crowd {
  unanswered: number;
  size: number;
}

const MAX_BYTES: number = 2 ** 20;
/** ElastiCache Serverless takes 3,999 in a command. The rest is for the command's own. */
export const MAX_ARGUMENTS = 3900;

/** For each package, the id of the batcher that has started a batch last. */
const latest = new Map<string, symbol>();

/**
 * Sends the calls of one turn of the event loop together, and one that is likely to stay alone at
 * once. A call is never sent ahead of one that its package gave to another batcher in an earlier tick.
 */
export class Batcher<Item, Result> {
  readonly #sender: Sender;
  readonly #options: BatcherOptions<Item, Result>;
  /** By group. */
  #open = new ShortLivedMap<unknown, Batch<Item, Result>>();
  /** On a Cluster each group has its own crowd, and most calls are alone in theirs. */
  readonly #crowds: ShortLivedMap<unknown, Crowd> | undefined;
  readonly #crowd: Crowd = { unanswered: 0, size: 0 };
  /** Whether the last crowd to end was of one call. */
  #wasAlone = false;
  readonly #id = Symbol();
  #tick = -1;

  constructor(sender: Sender, options: BatcherOptions<Item, Result>) {
    this.#sender = sender;
    this.#options = options;
    if (sender.kind === 'cluster') this.#crowds = new ShortLivedMap();
  }

  add(item: Item): Promise<Result> {
    return new Promise((resolve, reject) => this.submit(item, { resolve, reject }));
  }

  submit(item: Item, receiver: Receiver<Result>): void {
    const slot = this.#crowds && this.#options.groupOf?.(item);
    const crowd = this.#crowdOf(slot);
    crowd.unanswered++;
    const isAlone = ++crowd.size === 1 && this.#wasAlone && flushQueue.queue.length === 0;
    // What the queue flushes is sent even if the client has closed since, so such a call must not join.
    if (isAlone || !this.#sender.isClientOpen) new Batch(this.#owner, slot, item, receiver).send();
    else this.#gather(this.#crowds ? slot : this.#options.groupOf?.(item), item, receiver);
  }

  #gather(group: unknown, item: Item, receiver: Receiver<Result>): void {
    const { packageName } = this.#sender;
    const isOvertaking = this.#tick !== flushQueue.tick && latest.get(packageName) !== this.#id;
    if (isOvertaking && this.#open.size > 0) this.#open = new ShortLivedMap();
    this.#tick = flushQueue.tick;
    flushQueue.noteCall();
    const { bytesOf, argumentsOf, maxItems = 100, isStaggered = false } = this.#options;
    const bytes = bytesOf?.(item) ?? 0;
    const count = argumentsOf?.(item) ?? 0;
    let batch = this.#open.get(group);
    if (
      batch &&
      batch.items.length < maxItems &&
      batch.bytes + bytes <= MAX_BYTES &&
      batch.arguments + count <= MAX_ARGUMENTS
    ) {
      batch.items.push(item);
      batch.receivers.push(receiver);
    } else {
      const full = batch;
      if (full) full.isHeldBack = false;
      batch = new Batch(this.#owner, group, item, receiver);
      batch.isHeldBack = isStaggered && full !== undefined;
      this.#open.set(group, batch);
      latest.set(packageName, this.#id);
      flushQueue.queue.push(batch);
    }
    batch.bytes += bytes;
    batch.arguments += count;
  }

  #crowdOf(group: unknown): Crowd {
    if (!this.#crowds) return this.#crowd;
    let crowd = this.#crowds.get(group);
    if (!crowd) {
      crowd = { unanswered: 0, size: 0 };
      this.#crowds.set(group, crowd);
    }
    return crowd;
  }

  readonly #owner: Owner<Item, Result> = {
    send: (batch) => {
      if (this.#open.size > 0 && this.#open.get(batch.group) === batch)
        this.#open.delete(batch.group);
      return this.#options.send(batch.items, batch);
    },
    onAnswered: ({ group, receivers }) => {
      const crowd = this.#crowdOf(group);
      crowd.unanswered -= receivers.length;
      if (crowd.unanswered > 0) return;
      this.#wasAlone = crowd.size === 1;
      crowd.size = 0;
      this.#crowds?.delete(group);
    },
  };
}
