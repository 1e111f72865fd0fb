import type { Patrolled, Ruling, Verdict } from '../store/consumer-store';
import type { Alarm } from './alarm';
import { handBack } from './delivery';

export interface Unsent extends Ruling {
  /** Called once Redis has the verdict, with whether the entry was still ours. */
  readonly onSettled: ((stands: boolean) => void) | undefined;
}

/** Each takes four arguments, and some services allow a command 3,999. */
const MAX_VERDICTS_PER_COMMAND = 900;
const MAX_COPIED_BYTES: number = 2 ** 20;

/** The entries of one partition that this process knows it owns, and its verdicts on them. */
export class Ledger {
  readonly #alarm: Alarm;
  readonly #held = new Set<string>();
  readonly #unsent: Unsent[] = [];
  /** Ours according to Redis, but never seen here. With their attempts. */
  readonly #strays = new Map<string, number>();

  /** `alarm` wakes the loop that sends verdicts. */
  constructor(alarm: Alarm) {
    this.#alarm = alarm;
  }

  get heldCount(): number {
    return this.#held.size;
  }

  get unsentCount(): number {
    return this.#unsent.length;
  }

  /** False if it is held already, as after a failover that undid its read. */
  hold(streamId: string): boolean {
    if (this.#held.has(streamId)) return false;
    this.#held.add(streamId);
    if (this.#strays.size > 0) this.#strays.delete(streamId);
    return true;
  }

  record(streamId: string, verdict: Verdict, onSettled?: Unsent['onSettled']): void {
    this.#unsent.push({ streamId, verdict, onSettled });
    this.#alarm.ring();
  }

  /** They stay unsent until `settle`, so a failed exchange loses none. */
  nextBatch(): Unsent[] {
    let count = 0;
    let bytes = 0;
    for (const { verdict } of this.#unsent) {
      if (count === MAX_VERDICTS_PER_COMMAND || bytes >= MAX_COPIED_BYTES) break;
      if (verdict.kind === 'dead') bytes += verdict.bytes;
      count++;
    }
    return this.#unsent.slice(0, count);
  }

  settle(batch: readonly Unsent[], refused: readonly string[]): void {
    this.#unsent.splice(0, batch.length);
    for (const { streamId, verdict, onSettled } of batch) {
      const stands = !refused.includes(streamId);
      if (verdict.kind !== 'begin' || !stands) this.#held.delete(streamId);
      onSettled?.(stands);
    }
  }

  /** Redis will not hear of them, so the entries are left to recovery. */
  abandon(): void {
    const all = [...this.#unsent];
    this.settle(
      all,
      all.map(({ streamId }) => streamId),
    );
  }

  /**
   * Hands back what a lost reply carried. Nobody else would, because our lease is alive.
   * `reading` is the read in flight, whose reply may yet bring some of them.
   */
  audit(owned: Patrolled['owned'], reading: Promise<unknown> | undefined): void {
    if (this.#strays.size > 0) return;
    for (const [streamId, , , attempts] of owned) {
      // A count of 1 is that of the read, which never reached a handler.
      if (!this.#held.has(streamId)) this.#strays.set(streamId, attempts > 1 ? attempts : 0);
    }
    if (this.#strays.size === 0) return;
    void Promise.allSettled([reading]).then(() => {
      for (const [streamId, attempts] of this.#strays) {
        if (this.hold(streamId)) this.record(streamId, handBack({ attempts }));
      }
    });
  }
}
