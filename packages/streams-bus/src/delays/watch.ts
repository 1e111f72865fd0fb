import { backoffMs, checkTime, detached, type Lifecycle, messageOf, Wakeup } from '@x/redis-core';
import { busError } from '../errors';
import { scheduleKeys } from '../keys';
import { type Firing, fire, type Promotion, promote, type StoredSchedule } from '../store/delays';
import type { Partition } from '../store/partition';
import type { History, ScheduleRow } from '../store/scripts';
import { type Budget, Declarations } from './declarations';
import { firingOf, Timing } from './timing';
import { inTurn } from './turns';

/** A bus that has heard of something that waits in the stream. */
export interface Member {
  readonly partition: Partition;
  readonly lifecycle: Lifecycle;
}

/** Messages that fall due within this time share a script. */
const MIN_SLEEP_MS = 5;
/** The server's clock may jump, and the server may lose a schedule. */
const MAX_SLEEP_MS = 2000;
const AFTER_FAILURE = { firstMs: 100, maxMs: 5000 } as const;
const UNREADABLE_PAUSE_MS = 10_000;

/** Promotes one stream for the buses on one client, until nothing waits there or all have closed. */
export class Watch {
  readonly #budget: Budget;
  readonly #onEnd: () => void;
  readonly #wakeup = new Wakeup();
  /** The open ones, held weakly so that a dropped bus is freed. */
  readonly #members = new Set<WeakRef<Member>>();
  /** A bus that was freed never closes, so the watch goes on for it. */
  #hasFreedMember = false;
  /** Sends the commands. Once closed, it does so only if no other is left to ask. */
  #sender: Member;
  #declared: Declarations | undefined;
  /** On the monotonic clock. Infinity if nothing is known to wait. */
  #promoteAt = Infinity;
  #isRunning = false;

  constructor(sender: Member, budget: Budget, onEnd: () => void) {
    this.#sender = sender;
    this.#budget = budget;
    this.#onEnd = onEnd;
  }

  join(member: Member): void {
    this.#members.add(new WeakRef(member));
  }

  leave(member: Member): void {
    for (const each of this.#members) if (each.deref() === member) this.#members.delete(each);
    this.#wakeup.wake();
    if (!this.#isWanted) this.#end();
  }

  expect(inMs: number | null): void {
    if (inMs === null) return;
    const promoteAt = performance.now() + Math.min(inMs, MAX_SLEEP_MS);
    if (promoteAt < this.#promoteAt) {
      this.#promoteAt = promoteAt;
      this.#wakeup.wake();
    }
    if (!this.#isRunning) void detached(() => this.#run());
  }

  declare(schedule: StoredSchedule, history: History, now: number): void {
    this.#declared ??= new Declarations(this.#budget, (error) => this.#report(error), history, now);
    this.#declared.add(schedule, history);
  }

  undeclare(name: string): void {
    this.#declared?.delete(name);
  }

  get #isWanted(): boolean {
    return this.#members.size > 0 || this.#hasFreedMember;
  }

  #liveMembers(): Member[] {
    return [...this.#members].flatMap((each) => {
      const member = each.deref();
      if (member) return [member];
      this.#members.delete(each);
      this.#hasFreedMember = true;
      return [];
    });
  }

  #report(error: unknown): void {
    const members = new Set([this.#sender, ...this.#liveMembers()]);
    for (const { partition } of members) partition.store.redis.report(error);
  }

  #end(): void {
    this.#declared?.clear();
    this.#onEnd();
  }

  /** Never rejects. */
  async #run(): Promise<void> {
    this.#isRunning = true;
    let failures = 0;
    const { redis } = this.#sender.partition.store;
    while (this.#promoteAt !== Infinity && this.#isWanted && redis.isClientOpen) {
      const leftMs = this.#promoteAt - performance.now();
      if (leftMs > 0) {
        await this.#wakeup.sleep(leftMs);
        continue;
      }
      this.#promoteAt = Infinity;
      this.#sender = this.#liveMembers()[0] ?? this.#sender;
      try {
        const inMs = await this.#sender.lifecycle.track(this.#promote(this.#sender.partition));
        failures = 0;
        this.expect(inMs && Math.max(inMs, MIN_SLEEP_MS));
      } catch (error) {
        this.#report(error);
        this.expect(backoffMs(failures++, AFTER_FAILURE));
      }
    }
    this.#isRunning = false;
    // A client that has closed may be opened again, and the copies of schedules still serve then.
    if (!this.#isWanted || !this.#declared) this.#end();
  }

  /** Gives the time until there is more to do. */
  async #promote(partition: Partition): Promise<number | null> {
    const declared = this.#declared;
    const before = declared?.history;
    const promotion = await promote(partition);
    const firings: Firing[] = [];
    for (const row of promotion.dueSchedules)
      firings.push(await inTurn(() => this.#firingOf(partition, row, promotion)));
    if (firings.length > 0) await fire(partition, promotion, firings);
    if (before && (await declared.check(partition, before, promotion))) return 0;
    if (declared?.size === 0) this.#declared = undefined;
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
      this.#report(busError('CORRUPT_DATA', message, { key: scheduleKeys(keys)[0], cause }));
      return { ticks: [], after: Number(after) || now, lookAgainAt: now + UNREADABLE_PAUSE_MS };
    }
  }
}
