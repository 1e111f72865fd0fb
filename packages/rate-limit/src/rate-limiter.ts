import {
  checkDuration,
  checkKnownOptions,
  checkName,
  checkSignal,
  describeResult,
  Lifecycle,
  MAX_TIMER_MS,
  type OptionNames,
  Redis,
  SHARED_OPTIONS,
  type SupportedClient,
} from '@x/redis-core';
import { type Charge, chargeOf, defaultCharge, LIMITS_OPTIONS } from './charge';
import { Decider } from './decider';
import { fallbackFor } from './fallback';
import type { AcquireOptions, RateLimiter, RateLimiterOptions, TakeOptions } from './types';
import { WaitQueue } from './wait-queue';

const LIMITER_OPTIONS: OptionNames<RateLimiterOptions> = {
  ...SHARED_OPTIONS,
  ...LIMITS_OPTIONS,
  name: true,
  whenUnavailable: true,
  answerTimeoutMs: true,
};
const TAKE_OPTIONS: OptionNames<TakeOptions> = { ...LIMITS_OPTIONS, cost: true };
const ACQUIRE_OPTIONS: OptionNames<AcquireOptions> = {
  ...TAKE_OPTIONS,
  waitMs: true,
  signal: true,
};

/** A rate limiter on the caller's client. Does no I/O until first used. */
export function createRateLimiter(
  client: SupportedClient,
  options: RateLimiterOptions,
): RateLimiter {
  checkKnownOptions('createRateLimiter', options, LIMITER_OPTIONS);
  const name = checkName('name', options.name);
  const usual = defaultCharge(options);
  const fallback = fallbackFor(options.whenUnavailable ?? 'local');
  const answerTimeoutMs = checkDuration('answerTimeoutMs', options.answerTimeoutMs ?? 200, {
    min: 1,
    max: MAX_TIMER_MS,
  });
  const redis = new Redis(client, { name: 'rate-limit', needsHashTags: false }, options);
  const decider = new Decider(redis, name, fallback, answerTimeoutMs);
  const queues = new Map<string, WaitQueue>();
  const lifecycle = new Lifecycle(redis, 'This rate limiter', {
    onClosing(reason) {
      for (const queue of queues.values()) queue.rejectAll(reason);
    },
    onDrained() {
      decider.close();
      redis.close();
    },
  });

  const chargeFor = (owner: string, given: TakeOptions | undefined): Charge =>
    given === undefined ? usual : chargeOf(checkKnownOptions(owner, given, TAKE_OPTIONS), usual);

  function queueOf(id: string): WaitQueue {
    const queue =
      queues.get(id) ??
      new WaitQueue(
        id,
        (charge) => lifecycle.track(decider.take(id, charge)),
        () => queues.delete(id),
      );
    queues.set(id, queue);
    return queue;
  }

  return {
    take: (id, given) =>
      lifecycle.call('take', name, (traced) =>
        describeResult(
          traced,
          decider.take(checkName('id', id), chargeFor('take', given)),
          ({ allowed, degraded }) => ({ outcome: allowed ? 'allowed' : 'refused', degraded }),
        ),
      ),
    peek: (id, given) =>
      lifecycle.call('peek', name, () =>
        decider.peek(checkName('id', id), chargeFor('peek', given)),
      ),
    refund: (id, given) =>
      lifecycle.call('refund', name, async () => {
        const text = checkName('id', id);
        const result = await decider.refund(text, chargeFor('refund', given));
        queues.get(text)?.wake();
        return result;
      }),
    acquire: (id, given = {}) =>
      lifecycle.call('acquire', name, () => {
        const charge = chargeOf(checkKnownOptions('acquire', given, ACQUIRE_OPTIONS), usual);
        const waitMs = checkDuration('waitMs', given.waitMs ?? 10_000, { max: Infinity });
        const signal = checkSignal(given.signal);
        return queueOf(checkName('id', id)).wait(charge, waitMs, signal);
      }),
    reset: (id) =>
      lifecycle.call('reset', name, async () => {
        const text = checkName('id', id);
        await decider.reset(text);
        queues.get(text)?.wake();
      }),
    ...lifecycle.closable,
  };
}
