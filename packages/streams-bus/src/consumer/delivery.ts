import type { Lease } from '@x/redis-core';
import type { Identity, Taken, Verdict } from '../store/consumer-store';
import type { TopicParts } from '../topic';
import type { Handler } from '../types';
import type { Ledger } from './ledger';
import type { Terms } from './terms';

/** What the parts of one subscription share. */
export interface Consumer extends Identity {
  readonly topic: TopicParts;
  readonly handler: Handler;
  readonly terms: Terms;
}

/** An entry that this consumer owns. */
export interface Delivery extends Taken {
  /** Taken from a dead consumer, so it may be what killed it. */
  readonly isRecovered: boolean;
  /** Runs with no other recovered entry beside it, so that a crash points at it. */
  readonly isIsolated: boolean;
  /** The lease under which it came. Once that is lost, another consumer may have the entry. */
  readonly lease: Lease;
  readonly ledger: Ledger;
}

export const ACK: Verdict = { kind: 'ack' };

/** Makes an entry due for any consumer, with the attempts that it had when it came. */
export function handBack({ attempts }: Pick<Taken, 'attempts'>): Verdict {
  return { kind: 'wait', attempts, detail: 0 };
}
