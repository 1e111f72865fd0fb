import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';

/** The tests' leases are short, and assume that their process is never paused for this long. */
const STALL_MS = 400;
const RESOLUTION_MS = 20;

/** Whether one of our calls threw because a lease or a deadline ran out. No assertion does. */
function ranOutOfTime(error: unknown): boolean {
  const { name, code, message } = Object(error);
  if (name !== 'XRedisError') return false;
  return /_(LOST|TIMEOUT)$/.test(code) || /within \d+ ms|lease .* ended/.test(message);
}

/**
 * Runs a test once more if a lease or a deadline ran out while the machine stalled this process,
 * since that is no fault. Any other failure stands, and so does every failed assertion.
 */
export async function againIfStalled(title: string, attempt: () => Promise<void>): Promise<void> {
  const delays = monitorEventLoopDelay({ resolution: RESOLUTION_MS });
  delays.enable();
  try {
    await attempt();
  } catch (error) {
    if (!ranOutOfTime(error)) throw error;
    // A stall is recorded only at the next sample.
    await sleep(2 * RESOLUTION_MS);
    const stallMs = Math.round(delays.max / 1e6);
    if (stallMs < STALL_MS) throw error;
    console.warn(`"${title}" failed in a stall of ${stallMs} ms, and runs again: ${error}`);
    await attempt();
  } finally {
    delays.disable();
  }
}
