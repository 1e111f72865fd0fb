import { createLockContext } from '@x/redis-core';
import { lockError } from '../errors';
import type { Gate } from '../gates/gate';
import type { Handle } from './handle';

/** A running `withLock` callback. */
interface Frame {
  /** The same for instances whose equal keys are the same lock. */
  readonly scope: object;
  readonly handles: readonly Handle[];
  readonly outer: Frame | undefined;
}

// Costs nothing until the first `run`, and one serves every instance.
const frames = createLockContext<Frame>();

export function runInside<T>(scope: object, handles: readonly Handle[], work: () => T): T {
  let outer = frames.getStore();
  // A job that schedules its next run from inside the lock would otherwise build an endless chain.
  while (outer?.handles.every((handle) => handle.isReleased)) outer = outer.outer;
  return frames.run({ scope, handles, outer }, work);
}

/** The innermost holding of this lock that the caller runs under. Throws on an upgrade. */
export function enclosingHandle(
  scope: object | undefined,
  gate: Gate,
  outermost?: Handle,
): Handle | undefined {
  if (gate.nesting === 'none' && !outermost) return undefined;
  for (let frame = frames.getStore(); frame; frame = frame.outer) {
    if (!outermost && frame.scope !== scope) continue;
    const handle = frame.handles.find(
      (each) =>
        (outermost ? each.outermost === outermost : each.gate.id === gate.id) && !each.isReleased,
    );
    if (!outermost && handle?.gate.nesting === 'shared' && gate.nesting === 'exclusive')
      throw upgrade(gate);
    if (handle) return handle;
  }
  return undefined;
}

function upgrade({ name }: Gate): Error {
  return lockError(
    'LOCK_UPGRADE',
    `The write side of "${name}" would wait for ever for the read side around this call. Leave the read side first, or take the write side from the start.`,
    { lock: name },
  );
}
