import { checkFunction, checkKnownOptions } from '@x/redis-core';
import type { LockContext } from '../context';
import { type LockLost, lockError } from '../errors';
import { checkSettings, type LockSettings, NESTED_LOCK_OPTIONS } from '../settings';
import type { NestedLockOptions } from '../types';

/** One lock or several. */
interface Acquired {
  finish(isUnused: boolean): Promise<boolean>;
  lossReason(): LockLost;
}

/** The body of every `withLock`: waits for the lock, runs `work`, releases, and reports a loss. */
export async function runLocked<Lock, T>(
  { lifecycle }: LockContext,
  acquiring: Promise<Acquired | undefined>,
  work: (lock: Lock) => T,
): Promise<Awaited<T>> {
  const lock = (await acquiring) as Acquired;
  lifecycle.enter();
  let result: Awaited<T>;
  let wasHeld: boolean;
  try {
    result = await work(lock as Lock);
  } finally {
    wasHeld = await lock.finish(false);
    lifecycle.leave();
  }
  if (wasHeld) return result;
  const cause = lock.lossReason();
  const message = `${cause.message} The callback finished, but another holder may have run beside it.`;
  throw lockError('LOCK_LOST', message, { lock: cause.lock, result, cause });
}

/** `lock.withLock`. `nest` asks the outer lock, or each of several, for a turn. */
export async function runNested<Lock, T>(
  { context }: { readonly context: LockContext },
  work: (lock: Lock) => T,
  options: NestedLockOptions = {},
  nest: (settings: LockSettings, deadline: number) => Promise<Acquired | undefined>,
): Promise<Awaited<T>> {
  checkFunction('work', work);
  checkKnownOptions('lock.withLock', options, NESTED_LOCK_OPTIONS);
  const settings = checkSettings(options, { ...context.defaults, minHoldMs: 0 });
  return await runLocked(context, nest(settings, performance.now() + settings.waitMs), work);
}
