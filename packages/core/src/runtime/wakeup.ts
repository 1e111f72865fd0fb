import { startTimer } from './timers';

/** A sleep that can be ended early. A `wake` while nobody sleeps ends the next sleep at once. */
export class Wakeup {
  readonly #keepsProcessAlive: boolean;
  #isWoken = false;
  #endSleep: (() => void) | undefined;

  /** A background loop must not keep the process alive, but a call that a user awaits must. */
  constructor(options?: { readonly keepsProcessAlive: boolean }) {
    this.#keepsProcessAlive = options?.keepsProcessAlive ?? false;
  }

  wake(): void {
    this.#isWoken = true;
    this.#endSleep?.();
  }

  /** Forgets earlier wakes. For a loop that is about to look at whatever they announced. */
  reset(): void {
    this.#isWoken = false;
  }

  /** One sleeper at a time. */
  async sleep(ms: number = Infinity): Promise<void> {
    if (!this.#isWoken) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        this.#endSleep = resolve;
        timer = startTimer(Math.ceil(ms), resolve);
        if (!this.#keepsProcessAlive) timer?.unref();
      });
      clearTimeout(timer);
      this.#endSleep = undefined;
    }
    this.#isWoken = false;
  }
}
