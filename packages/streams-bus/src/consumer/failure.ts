import { inspect } from 'node:util';
import { checkDuration, isError, messageOf } from '@x/redis-core';
import { busError } from '../errors';
import type { Verdict } from '../store/consumer-store';
import type { Consumer, Delivery } from './delivery';
import { defaultBackoffMs } from './terms';

/** A verdict, and what `onError` hears once it stands. */
export interface Conclusion {
  readonly verdict: Verdict;
  readonly news?: Error;
}

const MAX_ERROR_LENGTH = 4096;

/** A retry or a dead letter. An attempt that was `cutOff` from Redis was not the message's fault. */
export function afterFailure(
  consumer: Consumer,
  delivery: Delivery,
  cause: unknown,
  cutOff: boolean,
): Conclusion {
  const { terms } = consumer;
  const attempt = delivery.attempts + 1;
  const mayRetry = cutOff
    ? attempt <= terms.maxAttempts
    : attempt < terms.maxAttempts && ask(consumer, 'retry', () => terms.retry(cause), true);
  return mayRetry
    ? retryLater(consumer, delivery, cause)
    : deadLetter(consumer, delivery, attempt, cause);
}

export function retryLater(consumer: Consumer, delivery: Delivery, cause: unknown): Conclusion {
  const { topic, group, terms } = consumer;
  const attempt = delivery.attempts + 1;
  const delayMs = ask(
    consumer,
    'backoffMs',
    () => terms.backoffMs(attempt),
    defaultBackoffMs(attempt),
    (ms) => checkDuration('backoffMs()', ms),
  );
  const { id } = delivery.entry;
  return {
    verdict: { kind: 'wait', attempts: attempt, detail: delayMs },
    news: busError(
      'HANDLER_FAILED',
      `Group "${group}" failed attempt ${attempt} at message ${id} of "${topic.name}", and tries again in ${delayMs} ms: ${describe(cause)}`,
      { topic: topic.name, group, id, attempt, cause },
    ),
  };
}

export function deadLetter(
  { topic, group }: Consumer,
  { entry: { id, bytes } }: Delivery,
  attempts: number,
  cause: unknown,
): Conclusion {
  const detail = describe(cause);
  return {
    verdict: { kind: 'dead', attempts, detail, bytes: bytes + detail.length },
    news: busError(
      'DEAD_LETTERED',
      `Message ${id} of "${topic.name}" is now a dead letter of group "${group}", to replay or remove: ${detail}`,
      { topic: topic.name, group, id, attempts, cause },
    ),
  };
}

/** A handler can throw anything. */
export function describe(thrown: unknown): string {
  const isText = isError(thrown) || typeof thrown === 'string';
  return (isText ? String(messageOf(thrown)) : inspect(thrown)).slice(0, MAX_ERROR_LENGTH);
}

/** A mistake in the caller's policy must not cost the message. */
function ask<T>(
  { topic }: Consumer,
  option: string,
  policy: () => T,
  fallback: T,
  check = (answer: T): T => answer,
): T {
  try {
    const answer = policy();
    return topic.bus.port.mistakes.checkSynchronous(option, answer) ? check(answer) : fallback;
  } catch (error) {
    topic.bus.port.report(error);
    return fallback;
  }
}
