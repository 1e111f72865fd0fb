import {
  checkDuration,
  checkSynchronous,
  checkText,
  describeCauses,
  describeThrown,
  stackAndCauseOf,
  type XRedisError,
} from '@x/redis-core';
import { busError, isXRedisError, requestFailed } from '../errors';
import { isRetryLater } from '../retry-later';
import { ACK, type Disposition, KEYED_ACK } from '../store/consumer';
import { storedStatus } from '../store/find';
import { type Reply, storedReply } from '../store/requests';
import { type Delivery, orderKeyOf, type SubscriptionContext } from './delivery';
import { BACK } from './pending-entries';
import { defaultBackoffMs } from './settings';

/** How an attempt ended. */
export interface Outcome {
  readonly disposition: Disposition;
  /** Goes to `onError`, once Redis has applied the disposition. */
  readonly error?: Error;
}

/** Any consumer may have it again, at the cost of no attempt. */
export const HANDED_BACK: Outcome = { disposition: BACK };
const ACKNOWLEDGED: Outcome = { disposition: ACK };
const ACKNOWLEDGED_WITH_KEY: Outcome = { disposition: KEYED_ACK };
const ACKNOWLEDGED_IF_OWNED: Outcome = { disposition: { kind: 'ack' } };

const MAX_PROGRESS_BYTES: number = 64 * 1024;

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

/** Counts a recovered message's attempt. False if the entry is no longer this consumer's. */
export function beginRecovered({ source, entry, attempts, isolation }: Delivery): Promise<boolean> {
  const detail = isolation === 'none' ? '' : 'alone';
  const begin = { kind: 'begin', attempts: attempts + 1, detail } as const;
  return new Promise((resolve) => source.pending.record(entry.streamId, begin, resolve));
}

export function recordProgress(
  { topic }: SubscriptionContext,
  delivery: Delivery,
  value: unknown,
): void {
  // With no schema, encoding is synchronous.
  const text = checkText('progress', topic.results.encode('progress', value), MAX_PROGRESS_BYTES);
  delivery.progress = text;
  delivery.source.pending.record(delivery.entry.streamId, { kind: 'progress', text });
}

/** The handler has done its work, so the message is acknowledged even if its result cannot be stored. */
export function afterSuccess(
  { topic, group, settings }: SubscriptionContext,
  { entry, source, attempts, progress }: Delivery,
  value: unknown,
): Outcome {
  const isRequest = entry.replyGroup === group;
  if (!isRequest && !entry.isTracked) {
    if (entry.key !== undefined) return ACKNOWLEDGED_WITH_KEY;
    return settings.perGroup.concurrency ? ACKNOWLEDGED_IF_OWNED : ACKNOWLEDGED;
  }
  const encoded = encodeResult(topic.results, value);
  const [result, error] = ['result', 'failed'].map((is) =>
    encoded.status === is ? encoded.text : undefined,
  );
  const facts = { state: 'done', attempts: attempts + 1, progress, result, error } as const;
  const disposition: Disposition = {
    kind: 'ack',
    reply: isRequest ? storedReply(source.partition, group, entry, encoded) : undefined,
    status: storedStatus(source.partition, group, entry, facts),
  };
  if (!isRequest || error === undefined) return { disposition };
  const details = { topic: topic.name, group, id: entry.id };
  return { disposition, error: requestFailed(details, `was handled, but its ${error}`) };
}

function encodeResult(results: SubscriptionContext['topic']['results'], value: unknown): Reply {
  if (value === undefined) return { status: 'empty', text: '' };
  try {
    return { status: 'result', text: results.encode('result', value) as string };
  } catch (cause) {
    return { status: 'failed', text: describeThrown(cause) };
  }
}

/**
 * Closing costs no attempt, also when the handler fails because it publishes on the closing bus. Nor
 * does a cancel, which may be that of another message of the batch.
 */
