import { MAX_TIMER_MS } from '../data/arguments';
import { sharedError } from '../data/errors';

/** A `setTimeout` that takes any duration. One of over 24 days never fires. */
export function startTimer(ms: number, fire: () => void): NodeJS.Timeout | undefined {
  return ms > MAX_TIMER_MS ? undefined : setTimeout(fire, Math.max(ms, 0));
}

/** For the user's own I/O: UNAVAILABLE if `subject` has not answered within `ms`. It carries on. */
export async function withDeadline<T>(work: T, ms: number, subject: string): Promise<Awaited<T>> {
  let timer: NodeJS.Timeout | undefined;
  const deadline = new Promise<never>((_, reject) => {
    const message = `${subject} gave no answer within ${ms} ms.`;
    timer = startTimer(ms, () => reject(sharedError('UNAVAILABLE', message, {})));
  });
  try {
    return await Promise.race([work, deadline]);
  } finally {
    clearTimeout(timer);
  }
}
