import {
  checkKnownOptions,
  checkSignal,
  Fifo,
  type OptionNames,
  onAbort,
  rejectionWithCallerStack,
} from '@x/redis-core';
import type { WaitOptions } from './types';

interface Waiter<Request, Result> {
  readonly request: Request;
  readonly resolve: (result: Result | Promise<never>) => void;
  readonly stopListening: (() => void) | undefined;
}

const WAIT_OPTIONS: OptionNames<WaitOptions> = { signal: true };

export function signalOf(options: WaitOptions | undefined): AbortSignal | undefined {
  if (options === undefined) return undefined;
  return checkSignal(checkKnownOptions('a call for IDs', options, WAIT_OPTIONS).signal);
}

/** Calls that wait for IDs, in order of arrival. */
export class Waiters<Request, Result> {
  readonly #queue = new Fifo<Waiter<Request, Result>>();

  get isEmpty(): boolean {
    return !this.#queue.first;
  }

  add(request: Request, signal: AbortSignal | undefined): Promise<Result> {
    return new Promise((resolve, reject) => {
      const abort = (): void => {
        this.#queue.delete(waiter);
        waiter.stopListening?.();
        reject(signal?.reason);
      };
      const waiter = { request, resolve, stopListening: signal && onAbort(signal, abort) };
      this.#queue.add(waiter);
    });
  }

  sum(amountOf: (request: Request) => number): number {
    let total = 0;
    for (const { request } of this.#queue) total += amountOf(request);
    return total;
  }

  /** Serves them in order, up to the first for which `supply` has nothing. */
  serve(supply: (request: Request) => Result | Promise<never> | undefined): void {
    for (let waiter = this.#queue.first; waiter; waiter = this.#queue.first) {
      const result = supply(waiter.request);
      if (result === undefined) return;
      this.#queue.shift();
      waiter.stopListening?.();
      waiter.resolve(result);
    }
  }

  /** Fails them all, but for those that `supply` can still serve. */
  failAll(error: unknown, supply?: (request: Request) => Result | undefined): void {
    this.serve((request) => supply?.(request) ?? rejectionWithCallerStack(error));
  }
}
