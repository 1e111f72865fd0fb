import { checkDuration, checkSynchronous, type XRedisError } from '@x/redis-core';
import { busError, isXRedisError, requestFailed } from '../errors';
import { ACK, type Disposition, requeue } from '../store/consumer';
import { type Reply, storedReply } from '../store/requests';
import type { Delivery, SubscriptionContext } from './delivery';
import { describe, failureOf } from './describe';
import { defaultBackoffMs } from './settings';

/** How an attempt ended. */
export interface Outcome {
  readonly disposition: Disposition;
  /** Goes to `onError`, once Redis has applied the disposition. */
  readonly error?: Error;
}

export const ACKNOWLEDGED: Outcome = { disposition: ACK };

export function recordOutcome(
  { topic }: SubscriptionContext,
  { source, entry }: Delivery,
  { disposition, error }: Outcome,
  onSettled?: () => void,
): void {
  const report = (wasApplied: boolean): void => {
    if (wasApplied) topic.bus.redis.report(error);
    onSettled?.();
  };
  source.pending.record(entry.streamId, disposition, error ? report : onSettled);
}

/** Makes it due again, at the cost of no attempt. */
export function handedBack({ attempts }: Delivery): Outcome {
  return { disposition: requeue(attempts) };
}

/** The handler has done its work, so the message is acknowledged even if its result cannot be stored. */
export function afterSuccess(
  context: SubscriptionContext,
  delivery: Delivery,
  result: unknown,
): Outcome {
  const { topic, group } = context;
  if (delivery.entry.replyGroup !== group) return ACKNOWLEDGED;
  const replying = (reply: Reply): Disposition => ({
    kind: 'ack',
    reply: storedReply(delivery.source.partition, group, delivery.entry, reply),
  });
  if (result === undefined) return { disposition: replying({ status: 'empty', text: '' }) };
  try {
    // With no schema, encoding is synchronous.
    const text = topic.results.encode('result', result) as string;
    return { disposition: replying({ status: 'result', text }) };
  } catch (cause) {
    const text = describe(cause);
    const details = { topic: topic.name, group, id: delivery.entry.id };
    return {
      disposition: replying({ status: 'failed', text }),
      error: requestFailed(details, `was handled, but its ${text}`),
    };
  }
}

/** Closing costs no attempt, also when the handler fails because it publishes on the closing bus. */
export function isClosing(
  { topic }: SubscriptionContext,
  abortReason: unknown,
  thrown: unknown,
): boolean {
  return (
    isXRedisError(abortReason, 'CLOSED') ||
    (!topic.bus.lifecycle.isOpen && isXRedisError(thrown, 'CLOSED'))
  );
}

export function afterFailure(
  context: SubscriptionContext,
  delivery: Delivery,
  abortReason: unknown,
  thrown: unknown,
): Outcome {
  if (isClosing(context, abortReason, thrown)) return handedBack(delivery);
  const hasLostLease = isXRedisError(abortReason, 'LEASE_LOST');
  return retryOrDeadLetter(context, delivery, abortReason ?? thrown, hasLostLease);
}

export function handlerTimeout(
  { topic, group, settings }: SubscriptionContext,
  id: string,
): XRedisError {
  const timeoutMs = settings.handlerTimeoutMs;
  const message = `The handler was still running after ${timeoutMs} ms. Raise handlerTimeoutMs if it needs longer.`;
  return busError('HANDLER_TIMEOUT', message, { topic: topic.name, group, id, timeoutMs });
}

/** A lost lease is not the message's fault, so `retry` is not asked and one more attempt is allowed. */
function retryOrDeadLetter(
  context: SubscriptionContext,
  delivery: Delivery,
  cause: unknown,
  hasLostLease: boolean,
): Outcome {
  const { maxAttempts, retry } = context.settings;
  const attempt = delivery.attempts + 1;
  const mayRetry = hasLostLease
    ? attempt <= maxAttempts
    : attempt < maxAttempts &&
      askPolicy(context, () => checkSynchronous('retry', retry(cause)), true);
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
  { entry, source }: Delivery,
  attempts: number,
  cause: unknown,
): Outcome {
  const { id, bytes } = entry;
  const error = describe(cause);
  const reply =
    entry.replyGroup === group
      ? storedReply(source.partition, group, entry, { status: 'dead', text: error })
      : undefined;
  return {
    disposition: { kind: 'dead', attempts, error, failure: failureOf(cause), bytes, reply },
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
  const ask = (): number =>
    checkDuration('backoffMs()', checkSynchronous('backoffMs', settings.backoffMs(attempt)));
  const delayMs = askPolicy(context, ask, defaultBackoffMs(attempt));
  return {
    disposition: { kind: 'wait', attempts: attempt, delayMs },
    error: busError(
      'HANDLER_FAILED',
      `Group "${group}" failed attempt ${attempt} at message ${id} of "${topic.name}", and tries again in ${delayMs} ms: ${describe(cause)}`,
      { topic: topic.name, group, id, attempt, cause },
    ),
  };
}

/** Calls one of the user's functions. A mistake in it is reported, and must not cost the message. */
function askPolicy<T>({ topic: { bus } }: SubscriptionContext, ask: () => T, fallback: T): T {
  try {
    return ask();
  } catch (error) {
    bus.redis.report(error);
    return fallback;
  }
}
