import { detached, type Lifecycle, type Report } from '@x/redis-core';
import { isXRedisError } from '../errors';
import { Retry } from '../retry';
import { Waiters } from '../waiters';
import { IdBuffer, type Range } from './buffer';
import type { Strategy } from './strategies';

/** One ID, an array of that many, or only that the buffer has some. */
type Request = 'one' | number | 'warm';
type Supply = number | number[] | true;

/** What the tags of one generator share. */
export interface SequenceContext {
  allocate(tag: string, count: number, seen: number): Promise<Range>;
  readonly report: Report;
  readonly lifecycle: Lifecycle;
  /** The sequences that are allocating. Only those have waiters. */
  readonly busy: Map<string, Sequence>;
}

function amountOf(request: Request): number {
  return typeof request === 'number' ? request : 1;
}

/**
 * One tag's buffer and waiters. It has one allocation in flight at most: of two, the second could be
 * resent to a stale replica without knowing what the first was given.
 */
export class Sequence {
  readonly #tag: string;
  readonly #context: SequenceContext;
  readonly #strategy: Strategy;
  readonly #buffer = new IdBuffer();
  readonly #waiters = new Waiters<Request, Supply>();
  readonly #retry = new Retry();
  /** The highest ID that Redis has given us. */
  #seen = 0;
  #lowWater = -1;
  #isAllocating = false;

  constructor(tag: string, context: SequenceContext, strategy: Strategy) {
    this.#tag = tag;
    this.#context = context;
    this.#strategy = strategy;
  }

  /** An ID, if there is one and nobody is waiting for it. */
  shift(): number | undefined {
    const buffer = this.#buffer;
    if (buffer.size === 0 || (this.#isAllocating && !this.#waiters.isEmpty)) return undefined;
    const id = buffer.shift();
    if (buffer.size === this.#lowWater) this.prefetch();
    return id;
  }

  get(request: 'one', signal: AbortSignal | undefined): Promise<number>;
  get(request: number, signal: AbortSignal | undefined): Promise<number[]>;
  get(request: 'warm', signal: AbortSignal | undefined): Promise<true>;
  get(request: Request, signal: AbortSignal | undefined): Promise<Supply> {
    const ready = this.#waiters.isEmpty ? this.#supply(request) : undefined;
    const answer =
      ready === undefined ? this.#waiters.add(request, signal) : Promise.resolve(ready);
    if (ready === undefined) this.#start();
    else if (this.#isLow()) this.prefetch();
    return answer;
  }

  /** Allocates in the background, unless it is backing off. */
  prefetch(): void {
    if (!this.#retry.isPending) detached(() => this.#start());
  }

  failAll(error: unknown): void {
    this.#waiters.failAll(error);
  }

  /** Nobody will ask it again. */
  retire(): void {
    this.#lowWater = -1;
    this.#retry.reset();
  }

  readonly #supply = (request: Request): Supply | undefined => {
    const buffer = this.#buffer;
    if (buffer.size < amountOf(request)) return undefined;
    if (request === 'one') return buffer.shift();
    return request === 'warm' || Array.from({ length: request }, () => buffer.shift());
  };

  #isLow(): boolean {
    return this.#buffer.size <= this.#lowWater;
  }

  #start(): void {
    if (this.#isAllocating || !this.#context.lifecycle.isOpen) return;
    this.#isAllocating = true;
    this.#context.busy.set(this.#tag, this);
    this.#context.lifecycle.enter();
    // The other calls of this tick get to join.
    process.nextTick(() => void this.#allocate());
  }

  async #allocate(): Promise<void> {
    const { busy, lifecycle } = this.#context;
    try {
      await this.#refill();
    } catch (error) {
      this.#onFailure(error);
    }
    this.#isAllocating = false;
    busy.delete(this.#tag);
    if (!this.#waiters.isEmpty) detached(() => this.#start());
    else if (this.#isLow()) this.prefetch();
    lifecycle.leave();
  }

  async #refill(): Promise<void> {
    const [buffer, strategy] = [this.#buffer, this.#strategy];
    const count = strategy.sizeFor(this.#waiters.sum(amountOf) - buffer.size);
    if (count <= 0 || !this.#context.lifecycle.isOpen) return;
    const range = await this.#context.allocate(this.#tag, count, this.#seen);
    this.#retry.reset();
    this.#seen = range.last;
    this.#lowWater = strategy.lowWaterAfter(range.last - range.next + 1);
    buffer.add(range);
    this.#waiters.serve(this.#supply);
    if (!strategy.keepsSpare) buffer.clear();
  }

  #onFailure(error: unknown): void {
    if (this.#waiters.isEmpty) this.#context.report(error);
    // Those who came later would fail in the same way, a whole deadline after their own.
    this.#waiters.failAll(error, this.#supply);
    if (isXRedisError(error, 'ID_EXHAUSTED')) this.#lowWater = -1;
    this.#retry.later(() => {
      if (this.#isLow()) this.#start();
    });
  }
}
