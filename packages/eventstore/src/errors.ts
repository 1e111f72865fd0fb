import {
  type ErrorFactory,
  type ErrorGuard,
  errorFactory,
  errorGuard,
  type SharedErrorDetails,
} from '@x/redis-core';
import type { Rewind } from './position';

/** The properties that an error has, for each code. */
export interface ErrorDetails extends SharedErrorDetails {
  /** `expectedVersion` was 0, and the aggregate has events. */
  AGGREGATE_EXISTS: { aggregateId: string; expected: 0; actual: number };
  /** The aggregate is not at `expectedVersion`. */
  VERSION_CONFLICT: { aggregateId: string; expected: number; actual: number };
  /** `expectedVersion` was `'exists'`, and the aggregate has no events. */
  AGGREGATE_NOT_FOUND: { aggregateId: string };
  AGGREGATE_ERASED: { aggregateId: string };
  /** The `requestId` was used for other events of this aggregate. Nothing was written. */
  REQUEST_MISMATCH: { aggregateId: string; requestId: string };
  /** `erase` would have lost events or left a copy, and removed nothing. It names subscriptions. */
  ERASE_BLOCKED: { aggregateId: string; behind: string[]; withoutOnErase: string[] };
  /** The log has lost events that were handled, so the partition is stopped. Goes to `onError`. */
  LOG_REWOUND: Rewind & { subscription: string };
  /** A subscription's handler failed, and is tried again. Goes to `onError`, with the `cause`. */
  HANDLER_FAILED: {
    subscription: string;
    partition: number;
    offset: number;
    /** Absent for a batch of several events, of which `offset` is the first. */
    aggregateId?: string | undefined;
    version?: number | undefined;
    /** Also absent for an erasure, and for an event that does not decode. */
    type?: string | undefined;
  };
  /** A handler ran for longer than `handlerTimeoutMs`. It is the reason of its signal. */
  HANDLER_TIMEOUT: { subscription: string; partition: number; offset: number; timeoutMs: number };
  /** This process no longer owns the partition. It is the reason of a handler's signal. */
  LEASE_LOST: { subscription: string; partition: number };
  /** A cursor or a resume token is malformed, or is for another count of partitions. */
  INVALID_CURSOR: { argument: string };
  /** The log no longer has the entry that a cursor or a resume token names. */
  CURSOR_LOST: { partition: number; offset: number };
  /** `waitFor` gave up. The event is stored, and is still to be handled. */
  WAIT_TIMEOUT: { subscription: string; timeoutMs: number };
  /** No process has subscribed under this name, or it was deleted. */
  SUBSCRIPTION_NOT_FOUND: { subscription: string };
  /** `delete` found a process that runs or resets the subscription. */
  SUBSCRIPTION_IN_USE: { subscription: string };
  /** The partition is not held up by the entry that `skip` was given. */
  SKIP_REFUSED: { subscription: string; partition: number; offset: number };
  /** An import found another event at `version`, or lacks the events before it. */
  HISTORY_CONFLICT: { aggregateId: string; version: number };
  /** The call needs archived events, and the store was created with no `archive`. */
  ARCHIVE_REQUIRED: object;
  /** The archive is another history's, or lacks what Redis has handed over. Nothing was changed. */
  ARCHIVE_MISMATCH: { partition: number; offset: number };
}

declare global {
  interface XRedisErrorDetails {
    eventstore: ErrorDetails;
  }
}

/** Tells whether a value is an x-redis error, and narrows it to the details of `code`. */
export const isXRedisError: ErrorGuard<ErrorDetails> = errorGuard();

export const storeError: ErrorFactory<ErrorDetails> = errorFactory();

export function aggregateErased(aggregateId: string): Error {
  const message = `Aggregate "${aggregateId}" was erased, and its id cannot be used again.`;
  return storeError('AGGREGATE_ERASED', message, { aggregateId });
}

export function conflict(aggregateId: string, expected: number | string, actual: number): Error {
  if (typeof expected === 'string') {
    const message = `Aggregate "${aggregateId}" has no events. Create it with expectedVersion 0.`;
    return storeError('AGGREGATE_NOT_FOUND', message, { aggregateId });
  }
  if (expected === 0) {
    const message = `Aggregate "${aggregateId}" exists already, at version ${actual}. Load it, or choose another id.`;
    return storeError('AGGREGATE_EXISTS', message, { aggregateId, expected, actual });
  }
  const found = actual === expected ? 'has another event at' : `is at version ${actual}, not`;
  const message = `Aggregate "${aggregateId}" ${found} ${expected}. Load it again, and decide anew.`;
  return storeError('VERSION_CONFLICT', message, { aggregateId, expected, actual });
}

export function logRewound(subscription: string, rewind: Rewind): Error {
  const message = `Subscription "${subscription}" has handled partition ${rewind.partition} up to offset ${rewind.lostOffset}, and the log no longer has that entry: Redis was restored or lost writes, or the log was imported. It stays stopped there until you reset it, or give it an onRewind.`;
  return storeError('LOG_REWOUND', message, { subscription, ...rewind });
}

export function missingData(key: string, what: string): Error {
  const message = `"${key}" lacks ${what}. Unless a failover has just rolled it back, it was evicted or changed by hand: restore it from a backup.`;
  return storeError('CORRUPT_DATA', message, { key });
}
