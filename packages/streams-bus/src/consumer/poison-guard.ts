/** Where no other recovered message may run beside this one. */
export type Isolation = 'none' | 'subscription' | 'bus';

/** Stands for a subscription, and tries again to start its recovered messages. */
type Resume = () => void;

/**
 * A message whose consumers have died twice may be poison, and runs alone so that a third crash
 * points at it. A crash in a last attempt makes a dead letter, and takes down the whole process, so
 * that attempt must be alone among all subscriptions.
 */
export function isolationOf(crashes: number, attempts: number, maxAttempts: number): Isolation {
  if (attempts + 1 >= maxAttempts) return 'bus';
  return crashes === 1 ? 'none' : 'subscription';
}

/** Keeps the recovered messages of one bus apart, as far as their isolation asks. */
export class PoisonGuard {
  /** What each subscription is running. Only messages with the isolation `none` come in numbers. */
  readonly #running = new Map<Resume, { count: number; readonly isolation: Isolation }>();
  readonly #waiting = new Set<Resume>();

  /** True if the message may start, until `leave`. If not, `resume` is called once another has ended. */
  tryEnter(resume: Resume, isolation: Isolation): boolean {
    for (const [subscription, other] of this.#running) {
      const both = [isolation, other.isolation];
      if (both.includes('bus') || (subscription === resume && both.includes('subscription'))) {
        this.#waiting.add(resume);
        return false;
      }
    }
    this.#running.set(resume, { count: (this.#running.get(resume)?.count ?? 0) + 1, isolation });
    return true;
  }

  leave(resume: Resume): void {
    const own = this.#running.get(resume);
    if (own && --own.count === 0) this.#running.delete(resume);
    const waiting = [...this.#waiting];
    this.#waiting.clear();
    for (const each of waiting) each();
  }
}
