import { vi } from 'vitest';

export const DAY_MS = 86_400_000;

// A zone where it is about noon, so that no test meets midnight.
const OFFSET = 12 - new Date().getUTCHours();
export const timeZone = `Etc/GMT${OFFSET > 0 ? '-' : '+'}${Math.abs(OFFSET)}`;

/** The date in that zone, `days` from now. */
export const dateIn = (days) =>
  new Date(Date.now() + OFFSET * 3_600_000 + days * DAY_MS).toISOString().slice(0, 10);

export const times = (count, call) => Promise.all(Array.from({ length: count }, (_, n) => call(n)));

/** Runs `create` in a process whose clock is wrong by `days`. */
export function withClockOff(days, create) {
  const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + days * DAY_MS);
  try {
    return create();
  } finally {
    clock.mockRestore();
  }
}
