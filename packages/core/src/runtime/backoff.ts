export interface Backoff {
  readonly firstMs: number;
  readonly maxMs: number;
}

/** Doubles from attempt 0. The upper half is random, so that processes do not retry in step. */
export function backoffMs(attempt: number, { firstMs, maxMs }: Backoff): number {
  return Math.ceil(Math.min(firstMs * 2 ** attempt, maxMs) * (0.5 + Math.random() / 2));
}
