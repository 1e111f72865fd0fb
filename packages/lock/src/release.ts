import { setTimeout as sleep } from 'node:timers/promises';
import { lateAnswerOf, promiseOf } from '@x/redis-core';
import type { LockContext } from './context';
import { isXRedisError } from './errors';
import type { Ticket } from './spec';

const RETRY_GAP_MS = 250;
/** A request whose connection was cut can still be in the network, and arrive after its release. */
const LATE_REQUEST_MS = 1000;

/** `keepUntil` is the monotonic time until which `minHoldMs` keeps the lock, or 0. */
export interface Release {
  readonly ticket: Ticket;
  readonly keepUntil: number;
  /** How long the lock could still last in Redis, and so how long to keep trying. */
  readonly ttlMs: number;
}

/** If Redis is unreachable it answers true, and keeps trying in the background. */
export function releaseOrRetry(
  context: LockContext,
  release: Release,
  answer: (wasFreed: boolean) => void,
): void {
  release.ticket.release(keepMsOf(release), {
    resolve: answer,
    reject(error) {
      if (isXRedisError(error, 'CORRUPT_DATA')) return answer(false);
      context.report(error);
      void retry(context, release, performance.now() + release.ttlMs);
      answer(true);
    },
  });
}

/** Frees a lock that a failed request may have been granted. It reports nothing. */
export async function releaseInBackground(
  context: LockContext,
  release: Release,
  failure: unknown,
): Promise<void> {
  const until = performance.now() + release.ttlMs;
  await context.lifecycle.track(releaseOnce(release)).catch(() => retry(context, release, until));
  // A request in a silent socket can arrive at any time, long after a release on another connection.
  if (!(await lateAnswerOf(failure))) await sleep(LATE_REQUEST_MS, undefined, { ref: false });
  await retry(context, release, performance.now() + release.ttlMs);
}

async function retry({ lifecycle }: LockContext, release: Release, until: number): Promise<void> {
  while (lifecycle.isOpen && performance.now() < until) {
    try {
      return void (await lifecycle.track(releaseOnce(release)));
    } catch {
      await sleep(RETRY_GAP_MS, undefined, { ref: false });
    }
  }
}

function releaseOnce(release: Release): Promise<boolean> {
  return promiseOf((receiver) => release.ticket.release(keepMsOf(release), receiver));
}

function keepMsOf({ keepUntil }: Release): number {
  return keepUntil && Math.max(Math.ceil(keepUntil - performance.now()), 0);
}
