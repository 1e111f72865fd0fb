import {
  backoffMs,
  checkTime,
  detached,
  type Lifecycle,
  messageOf,
  type Redis,
  Wakeup,
} from '@x/redis-core';
import { busError } from '../errors';
import { scheduleKeys } from '../keys';
import {
  type Firing,
  fire,
  type Promotion,
  promote,
  putSchedule,
  removeSchedule,
  type StoredSchedule,
} from '../store/delays';
import type { Partition } from '../store/partition';
import type { ScheduleRow } from '../store/scripts';
import { type Budget, Declarations } from './declarations';
import { firingOf, Timing } from './timing';
import { inTurn } from './turns';

interface Watch {
  readonly wakeup: Wakeup;
  /** On the monotonic clock. Infinity if nothing is known to wait. */
  promoteAt: number;
}

/** Messages that fall due within this time share a script. */
const MIN_SLEEP_MS = 5;
/** The server's clock may jump, and the server may lose a schedule. */
const MAX_SLEEP_MS = 2000;
const MAX_DECLARED_BYTES: number = 32 * 2 ** 20;
const AFTER_FAILURE = { firstMs: 100, maxMs: 5000 } as const;
const UNREADABLE_PAUSE_MS = 10_000;

/**
 * Moves delayed messages and the ticks of schedules into their streams when they are due. Every bus
 * that has heard of some does so, and the scripts see to it that each goes in once.
 */
export class Promoter {
  readonly #redis: Redis;
  readonly #lifecycle: Lifecycle;
  /** By stream, for as long as something waits there. */
  readonly #watches = new Map<string, Watch>();
  /** By stream. */
  readonly #declared = new Map<string, Declarations>();
  readonly #budget: Budget = { bytes: MAX_DECLARED_BYTES };

  constructor(redis: Redis, lifecycle: Lifecycle) {
    this.#redis = redis;
    this.#lifecycle = lifecycle;
  }

  /** Takes what a script said of the partition's next promotion. */
  expect(partition: Partition, inMs: number | null): void {
    if (inMs === null) return;
    const promoteAt = performance.now() + Math.min(inMs, MAX_SLEEP_MS);
    const watch = this.#watches.get(partition.stream);
    if (!watch) {
      const created = { wakeup: new Wakeup(), promoteAt };
      this.#watches.set(partition.stream, created);
      void detached(() => this.#run(partition, created));
    } else if (promoteAt < watch.promoteAt) {
      watch.promoteAt = promoteAt;
      watch.wakeup.wake();
    }
  }

  async declare(partition: Partition, schedule: StoredSchedule): Promise<void> {
    const { promoteInMs, now, history } = await putSchedule(partition, schedule);
    const declared =
      this.#declared.get(partition.stream) ??
      new Declarations(partition, this.#budget, history, now);
    this.#declared.set(partition.stream, declared);
    declared.add(schedule, history);
    this.expect(partition, promoteInMs);
  }

  async undeclare(partition: Partition, name: string): Promise<boolean> {
    const forget = (): void => this.#declared.get(partition.stream)?.delete(name);
    // First, so that no restoring can bring it back, and again for a `schedule` that was under way.
    forget();
    return removeSchedule(partition, name).finally(forget);
  }

  /** For a bus that has begun to close. */
  stop(): void {
    for (const { wakeup } of this.#watches.values()) wakeup.wake();
  }

  /** Never rejects. */
  async #run(partition: Partition, watch: Watch): Promise<void> {
    let failures = 0;
    while (watch.promoteAt !== Infinity && this.#lifecycle.isOpen && this.#redis.isClientOpen) {
      const leftMs = watch.promoteAt - performance.now();
      if (leftMs > 0) {
        await watch.wakeup.sleep(leftMs);
        continue;
      }
      watch.promoteAt = Infinity;
      try {
        const inMs = await this.#lifecycle.track(this.#promote(partition));
        failures = 0;
        this.expect(partition, inMs && Math.max(inMs, MIN_SLEEP_MS));
      } catch (error) {
        this.#redis.report(error);
        this.expect(partition, backoffMs(failures++, AFTER_FAILURE));
      }
    }
    this.#watches.delete(partition.stream);
  }

  /** Gives the time until there is more to do. */
  async #promote(partition: Partition): Promise<number | null> {
    const declared = this.#declared.get(partition.stream);
    const before = declared?.history;
    const promotion = await promote(partition);
    const firings: Firing[] = [];
    for (const row of promotion.dueSchedules)
      firings.push(await inTurn(() => this.#firingOf(partition, row, promotion)));
    if (firings.length > 0) await fire(partition, promotion, firings);
    if (before && (await declared.check(before, promotion))) return 0;
    if (declared?.size === 0) this.#declared.delete(partition.stream);
    // Even with no schedule left, it has yet to learn which of its own were removed.
    return promotion.promoteInMs ?? (declared?.size ? MAX_SLEEP_MS : null);
  }

  /** A schedule that this process cannot read is put off, so that it holds up no other. */
  #firingOf(
    { keys, topic }: Partition,
    [name, timing, after]: ScheduleRow,
    { now, since }: Promotion,
  ): Firing {
    try {
      return firingOf(
        Timing.parse(timing ?? ''),
        checkTime('after', Number(after ?? NaN)),
        now,
        since,
      );
    } catch (cause) {
      const message = `Schedule "${name}" of "${topic}" cannot be read, and does not fire. Declare it again, or unschedule it: ${messageOf(cause)}`;
      this.#redis.report(busError('CORRUPT_DATA', message, { key: scheduleKeys(keys)[0], cause }));
      return { ticks: [], after: Number(after) || now, lookAgainAt: now + UNREADABLE_PAUSE_MS };
    }
  }
}
