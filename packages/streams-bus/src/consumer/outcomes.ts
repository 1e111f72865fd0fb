import { inspect } from 'node:util';
import { checkDuration, isError, messageOf } from '@x/redis-core';
import { busError } from '../errors';
import type { Disposition } from '../store/consumer';
import type { Delivery, SubscriptionContext } from './delivery';
import { defaultBackoffMs } from './settings';

/** How an attempt ended. */
export interface Outcome {
  readonly disposition: Disposition;
  /** Goes to `onError`, once Redis has applied the disposition. */
  readonly error?: Error;
}

const MAX_ERROR_LENGTH = 4096;

export function recordOutcome(
  { topic }: SubscriptionContext,
  { pending, entry }: Delivery,
  { disposition, error }: Outcome,
  onSettled?: () => void,
): void {
  const report = (wasApplied: boolean): void => {
    if (wasApplied) topic.bus.redis.report(error);
    onSettled?.();
  };
  pending.record(entry.streamId, disposition, error ? report : onSettled);
}

/** A lost lease is not the message's fault, so `retry` is not asked and one more attempt is allowed. */
export function retryOrDeadLetter(
  context: SubscriptionContext,
  delivery: Delivery,
  cause: unknown,
  hasLostLease: boolean,
): Outcome {
  const { maxAttempts, retry } = context.settings;
  const attempt = delivery.attempts + 1;
  const mayRetry = hasLostLease
    ? attempt <= maxAttempts
    : attempt < maxAttempts && askPolicy(context, 'retry', () => retry(cause), true);
  return mayRetry
    ? retryLater(context, delivery, cause)
    : deadLetter(context, delivery, attempt, cause);
}

export async function afterDecodeFailure(
  context: SubscriptionContext,
  delivery: Delivery,
  cause: unknown,
): Promise<Outcome> {
  const { topic, settings } = context;
  const error = new Error(`The entry cannot be decoded: ${describe(cause)}`, { cause });
  // A newer consumer may accept what this one's schema refuses, and the key must wait for that.
  const blocksKey = settings.ordered && settings.maxAttempts === Infinity;
  return blocksKey && (await delivery.entry.isDecodable(topic.codec))
    ? retryLater(context, delivery, error)
    : deadLetter(context, delivery, delivery.attempts, error);
}

export function deadLetter(
  { topic, group }: SubscriptionContext,
  { entry: { id, bytes } }: Delivery,
  attempts: number,
  cause: unknown,
): Outcome {
  const error = describe(cause);
  return {
    disposition: { kind: 'dead', attempts, error, bytes },
    error: busError(
      'DEAD_LETTERED',
      `Message ${id} of "${topic.name}" is now a dead letter of group "${group}", to replay or remove: ${error}`,
      { topic: topic.name, group, id, attempts, cause },
    ),
  };
}

function retryLater(context: SubscriptionContext, delivery: Delivery, cause: unknown): Outcome {
  const { topic, group, settings } = context;
  const { id } = delivery.entry;
  const attempt = delivery.attempts + 1;
  const ask = (): number => settings.backoffMs(attempt);
  const check = (ms: number): number => checkDuration('backoffMs()', ms);
  const delayMs = askPolicy(context, 'backoffMs', ask, defaultBackoffMs(attempt), check);
  return {
    disposition: { kind: 'wait', attempts: attempt, delayMs },
    error: busError(
      'HANDLER_FAILED',
      `Group "${group}" failed attempt ${attempt} at message ${id} of "${topic.name}", and tries again in ${delayMs} ms: ${describe(cause)}`,
      { topic: topic.name, group, id, attempt, cause },
    ),
  };
}

/** A handler can throw anything, even a value whose getters throw. */
function describe(thrown: unknown): string {
  try {
    const isText = isError(thrown) || typeof thrown === 'string';
    return (isText ? messageOf(thrown) : inspect(thrown)).slice(0, MAX_ERROR_LENGTH);
  } catch {
    return 'a value that cannot be described';
  }
}

/** Calls one of the user's functions. A mistake in it is reported, and must not cost the message. */
function askPolicy<T>(
  { topic: { bus } }: SubscriptionContext,
  option: string,
  ask: () => T,
  fallback: T,
  check = (answer: T): T => answer,
): T {
  try {
    const answer = ask();
    return bus.redis.mistakes.checkSynchronous(option, answer) ? check(answer) : fallback;
  } catch (error) {
    bus.redis.report(error);
    return fallback;
  }
}
