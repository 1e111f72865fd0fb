import { startTimer, unlessAborted } from '@x/redis-core';
import { loadTimeout } from '../errors';
import type { Settings } from '../settings';
import { type Failure, failure, type Step } from './request';

/** Time for the load that is waited for, and for that of one waiter who takes over. */
const TIMEOUTS = 2;

/** Ends a call's wait for other processes. They load one at a time, so each would add a timeout. */
export class WaitLimit {
  readonly #settings: Settings;
  #controller: AbortController | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  /** Aborts with a `Failure` when the time is up. */
  get signal(): AbortSignal | undefined {
    return this.#controller?.signal;
  }

  /** Gives the step, or a failure if the time is up first. The first race starts the clock. */
  race(key: string, step: Promise<Step>): Promise<Step> {
    if (!this.#controller) {
      const controller = new AbortController();
      this.#controller = controller;
      this.#timer = startTimer(TIMEOUTS * this.#settings.loadTimeoutMs, () => {
        const activity = `Waiting for other processes to load "${key}"`;
        controller.abort(failure(loadTimeout(this.#settings, activity, TIMEOUTS)));
      });
    }
    return unlessAborted(step, this.signal).catch((timedOut: Failure) => timedOut);
  }

  stop(): void {
    clearTimeout(this.#timer);
  }
}
