import { createLockContext } from '@x/redis-core';

interface Releasable {
  readonly isReleased: boolean;
}

/** A running `withLock` callback. */
interface Frame {
  readonly handles: readonly Releasable[];
  readonly outer: Frame | undefined;
}

// Costs nothing until the first `run`, and one serves every instance.
const frames = createLockContext<Frame>();

export function runInside<T>(handles: readonly Releasable[], work: () => T): T {
  let outer = frames.getStore();
  // A job that schedules its next run from inside the lock would otherwise build an endless chain.
  while (outer?.handles.every((handle) => handle.isReleased)) outer = outer.outer;
  return frames.run({ handles, outer }, work);
}

/** The innermost matching handle that the running code is inside, and that is not released yet. */
export function findEnclosing<Handle extends Releasable>(
  matches: (handle: Handle) => boolean,
): Handle | undefined {
  for (let frame = frames.getStore(); frame; frame = frame.outer) {
    const found = (frame.handles as Handle[]).find((each) => !each.isReleased && matches(each));
    if (found) return found;
  }
  return undefined;
}
