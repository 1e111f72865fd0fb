import { setTimeout as sleep } from 'node:timers/promises';
import { type Backoff, backoffMs, detached, messageOf, type Redis, Wakeup } from '@x/redis-core';
import { isXRedisError } from '../errors';
import type { PartitionKeys } from '../keys';
import type { Checkpoints } from '../store/checkpoints';
import { type Checkpoint, type Cursor, cursorLost } from '../store/cursor';
import type { Delay } from '../store/scripts';

/** Covers a lost message, a new owner that has not heard of the wait, and an owner that never tells. */
const POLL: Backoff = { firstMs: 20, maxMs: 500 };
/** One command then holds the server for a few milliseconds. */
const CURSORS_PER_LOOK = 2000;
/** Each question costs the owner a commit. So the more are waiting, the more seldom we ask. */
const GAP = { waitersPerMs: 16, maxMs: 50 };
const NO_ANCHOR: Checkpoint = { offset: 0, mark: '' };

const DELAYS: Record<Delay, string> = {
  absent: 'No process has subscribed under that name.',
  resetting: 'It is being reset.',
  uncleared: 'The clear of its last reset did not succeed: reset it again.',
  rewound: 'The log has lost events that it had handled: see status().',
  paused: 'It is paused.',
  unowned: 'No process owns the partition.',
  failing: 'A handler is failing: see status().',
  behind: 'It is behind, or a handler hangs.',
};

export interface Waiter extends Cursor {
  isDone: boolean;
  resolve(): void;
  reject(reason: unknown): void;
}

interface Hooks {
  /** There is something to wait for, so messages are worth having. */
  onPending(): void;
  /** The last waiter has left, and the watch has ended. */
  onEmpty(): void;
}

/** Follows one checkpoint for any number of waiters, with one command in flight. */
export class CheckpointWatch {
  /** Why the checkpoint is no further. */
  why = 'Redis has not answered.';
  readonly #redis: Redis;
  readonly #checkpoints: Checkpoints;
  readonly #keys: PartitionKeys;
  readonly #hooks: Hooks;
  readonly #wakeup = new Wakeup({ keepsProcessAlive: true });
  /** Those whose cursors are still to be found in the log. Both lists may keep some that are done. */
  #unchecked: Waiter[] = [];
  /** The others, by offset. */
  #checked: Waiter[] = [];
  #anchor = NO_ANCHOR;
  #waiting = 0;

  constructor(redis: Redis, checkpoints: Checkpoints, keys: PartitionKeys, hooks: Hooks) {
    this.#redis = redis;
    this.#checkpoints = checkpoints;
    this.#keys = keys;
    this.#hooks = hooks;
    detached(() => queueMicrotask(() => void this.#run()));
  }

  add(waiter: Waiter): void {
    this.#waiting++;
    this.#unchecked.push(waiter);
    // One that is behind an event which is not handled yet has no reason to ask.
    if (waiter.offset < this.#lowest) this.#wakeup.wake();
  }

  onProgress(handled: number): void {
    if (handled >= this.#lowest || this.#checked.length === 0) this.#wakeup.wake();
  }

  fail(waiter: Waiter, reason: unknown): void {
    if (this.#finish(waiter)) waiter.reject(reason);
  }

  failAll(reason: unknown): void {
    for (const waiter of this.#checked.concat(this.#unchecked)) this.fail(waiter, reason);
  }

  get #lowest(): number {
    return this.#checked[0]?.offset ?? Infinity;
  }

  /** False if it was done already. */
  #finish(waiter: Waiter): boolean {
    if (waiter.isDone) return false;
    waiter.isDone = true;
    if (--this.#waiting === 0) {
      this.#hooks.onEmpty();
      this.#wakeup.wake();
    }
    return true;
  }

  async #run(): Promise<void> {
    for (let attempt = 0; this.#waiting > 0; ) {
      this.#wakeup.reset();
      const before = this.#lowest;
      const mustLookAgain = await this.#look().catch((error: unknown) => {
        if (isXRedisError(error, 'UNAVAILABLE') && this.#redis.isClientOpen)
          this.why = messageOf(error);
        else this.failAll(error);
      });
      if (mustLookAgain || this.#waiting === 0) continue;
      this.#hooks.onPending();
      if (this.#lowest !== before) attempt = 0;
      const gapMs = Math.min(this.#waiting / GAP.waitersPerMs, GAP.maxMs);
      if (gapMs >= 1) await sleep(gapMs);
      await this.#wakeup.sleep(backoffMs(attempt++, POLL));
    }
  }

  /** True if there is more to ask at once. */
  async #look(): Promise<boolean> {
    if (this.#checked.length + this.#unchecked.length > 2 * this.#waiting) {
      this.#checked = this.#checked.filter(({ isDone }) => !isDone);
      this.#unchecked = this.#unchecked.filter(({ isDone }) => !isDone);
    }
    const some = this.#unchecked.slice(0, CURSORS_PER_LOOK);
    const wanted = Math.min(this.#lowest, ...some.map(({ offset }) => offset));
    const reply = await this.#checkpoints.progress(this.#keys, this.#anchor, some, wanted);
    if (reply[0] === 'ANCHOR_LOST') {
      this.#unchecked = this.#checked.splice(0).concat(this.#unchecked);
      this.#anchor = NO_ANCHOR;
      return true;
    }
    const [, handled, why, lost, offset, mark] = reply;
    this.#anchor = { offset, mark };
    this.why = DELAYS[why];
    for (const waiter of lost.map((index) => some[index] as Waiter)) {
      this.fail(waiter, cursorLost(waiter, 'Repeat the request with its requestId.'));
    }
    for (const waiter of this.#unchecked.splice(0, some.length)) {
      if (!waiter.isDone) this.#checked.splice(this.#countUpTo(waiter.offset), 0, waiter);
    }
    for (const waiter of this.#checked.splice(0, this.#countUpTo(handled))) {
      if (this.#finish(waiter)) waiter.resolve();
    }
    const hasNextToAsk = this.#checked.length > 0 && this.#lowest > wanted;
    // One may have come during the command, and be handled already.
    if (this.#unchecked.some((each) => each.offset < this.#lowest)) this.#wakeup.wake();
    return hasNextToAsk || some.length === CURSORS_PER_LOOK;
  }

  #countUpTo(offset: number): number {
    let [low, high] = [0, this.#checked.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.#checked[middle] as Waiter).offset <= offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
