import { type Backoff, backoffMs, detached } from '@x/redis-core';

const BACKOFF: Backoff = { firstMs: 50, maxMs: 5000 };

/** Spaces out the attempts at background work. It never keeps the process alive. */
export class Retry {
  #failures = 0;
  #timer: NodeJS.Timeout | undefined;

  get isPending(): boolean {
    return this.#timer !== undefined;
  }

  later(attempt: () => void): void {
    clearTimeout(this.#timer);
    const fire = (): void => {
      this.#timer = undefined;
      attempt();
    };
    this.#timer = detached(() => setTimeout(fire, backoffMs(this.#failures++, BACKOFF)).unref());
  }

  reset(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#failures = 0;
  }
}
