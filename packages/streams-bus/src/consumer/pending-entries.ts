import { MAX_ARGUMENTS, type Wakeup } from '@x/redis-core';
import { ACK, type Disposition, requeue, type Settlement } from '../store/consumer';
import type { PendingRow } from '../store/scripts';

export interface Unsent extends Settlement {
  /** Called once Redis has answered. It refuses if the entry is no longer this consumer's. */
  readonly onSettled: ((wasApplied: boolean) => void) | undefined;
}

const MAX_SETTLEMENTS = 900;
/** From the first that is no plain acknowledgement on, each may take six arguments and a key. */
const MAX_DETAILED: number = Math.floor(MAX_ARGUMENTS / 7);
/** A command carries replies, and its script copies an entry to make it a dead letter. */
const MAX_BYTES: number = 2 ** 20;

/** The entries of one partition that this process knows it owns, and what Redis has yet to hear of them. */
export class PendingEntries {
  readonly #sender: Wakeup;
  readonly #held = new Set<string>();
  readonly #unsent: Unsent[] = [];
  /** The attempts of entries that Redis gave to this consumer, in a reply that has not arrived. */
  readonly #missed = new Map<string, number>();

  /** `sender` wakes the loop that sends the settlements. */
  constructor(sender: Wakeup) {
    this.#sender = sender;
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
    if (this.#missed.size > 0) this.#missed.delete(streamId);
    return true;
  }

  record(streamId: string, disposition: Disposition, onSettled?: Unsent['onSettled']): void {
    this.#unsent.push({ streamId, disposition, onSettled });
    this.#sender.wake();
  }

  /** The batch stays unsent until `markSettled`, so a failed command loses nothing. */
  nextBatch(): Unsent[] {
    let count = 0;
    let detailed = 0;
    let bytes = 0;
    for (const { disposition } of this.#unsent) {
      if (count === MAX_SETTLEMENTS || detailed === MAX_DETAILED || bytes >= MAX_BYTES) break;
      count++;
      if (disposition === ACK && detailed === 0) continue;
      detailed++;
      if ('reply' in disposition) bytes += disposition.reply?.value.length ?? 0;
      if (disposition.kind === 'dead') {
        bytes += disposition.bytes + disposition.error.length + disposition.failure.length;
      }
    }
    return this.#unsent.slice(0, count);
  }

  markSettled(batch: readonly Unsent[], refused: readonly string[]): void {
    this.#unsent.splice(0, batch.length);
    for (const { streamId, disposition, onSettled } of batch) {
      const wasApplied = !refused.includes(streamId);
      if (disposition.kind !== 'begin' || !wasApplied) this.#held.delete(streamId);
      onSettled?.(wasApplied);
    }
  }

  /** Gives up on telling Redis. Other consumers recover the entries once the lease has ended. */
  abandon(): void {
    const streamIds = this.#unsent.map(({ streamId }) => streamId);
    this.markSettled([...this.#unsent], streamIds);
  }

  /**
   * Requeues the entries of replies that were lost. No other consumer would, since this one's lease
   * holds. It waits for `readInFlight`, whose reply may yet bring some of them.
   */
  requeueMissed(owned: readonly PendingRow[], readInFlight: Promise<unknown> | undefined): void {
    if (this.#missed.size > 0) return;
    for (const [streamId, attempts] of owned) {
      // A count of 1 is that of the read, which never reached a handler.
      if (!this.#held.has(streamId)) this.#missed.set(streamId, attempts > 1 ? attempts : 0);
    }
    if (this.#missed.size === 0) return;
    void Promise.allSettled([readInFlight]).then(() => {
      for (const [streamId, attempts] of this.#missed) {
        if (this.hold(streamId)) this.record(streamId, requeue(attempts));
      }
    });
  }
}
