import { detached, Fifo, onAbort, startTimer, Wakeup } from '@x/redis-core';
import type { Charge } from './charge';
import { rateLimitError } from './errors';
import { MAX_REFUSAL_MS } from './refusals';
import type { RateLimitResult } from './types';

interface Waiter {
  readonly charge: Charge;
  readonly waitMs: number;
  readonly deadline: number;
  resolve(result: RateLimitResult): void;
  reject(reason: unknown): void;
}

type Take = (charge: Charge) => Promise<RateLimitResult>;

/** The most waiters that are asked for at once. */
const MAX_GROUP = 1000;

/** This process's `acquire` calls for one id, in order. Only those at the front ask Redis. */
export class WaitQueue {
  readonly #id: string;
  readonly #take: Take;
  readonly #onEmpty: () => void;
  readonly #waiters = new Fifo<Waiter>();
  /** Their time ran out while Redis was being asked. They fail at the next refusal. */
  readonly #overdue = new Set<Waiter>();
  readonly #wakeup = new Wakeup({ keepsProcessAlive: true });
  #state: 'new' | 'asking' | 'sleeping' = 'new';

  constructor(id: string, take: Take, onEmpty: () => void) {
    this.#id = id;
    this.#take = take;
    this.#onEmpty = onEmpty;
  }

  wait(charge: Charge, waitMs: number, signal: AbortSignal | undefined): Promise<RateLimitResult> {
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        clearTimeout(timer);
        stopListening?.();
        if (this.#waiters.first === waiter) this.#wakeup.wake();
        this.#waiters.delete(waiter);
        this.#overdue.delete(waiter);
      };
      const waiter: Waiter = {
        charge,
        waitMs,
        deadline: performance.now() + waitMs,
        resolve(result) {
          leave();
          resolve(result);
        },
        reject(reason) {
          leave();
          reject(reason);
        },
      };
      const timer = startTimer(waitMs, () => {
        if (this.#state === 'sleeping') this.#timeOut(waiter);
        else this.#overdue.add(waiter);
      });
      const stopListening = signal && onAbort(signal, () => waiter.reject(signal.reason));
      this.#waiters.add(waiter);
      if (this.#state === 'new') void detached(() => this.#serve());
    });
  }

  /** Asks again now, since the limit may have room. */
  wake(): void {
    this.#wakeup.wake();
  }

  rejectAll(reason: Error): void {
    for (const waiter of this.#waiters) waiter.reject(reason);
  }

  async #serve(): Promise<void> {
    let room = 0;
    while (this.#waiters.size > 0) {
      this.#state = 'asking';
      const group = this.#front(room);
      const results = await Promise.all(group.map((waiter) => this.#ask(waiter)));
      room = results.at(-1)?.remaining ?? 0;
      const refused = results.findIndex((result) => result?.allowed === false);
      if (refused < 0) continue;
      room = 0;
      await this.#sleep(group[refused] as Waiter, results[refused] as RateLimitResult);
    }
    this.#onEmpty();
  }

  /** The first waiter, and those after it that fit into the room that Redis last reported. */
  #front(room: number): Waiter[] {
    const group: Waiter[] = [];
    let cost = 0;
    for (const waiter of this.#waiters) {
      cost += waiter.charge.cost;
      if (group.length > 0 && (cost > room || group.length === MAX_GROUP)) break;
      group.push(waiter);
    }
    return group;
  }

  async #ask(waiter: Waiter): Promise<RateLimitResult | undefined> {
    try {
      const result = await this.#take(waiter.charge);
      if (result.allowed) waiter.resolve(result);
      return result;
    } catch (error) {
      waiter.reject(error);
      return undefined;
    }
  }

  /** Until it is worth asking again for the refused waiter, or until it has left the front. */
  async #sleep(refused: Waiter, { retryAfterMs }: RateLimitResult): Promise<void> {
    if (performance.now() + retryAfterMs > refused.deadline) this.#timeOut(refused);
    if (this.#waiters.first !== refused) return;
    for (const waiter of this.#overdue) this.#timeOut(waiter);
    if (this.#waiters.first !== refused) return;
    this.#state = 'sleeping';
    this.#wakeup.reset();
    await this.#wakeup.sleep(Math.min(retryAfterMs, MAX_REFUSAL_MS));
  }

  #timeOut({ waitMs, reject }: Waiter): void {
    const message = `The rate limit of "${this.#id}" has no room for this call within ${waitMs} ms. Raise waitMs, or make fewer calls.`;
    reject(rateLimitError('RATE_LIMIT_TIMEOUT', message, { id: this.#id, waitMs }));
  }
}
