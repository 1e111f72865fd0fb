import type { Report } from '@x/redis-core';
import { busError } from '../errors';
import { type Promotion, putSchedule, readSchedule, type StoredSchedule } from '../store/delays';
import type { Partition } from '../store/partition';
import type { History } from '../store/scripts';

/** What the buses on one client may still spend on copies of their schedules. */
export interface Budget {
  bytes: number;
}

const CHUNK = 100;
/** Following an edit reads every schedule, and edits can come without pause. */
const MIN_REFRESH_GAP_MS = 1000;

function bytesOf({ name, timing, payload, headers }: StoredSchedule): number {
  return name.length + timing.length + payload.length + headers.length + 200;
}

/** The schedules declared on one partition through one client, to declare again if Redis loses them. */
export class Declarations {
  readonly #budget: Budget;
  readonly #report: Report;
  readonly #byName = new Map<string, StoredSchedule>();
  /** Its edits are those that `#byName` reflects. */
  #history: History;
  /** The server's time when it last had them. */
  #seenAt: number;
  #areLost = false;
  #refreshedAt = -Infinity;

  constructor(budget: Budget, report: Report, history: History, now: number) {
    this.#budget = budget;
    this.#report = report;
    this.#history = history;
    this.#seenAt = now;
  }

  get size(): number {
    return this.#byName.size;
  }

  /** `history` is Redis's answer to the declaration. */
  add(schedule: StoredSchedule, history: History): void {
    this.#set(schedule);
    const [origin, declarations, edits] = this.#history;
    if (history[0] === origin) this.#history = [origin, Math.max(declarations, history[1]), edits];
  }

  delete(name: string): void {
    const known = this.#byName.get(name);
    if (known) this.#budget.bytes += bytesOf(known);
    this.#byName.delete(name);
  }

  clear(): void {
    for (const name of this.#byName.keys()) this.delete(name);
  }

  /** What Redis is known to have had, for a promotion that is about to be sent. */
  get history(): History {
    return this.#history;
  }

  /** Restores what Redis has lost, and follows what others have changed. True if it restored any. */
  async check(
    partition: Partition,
    before: History,
    { history, now }: Promotion,
  ): Promise<boolean> {
    this.#areLost ||= history[0] !== before[0] || history[1] < before[1];
    if (this.#areLost) return this.#restore(partition);
    this.#seenAt = now;
    const mayRefresh = performance.now() - this.#refreshedAt > MIN_REFRESH_GAP_MS;
    if (history[2] === before[2] || !mayRefresh) return false;
    await this.#forEach(async (known) => {
      const found = await readSchedule(partition, known.name);
      if (this.#byName.get(known.name) !== known) return;
      if (found) this.#set(found);
      else this.delete(known.name);
    });
    this.#refreshedAt = performance.now();
    this.#history = [history[0], this.#history[1], history[2]];
    return false;
  }

  async #restore(partition: Partition): Promise<boolean> {
    let count = 0;
    await this.#forEach(async (schedule) => {
      const { history, wasMissing } = await putSchedule(partition, schedule, this.#seenAt);
      // Another process may have restored another version, which a count of -1 has it read.
      this.#history = [history[0], history[1], -1];
      if (wasMissing) count++;
    });
    this.#areLost = false;
    const { topic } = partition;
    const message = `Redis had lost ${count} of the schedules of "${topic}" that this process declared, and has them again. Those of processes that have ended are gone. Check the server's persistence.`;
    if (count > 0) this.#report(busError('SCHEDULES_LOST', message, { topic, count }));
    return count > 0;
  }

  #set(schedule: StoredSchedule): void {
    this.delete(schedule.name);
    if (bytesOf(schedule) > this.#budget.bytes) return;
    this.#budget.bytes -= bytesOf(schedule);
    this.#byName.set(schedule.name, schedule);
  }

  async #forEach(work: (schedule: StoredSchedule) => Promise<void>): Promise<void> {
    const names = [...this.#byName.keys()];
    while (names.length > 0) {
      const chunk = names.splice(-CHUNK).flatMap((name) => this.#byName.get(name) ?? []);
      await Promise.all(chunk.map(work));
    }
  }
}
