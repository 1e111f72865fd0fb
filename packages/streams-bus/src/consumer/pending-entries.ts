import { MAX_ARGUMENTS, type Wakeup } from '@x/redis-core';
import type { Entry } from '../entry';
import { ACK, type Disposition, KEYED_ACK, type Settlement } from '../store/consumer';

export interface Held {
  readonly entry: Entry;
  /** It was cancelled or dead-lettered, or Redis has it with another owner. */
  isRevoked: boolean;
}

export interface Unsent extends Settlement {
  disposition: Disposition;
  /** Called once Redis has answered. It refuses if the entry is no longer this consumer's. */
  readonly onSettled: ((wasApplied: boolean) => void) | undefined;
}

const MAX_SETTLEMENTS = 900;
/** Each that is no plain acknowledgement takes seven arguments, up to two keys, and several commands. */
const MAX_DETAILED: number = Math.min(Math.floor(MAX_ARGUMENTS / 10), 128);
/** A step carries replies, and its script copies an entry to requeue it or make it a dead letter. */
const MAX_BYTES: number = 2 ** 20;

export const BACK: Disposition = { kind: 'back' };

/** The entries of one partition that this process knows it owns, and what Redis has yet to hear of them. */
export class PendingEntries {
  readonly #sender: Wakeup;
  /** One that came in a lost reply has no delivery. */
  readonly #held = new Map<string, Held | undefined>();
  readonly #unsent: Unsent[] = [];
  /** The progress that is not on its way yet, which a later one replaces. */
  readonly #progress = new Map<string, Unsent>();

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
  hold(delivery: Held): boolean {
    if (this.#held.has(delivery.entry.streamId)) return false;
    this.#held.set(delivery.entry.streamId, delivery);
    return true;
  }

  record(streamId: string, disposition: Disposition, onSettled?: Unsent['onSettled']): void {
    const earlier = disposition.kind === 'progress' && this.#progress.get(streamId);
    if (earlier) {
      earlier.disposition = disposition;
      return;
    }
    const unsent = { streamId, disposition, onSettled };
    if (disposition.kind === 'progress') this.#progress.set(streamId, unsent);
    this.#unsent.push(unsent);
    this.#sender.wake();
  }

  /** The batch stays unsent until `markSettled`, so a failed step loses nothing. */
  nextBatch(): Unsent[] {
    let [count, detailed, bytes] = [0, 0, 0];
    for (const { streamId, disposition } of this.#unsent) {
      if (count === MAX_SETTLEMENTS || detailed === MAX_DETAILED || bytes >= MAX_BYTES) break;
      count++;
      if (disposition === ACK || disposition === KEYED_ACK) continue;
      detailed++;
      const { text = '', reply, status } = disposition;
      bytes += text.length + (reply?.value.length ?? 0) + (status?.value.length ?? 0);
      bytes += this.#held.get(streamId)?.entry.bytes ?? 0;
      this.#progress.delete(streamId);
    }
    return this.#unsent.slice(0, count);
  }

  markSettled(batch: readonly Unsent[], refused: readonly string[] = []): void {
    this.#unsent.splice(0, batch.length);
    for (const { streamId, disposition, onSettled } of batch) {
      const wasApplied = !refused.includes(streamId);
      const { kind } = disposition;
      if (kind !== 'progress' && !(kind === 'begin' && wasApplied)) this.#held.delete(streamId);
      onSettled?.(wasApplied);
    }
  }

  /** Gives up on telling Redis. Other consumers recover the entries once the lease has ended. */
  abandon(): void {
    const streamIds = this.#unsent.map(({ streamId }) => streamId);
    this.#progress.clear();
    this.markSettled([...this.#unsent], streamIds);
  }

  /**
   * Takes what Redis says that this consumer owns. What else it holds must not start. What it does not
   * hold came in a lost reply, and is handed back, since no other consumer would recover it.
   * Gives the deliveries that it has revoked.
   */
  reconcile(owned: ReadonlySet<string>, cancelled: ReadonlySet<string>): Held[] {
    const revoked: Held[] = [];
    for (const [streamId, delivery] of this.#held) {
      if (!delivery || (owned.has(streamId) && !cancelled.has(streamId))) continue;
      delivery.isRevoked = true;
      revoked.push(delivery);
    }
    for (const streamId of owned) {
      if (this.#held.has(streamId)) continue;
      this.#held.set(streamId, undefined);
      this.record(streamId, BACK);
    }
    return revoked;
  }
}
