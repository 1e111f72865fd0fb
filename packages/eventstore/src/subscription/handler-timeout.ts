import { LazyAbortController, onAbort, startTimer } from '@x/redis-core';
import { type ErrorDetails, isXRedisError, storeError } from '../errors';
import type { HandlerContext } from '../types';

type Call = ErrorDetails['HANDLER_TIMEOUT'];

/** Limits the time of the handler calls that are made under one lease. */
export class HandlerTimeout {
  readonly #leaseSignal: AbortSignal;
  /** The last call that timed out, for as long as it runs on. */
  #hung: Call | undefined;

  constructor(leaseSignal: AbortSignal) {
    this.#leaseSignal = leaseSignal;
  }

  /**
   * Runs a handler with a signal of its own, which also follows the lease's. At the timeout it rejects
   * without waiting for the handler, since one that hangs may never return.
   */
  async run(handler: (context: HandlerContext) => unknown, call: Call): Promise<void> {
    const controller = new LazyAbortController();
    const context = {
      get signal(): AbortSignal {
        return controller.signal;
      },
    };
    let timer: NodeJS.Timeout | undefined;
    let stopListening: (() => void) | undefined;
    try {
      await new Promise((resolve, reject) => {
        const abortWithLease = (): void => {
          const { reason } = this.#leaseSignal;
          // A skip must not wait for a whole timeout. With an earlier call for this entry still
          // running, to wait for this one would not prevent an overlap anyway.
          if (this.#hung?.offset === call.offset && isXRedisError(reason, 'LEASE_LOST'))
            reject(reason);
          controller.abort(reason);
        };
        stopListening = onAbort(this.#leaseSignal, abortWithLease);
        if (this.#leaseSignal.aborted) abortWithLease();
        timer = startTimer(call.timeoutMs, () => {
          const message = `The handler was still running after ${call.timeoutMs} ms. Raise handlerTimeoutMs if it needs longer.`;
          const error = storeError('HANDLER_TIMEOUT', message, call);
          this.#hung = call;
          reject(error);
          controller.abort(error);
        })?.unref();
        void Promise.resolve(handler(context))
          .then(resolve, reject)
          .then(() => {
            if (this.#hung === call) this.#hung = undefined;
          });
      });
    } finally {
      clearTimeout(timer);
      stopListening?.();
    }
  }
}
