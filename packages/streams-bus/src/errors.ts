import {
  type ErrorFactory,
  type ErrorGuard,
  errorFactory,
  errorGuard,
  type LeaseLoss,
  type SharedErrorDetails,
  type XRedisError,
} from '@x/redis-core';

interface OfGroup {
  topic: string;
  group: string;
}

/** The properties that an error has, for each code. `id` is the message's. */
export interface ErrorDetails extends SharedErrorDetails {
  /** A live consumer of the group differs in whether it has `ordered: false`. */
  ORDER_MISMATCH: OfGroup;
  /** An attempt failed, and there will be another. `cause` is the handler's error. */
  HANDLER_FAILED: OfGroup & { id: string; attempt: number };
  /** The message has moved to the group's dead letters. `cause` says why. */
  DEAD_LETTERED: OfGroup & { id: string; attempts: number };
  /** The handler ran for longer than `handlerTimeoutMs`. */
  HANDLER_TIMEOUT: OfGroup & { id: string; timeoutMs: number };
  /** The message was cancelled while its handler ran. */
  CANCELLED: OfGroup & { id: string };
  /** The consumer's lease on a partition has ended, so others may get its messages. */
  LEASE_LOST: OfGroup & { partition: number };
  /** Someone deleted an entry that the group had not acknowledged. `entry` is its stream id. */
  ENTRY_DELETED: OfGroup & { partition: number; entry: string };
  /** A batch's handler threw, and gets the batch again in halves. `cause` is its error. */
  BATCH_FAILED: OfGroup & { size: number };
  /** The request was cancelled or became a dead letter, its result cannot be encoded, or its `requestId` is taken. */
  REQUEST_FAILED: OfGroup & { id: string };
  /** The `requestId` and `key` are those of request `id`, which has another payload. */
  REQUEST_MISMATCH: OfGroup & { id: string };
  /** Redis had lost `count` schedules that this bus declared, and has them again. */
  SCHEDULES_LOST: { topic: string; count: number };
  /** No consumer has ever joined the group, or it was deleted. */
  GROUP_NOT_FOUND: OfGroup;
  /** `consumer` is alive, so the group cannot be deleted, or still busy, so it was not moved. */
  GROUP_IN_USE: OfGroup & { consumer: string };
}

declare global {
  interface XRedisErrorDetails {
    'streams-bus': ErrorDetails;
  }
}

/** Tells whether a value is an x-redis error, and narrows it to the details of `code`. */
export const isXRedisError: ErrorGuard<ErrorDetails> = errorGuard();

export const busError: ErrorFactory<ErrorDetails> = errorFactory();

export function leaseLost(
  details: ErrorDetails['LEASE_LOST'],
  loss: LeaseLoss,
  leaseMs: number,
): XRedisError {
  const { topic, group, partition } = details;
  const cause =
    loss === 'revoked'
      ? 'Redis no longer has the lease, or the group'
      : `No renewal was confirmed within ${leaseMs} ms (leaseMs)`;
  const message = `A consumer of group "${group}" lost its lease on partition ${partition} of "${topic}", and joins again. ${cause}.`;
  return busError('LEASE_LOST', message, details);
}

export function messageLost(details: ErrorDetails['LEASE_LOST'], id: string): XRedisError {
  const message = `Message ${id} of "${details.topic}" is no longer with this consumer of group "${details.group}". It was made a dead letter, or a failover undid its delivery.`;
  return busError('LEASE_LOST', message, details);
}

export function entryDeleted(details: ErrorDetails['ENTRY_DELETED'], stream: string): XRedisError {
  const message = `Entry ${details.entry} of "${stream}" was deleted before group "${details.group}" had handled it, and is skipped. Trim only with the topic's retention.`;
  return busError('ENTRY_DELETED', message, details);
}

export function cancelled(details: ErrorDetails['CANCELLED']): XRedisError {
  const message = `Message ${details.id} of "${details.topic}" was cancelled for group "${details.group}".`;
  return busError('CANCELLED', message, details);
}

export function groupNotFound(details: OfGroup): XRedisError {
  const message = `Topic "${details.topic}" has no group "${details.group}". Check the name, or subscribe first.`;
  return busError('GROUP_NOT_FOUND', message, details);
}

export function requestFailed(details: ErrorDetails['REQUEST_FAILED'], why: string): XRedisError {
  const { topic, group, id } = details;
  return busError(
    'REQUEST_FAILED',
    `Request ${id} to group "${group}" of "${topic}" ${why}`,
    details,
  );
}
