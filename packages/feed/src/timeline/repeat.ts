import { detached } from '@x/redis-core';

const timers = new FinalizationRegistry<NodeJS.Timeout>((timer) => clearInterval(timer));

/**
 * Calls `work` every `ms`, until the result is called or `owner` is dropped. It keeps neither that
 * nor the process alive.
 */
export function repeatWhileAlive<Owner extends object>(
  owner: Owner,
  ms: number,
  work: (owner: Owner) => void,
): () => void {
  const ref = new WeakRef(owner);
  const tick = (): void => {
    const alive = ref.deref();
    if (alive) work(alive);
  };
  const timer = detached(() => setInterval(tick, ms).unref());
  timers.register(owner, timer);
  return () => clearInterval(timer);
}
