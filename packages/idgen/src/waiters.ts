import { checkSignal, type Mistakes, type OptionNames, onAbort } from '@x/redis-core';
import type { WaitOptions } from './types';

interface Waiter<Want, Result> {
  readonly want: Want;
  readonly resolve: (result: Result) => void;
  readonly reject: (error: unknown) => void;
  stopListening: (() => void) | undefined;
}

const WAIT_OPTIONS: OptionNames<WaitOptions> = { signal: true };

export function signalOf(
  options: WaitOptions | undefined,
  mistakes: Mistakes,
): AbortSignal | undefined {
  if (options === undefined) return undefined;
  return checkSignal(mistakes.checkOptions('a call for IDs', options, WAIT_OPTIONS).signal);
}

/** Calls that wait for IDs, in order of arrival. */
export class Waiters<Want, Result> {
  readonly #line: Waiter<Want, Result>[] = [];

  get isEmpty(): boolean {
    return this.#line.length === 0;
  }

  add(want: Want, signal: AbortSignal | undefined): Promise<Result> {
    return new Promise((resolve, reject) => {
      const waiter: Waiter<Want, Result> = { want, resolve, reject, stopListening: undefined };
      this.#line.push(waiter);
      if (!signal) return;
      waiter.stopListening = onAbort(signal, () => {
        this.#line.splice(this.#line.indexOf(waiter), 1);
        waiter.stopListening?.();
        reject(signal.reason);
      });
    });
  }

  sum(amountOf: (want: Want) => number): number {
    return this.#line.reduce((total, { want }) => total + amountOf(want), 0);
  }

  /** Serves them in order, up to the first for which `supply` has nothing. */
  serve(supply: (want: Want) => Result | undefined): void {
    let served = 0;
    for (const { want, resolve, stopListening } of this.#line) {
      const result = supply(want);
      if (result === undefined) break;
      stopListening?.();
      resolve(result);
      served++;
    }
    this.#line.splice(0, served);
  }

  /** Fails them all, but for those that `supply` can still serve. */
  failAll(error: unknown, supply?: (want: Want) => Result | undefined): void {
    for (const { want, resolve, reject, stopListening } of this.#line.splice(0)) {
      const result = supply?.(want);
      stopListening?.();
      if (result === undefined) reject(error);
      else resolve(result);
    }
  }
}
