import { checkBoolean, checkDuration, checkKnownOptions } from '@x/redis-core';

export interface RetryLaterOptions {
  /** No other message of its key starts until then either, in any process. Default `false`. */
  wholeKey?: boolean | undefined;
}

/** A handler throws it to have its message again after `delayMs`. That uses no attempt. */
export class RetryLater extends Error {
  override readonly name = 'RetryLater';
  readonly delayMs: number;
  readonly wholeKey: boolean;

  constructor(delayMs: number, options: RetryLaterOptions = {}) {
    const ms = checkDuration('delayMs', delayMs);
    const { wholeKey = false } = checkKnownOptions('RetryLater', options, { wholeKey: true });
    super(`The handler asked for the message again in ${ms} ms.`);
    this.delayMs = ms;
    this.wholeKey = checkBoolean('wholeKey', wholeKey);
  }
}

/** By its shape, since a process can have the package twice. A handler can throw anything. */
export function isRetryLater(thrown: unknown): thrown is RetryLater {
  try {
    const { name, delayMs } = thrown as RetryLater;
    return name === 'RetryLater' && Number.isSafeInteger(delayMs) && delayMs >= 0;
  } catch {
    return false;
  }
}
