import { flushQueue, type Pending } from './flush-queue';
import { forward, type Receiver } from './receiver';

/** A result for each item, in order. An Error fails its item alone. */
export type BatchResults<Result> = readonly (Result | Promise<Result> | Error)[];

// biome-ignore lint/suspicious/noConfusingVoidType: it is what a function returns.
export type Sending<Result> = Promise<BatchResults<Result>> | void;

export interface Owner<Item, Result> {
  send(batch: Batch<Item, Result>): Sending<Result>;
  onAnswered(batch: Batch<Item, Result>): void;
}

/** The calls that share one command. It hands each its result. */
export class Batch<Item, Result> implements Pending, Receiver<BatchResults<Result>> {
  readonly tick: number = flushQueue.tick;
  readonly group: unknown;
  readonly items: Item[];
  readonly receivers: Receiver<Result>[];
  isHeldBack = false;
  bytes = 0;
  arguments = 0;
  readonly #owner: Owner<Item, Result>;

  constructor(owner: Owner<Item, Result>, group: unknown, item: Item, receiver: Receiver<Result>) {
    this.#owner = owner;
    this.group = group;
    this.items = [item];
    this.receivers = [receiver];
  }

  send(): void {
    try {
      const results = this.#owner.send(this);
      if (results) forward(results, this);
    } catch (error) {
      this.reject(error);
    }
  }

  resolve(results: BatchResults<Result>): void {
    this.#owner.onAnswered(this);
    for (let index = 0; index < this.receivers.length; index++) {
      const receiver = this.receivers[index] as Receiver<Result>;
      const result = results[index] as Result | Promise<Result> | Error;
      if (result instanceof Error) receiver.reject(result);
      else if (result instanceof Promise) forward(result, receiver);
      else receiver.resolve(result);
    }
  }

  reject(error: unknown): void {
    this.#owner.onAnswered(this);
    for (const receiver of this.receivers) receiver.reject(error);
  }
}
