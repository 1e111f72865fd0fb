import { checkFunction, checkKnownOptions } from '@x/redis-core';
import type { LockContext } from '../context';
import { type LockLost, lockError } from '../errors';
import { checkSettings, type LockSettings, NESTED_LOCK_OPTIONS } from '../settings';
import type { NestedLockOptions } from '../types';
import { runInside } from './reentrancy';

/** One lock or several. */
interface Acquired {
  readonly handles: readonly { readonly isReleased: boolean }[];
  finish(isUnused: boolean): Promise<boolean>;
  lossReason(): LockLost;
}

/** The body of every `withLock`: waits for the lock, runs `work`, releases, and reports a loss. */
export async function runLocked<Lock, T>(
  { lifecycle }: LockContext,
  { reentrant }: LockSettings,
  acquiring: Promise<Acquired | undefined>,
  work: (lock: Lock) => T,
): Promise<Awaited<T>> {
  const lock = (await acquiring) as Acquired;
  const run = (): T => work(lock as Lock);
  lifecycle.enter();
  let result: Awaited<T>;
  let wasHeld: boolean;
  try {
    result = await (reentrant ? runInside(lock.handles, run) : run());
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
  outer: { readonly context: LockContext; readonly settings: LockSettings },
  work: (lock: Lock) => T,
  options: NestedLockOptions = {},
  nest: (settings: LockSettings, deadline: number) => Promise<Acquired | undefined>,
): Promise<Awaited<T>> {
  checkFunction('work', work);
  checkKnownOptions('lock.withLock', options, NESTED_LOCK_OPTIONS);
  const { context } = outer;
  const { reentrant } = outer.settings;
  const settings = checkSettings(options, { ...context.defaults, minHoldMs: 0, reentrant });
  return await runLocked(
    context,
    settings,
    nest(settings, performance.now() + settings.waitMs),
    work,
  );
}