export function isBlameless(
  { topic }: SubscriptionContext,
  abortReason: unknown,
  thrown: unknown,
): boolean {
  return (
    isXRedisError(abortReason, 'CLOSED') ||
    isXRedisError(abortReason, 'CANCELLED') ||
    (!topic.bus.lifecycle.isOpen && isXRedisError(thrown, 'CLOSED'))
  );
}

export function afterFailure(
  context: SubscriptionContext,
  delivery: Delivery,
  abortReason: unknown,
  thrown: unknown,
): Outcome {
  if (isBlameless(context, abortReason, thrown)) return HANDED_BACK;
  if (!abortReason && isRetryLater(thrown)) {
    const kind = thrown.wholeKey ? 'pause-key' : 'retry';
    const { attempts } = delivery;
    return {
      disposition: { kind, attempts, detail: thrown.delayMs, text: describeThrown(thrown) },
    };
  }
  const hasLostLease = isXRedisError(abortReason, 'LEASE_LOST');
  return retryOrDeadLetter(context, delivery, abortReason ?? thrown, hasLostLease);
}

/** Its consumer died in its last attempt, with no other recovered message running. */
export function afterCrash(context: SubscriptionContext, delivery: Delivery): Outcome {
  const { attempts } = delivery;
  const cause = new Error(`Its consumer died or lost its lease during attempt ${attempts}.`);
  return deadLetter(context, delivery, attempts, cause);
}

export function batchFailed(
  { topic, group }: SubscriptionContext,
  size: number,
  cause: unknown,
): XRedisError {
  const message = `Group "${group}" failed a batch of ${size} messages of "${topic.name}", and gets them again in halves: ${describeThrown(cause)}`;
  return busError('BATCH_FAILED', message, { topic: topic.name, group, size, cause });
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
    ? retryAfterBackoff(context, delivery, cause)
    : deadLetter(context, delivery, attempt, cause);
}

export async function afterDecodeFailure(
  context: SubscriptionContext,
  delivery: Delivery,
  cause: unknown,
): Promise<Outcome> {
  const { topic, settings } = context;
  const error = new Error(`The entry cannot be decoded: ${describeThrown(cause)}`, { cause });
  // A newer consumer may accept what this one's schema refuses, and the key must wait for that.
  const blocksKey = orderKeyOf(context, delivery) && settings.maxAttempts === Infinity;
  return blocksKey && (await delivery.entry.isDecodable(topic.codec))
    ? retryAfterBackoff(context, delivery, error)
    : deadLetter(context, delivery, delivery.attempts, error);
}

function deadLetter(
  { topic, group }: SubscriptionContext,
  { entry, source }: Delivery,
  attempts: number,
  cause: unknown,
): Outcome {
  const { id } = entry;
  const error = describeThrown(cause);
  const reply =
    entry.replyGroup === group
      ? storedReply(source.partition, group, entry, { status: 'dead', text: error })
      : undefined;
  return {
    disposition: {
      kind: 'dead',
      attempts,
      detail: error,
      text: JSON.stringify(stackAndCauseOf(cause)),
      reply,
    },
    error: busError(
      'DEAD_LETTERED',
      `Message ${id} of "${topic.name}" is now a dead letter of group "${group}", to replay or remove: ${error}`,
      { topic: topic.name, group, id, attempts, cause },
    ),
  };
}

function retryAfterBackoff(
  context: SubscriptionContext,
  delivery: Delivery,
  cause: unknown,
): Outcome {
  const { topic, group, settings } = context;
  const { id } = delivery.entry;
  const attempt = delivery.attempts + 1;
  const ask = (): number =>
    checkDuration('backoffMs()', checkSynchronous('backoffMs', settings.backoffMs(attempt, cause)));
  const delayMs = askPolicy(context, ask, defaultBackoffMs(attempt));
  const text = [describeThrown(cause), describeCauses(cause) ?? []].flat().join('\nCaused by: ');
  return {
    disposition: { kind: 'retry', attempts: attempt, detail: delayMs, text },
    error: busError(
      'HANDLER_FAILED',
      `Group "${group}" failed attempt ${attempt} at message ${id} of "${topic.name}", and tries again in ${delayMs} ms: ${describeThrown(cause)}`,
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
