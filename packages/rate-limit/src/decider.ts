import { Batcher, type BatchResults, Breaker, type Receiver, type Redis } from '@x/redis-core';
import { judge } from './buckets';
import type { Charge } from './charge';
import { isXRedisError } from './errors';
import type { Fallback } from './fallback';
import { keysOf } from './keys';
import { Refusals } from './refusals';
import { type Answer, type Answers, type Call, Store } from './store';
import type { RateLimitResult } from './types';

const ADVICE =
  'Calls are answered as whenUnavailable says until it is back. If it is only slow, raise answerTimeoutMs.';

/** Answers a call from a remembered refusal, from Redis, or failing that from the fallback. */
export class Decider {
  readonly #redis: Redis;
  readonly #keyOf: (id: string) => string;
  readonly #fallback: Fallback;
  readonly #store: Store;
  readonly #breaker: Breaker;
  readonly #batcher: Batcher<Call, RateLimitResult>;
  readonly #refusals = new Refusals();

  constructor(redis: Redis, name: string, fallback: Fallback, answerTimeoutMs: number) {
    this.#redis = redis;
    this.#keyOf = keysOf(redis.namespace, name);
    this.#fallback = fallback;
    this.#store = new Store(redis);
    this.#breaker = new Breaker(redis, answerTimeoutMs, ADVICE);
    this.#batcher = new Batcher(redis, {
      groupOf: ({ key }) => redis.sharding.groupOf(key),
      maxItems: 32,
      isStaggered: true,
      send: (calls, receiver) => this.#send(calls, receiver),
    });
  }

  take(id: string, charge: Charge): Promise<RateLimitResult> {
    const refusal = this.#refusals.answer(id, charge);
    if (refusal) return Promise.resolve(refusal);
    return this.#ask('take', id, charge);
  }

  peek(id: string, charge: Charge): Promise<RateLimitResult> {
    return this.#ask('peek', id, charge);
  }

  refund(id: string, charge: Charge): Promise<RateLimitResult> {
    this.#refusals.forget(id);
    return this.#ask('refund', id, charge);
  }

  async reset(id: string): Promise<void> {
    const forget = (): void => {
      this.#fallback.reset(id);
      this.#refusals.forget(id);
    };
    forget();
    // Again afterwards, since an answer may be on its way back.
    await this.#store.reset(this.#keyOf(id)).finally(forget);
  }

  close(): void {
    this.#breaker.close();
  }

  #ask(operation: Call['operation'], id: string, charge: Charge): Promise<RateLimitResult> {
    const floor = this.#fallback.floorOf?.(id, charge);
    return this.#batcher.add({ id, key: this.#keyOf(id), operation, charge, floor });
  }

  #send(calls: readonly Call[], receiver: Receiver<BatchResults<RateLimitResult>>): void {
    const sentAt = performance.now();
    const watch = this.#breaker.watch<Answers>((calls[0] as Call).key, (answers) =>
      receiver.resolve(this.#resultsOf(calls, answers, sentAt)),
    );
    if (watch) this.#store.take(calls, watch);
  }

  #resultsOf(
    calls: readonly Call[],
    answers: Answers | undefined,
    sentAt: number,
  ): BatchResults<RateLimitResult> {
    let reported: Set<Error> | undefined;
    return calls.map((call, n) => {
      const answer = answers?.[n];
      if (answer && !(answer instanceof Error)) return this.#resultOf(call, answer, sentAt);
      if (isXRedisError(answer, 'CORRUPT_DATA')) return answer;
      reported ??= new Set();
      if (answer && !reported.has(answer)) this.#redis.report(answer);
      if (answer) reported.add(answer);
      return this.#fallback[call.operation](call.id, call.charge);
    });
  }

  #resultOf({ id, charge, floor }: Call, answer: Answer, sentAt: number): RateLimitResult {
    this.#fallback.learn?.(id, charge, 'usage' in answer ? answer.usage : answer, floor);
    if (!('usage' in answer)) {
      this.#refusals.forget(id);
      return answer;
    }
    const result = judge(charge, answer.usage, answer.at, false);
    if (result.allowed) this.#refusals.forget(id);
    else this.#refusals.remember(id, charge, answer.usage, sentAt, result.retryAfterMs);
    return result;
  }
}
