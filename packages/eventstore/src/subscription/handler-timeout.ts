import { LazyAbortController, onAbort, startTimer } from '@x/redis-core';
import { type ErrorDetails, storeError } from '../errors';
import type { HandlerContext } from '../types';

/**
 * Runs a handler with a signal of its own, which also follows the lease's. At the timeout it rejects
 * without waiting for the handler, since one that hangs may never return.
 */
export async function withHandlerTimeout(
  handler: (context: HandlerContext) => unknown,
  leaseSignal: AbortSignal,
  details: ErrorDetails['HANDLER_TIMEOUT'],
): Promise<void> {
  const controller = new LazyAbortController();
  const abortWithLease = (): void => controller.abort(leaseSignal.reason);
  const stopListening = onAbort(leaseSignal, abortWithLease);
  if (leaseSignal.aborted) abortWithLease();
  const context = {
    get signal(): AbortSignal {
      return controller.signal;
    },
  };
  let timer: NodeJS.Timeout | undefined;
  try {
    await new Promise((resolve, reject) => {
      timer = startTimer(details.timeoutMs, () => {
        const message = `The handler was still running after ${details.timeoutMs} ms. Raise handlerTimeoutMs if it needs longer.`;
        const error = storeError('HANDLER_TIMEOUT', message, details);
        reject(error);
        controller.abort(error);
      })?.unref();
      Promise.resolve(handler(context)).then(resolve, reject);
    });
  } finally {
    clearTimeout(timer);
    stopListening();
  }
}
