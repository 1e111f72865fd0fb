import { judge, TIMER_SLACK_MS, type Usage } from './buckets';
import type { Charge } from './charge';
import { Recent } from './recent';
import type { RateLimitResult } from './types';

/** So that a `reset` by another process is seen within a second. */
export const MAX_REFUSAL_MS = 900;

interface Refusal {
  readonly charge: Charge;
  readonly usage: Usage;
  readonly validUntil: number;
}

/**
 * Redis's last refusal of each id. Until its retry time Redis would refuse again, so a flood need not
 * reach it. The buckets are kept, so that a higher cost gets a retry time of its own.
 */
export class Refusals {
  readonly #byId = new Recent<Refusal>();

  /** The refusal that Redis would give, if that is known. */
  answer(id: string, charge: Charge): RateLimitResult | undefined {
    const refusal = this.#byId.get(id);
    if (!refusal || charge.cost < refusal.charge.cost) return undefined;
    if (charge.rulesText !== refusal.charge.rulesText) return undefined;
    const now = performance.now();
    return now < refusal.validUntil ? judge(charge, refusal.usage, now, false) : undefined;
  }

  remember(id: string, charge: Charge, usage: Usage, sentAt: number, retryAfterMs: number): void {
    // Counted from before the send and rounded down, so that it never outlasts Redis's own refusal.
    const validUntil = sentAt + Math.min(retryAfterMs, MAX_REFUSAL_MS) - TIMER_SLACK_MS - 1;
    this.#byId.set(id, { charge, usage, validUntil });
  }

  forget(id: string): void {
    this.#byId.delete(id);
  }
}
