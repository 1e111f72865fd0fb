import { withDeadline } from './timers';

/** The time for handlers to react to their signals. */
const ABORT_GRACE_MS = 20;
/** After that: the time for Redis to record what they have done. */
const FLUSH_GRACE_MS = 1000;

/**
 * For a consumer whose `close` may have reached its deadline. The user may close the client next, so
 * this waits briefly for the consumer to end, and then for `flush` to tell Redis how far it got.
 */
export async function graceAfterDeadline(
  ended: Promise<unknown>,
  flush: () => Promise<unknown>,
): Promise<void> {
  await within(ABORT_GRACE_MS, ended);
  await within(FLUSH_GRACE_MS, flush());
}

/** Its timer keeps the process alive, which would otherwise exit in the middle of `close`. */
function within(ms: number, work: Promise<unknown>): Promise<unknown> {
  return withDeadline(work, ms, 'The consumer').catch(() => undefined);
}
