import { backoffMs, detached, sharedError, Wakeup } from '@x/redis-core';
import { chunksOf } from '../chunks';
import type { CacheContext } from '../context';
import type { FailedWrite } from './failed-writes';

type Send = () => Promise<unknown>;

const GAP = { firstMs: 100, maxMs: 5000 };

/** Sends failed invalidations again, until they are confirmed, replaced or expired. */
export class Retries {
  readonly #context: CacheContext;
  /** The next to be tried come first. */
  readonly #queue = new Map<FailedWrite, Send>();
  readonly #wakeup = new Wakeup();
  #loop: Promise<void> | undefined;

  constructor(context: CacheContext) {
    this.#context = context;
  }

  /** A retry that `keepsValue`, as `markStale` does, never replaces the retry of a delete. */
  add(write: FailedWrite, send: Send, keepsValue: boolean): void {
    if (!keepsValue || !this.#queue.has(write)) this.#queue.set(write, send);
    this.#loop ??= detached(() => this.#run());
  }

  /** Has `close` wait for a last attempt. */
  flush(): void {
    this.#wakeup.wake();
    if (this.#loop) void this.#context.lifecycle.track(this.#loop);
  }

  giveUp(): void {
    const [first, ...others] = [...this.#queue.keys()].filter(({ isPending }) => isPending);
    this.#queue.clear();
    if (!first) return;
    const { redis, settings } = this.#context;
    const more = others.length > 0 ? ` and ${others.length} more` : '';
    const message = `Cache "${settings.name}" was closed before Redis confirmed the invalidation of "${first.name}"${more}. Other processes may serve old values until they expire. Repeat it, or clear the cache.`;
    redis.report(sharedError('OUTCOME_UNKNOWN', message, {}));
  }

  async #run(): Promise<void> {
    for (let failures = 1; this.#queue.size > 0; ) {
      if (failures > 0) await this.#wakeup.sleep(backoffMs(failures - 1, GAP));
      const isLast = !this.#context.lifecycle.isOpen;
      const [chunk = []] = chunksOf(this.#queue);
      const done = await Promise.all(chunk.map(([write, send]) => this.#attempt(write, send)));
      failures = done.includes(true) ? 0 : failures + 1;
      if (failures > 0 && isLast) this.giveUp();
    }
    this.#loop = undefined;
  }

  /** True if the write needs no further attempt. */
  async #attempt(write: FailedWrite, send: Send): Promise<boolean> {
    let isDone = !write.isPending;
    if (!isDone && write.setsUnderWay === 0 && !write.attempt) {
      const { failedAt } = write;
      write.attempt = send().then(
        // A write that failed meanwhile is about a newer change than this attempt.
        () => (isDone = write.failedAt === failedAt),
        () => undefined,
      );
      await write.attempt;
      write.attempt = undefined;
    }
    // It goes to the back, so that the keys of one silent Cluster primary cannot hold up the others.
    const latest = this.#queue.get(write);
    this.#queue.delete(write);
    if (latest && !isDone) this.#queue.set(write, latest);
    return isDone;
  }
}
