import type { Redis } from '@x/redis-core';

/** A little less than COUNTER_MS in token.lua. */
export const GRANT_TIME_KEPT_MS = 55_000;

export type KeepGrantTime = (counter: string, forMs: number) => void;

/**
 * `inspect` reads a holder's age from the lock's token counter, which expires after a minute. A holder
 * that keeps the lock for longer extends the counter. That is a command of its own, since a renewal
 * with a second key would be refused while its slot moves.
 */
export function grantTimeKeeper(redis: Redis): KeepGrantTime {
  return (counter, forMs) => {
    // Without it the age is only unknown, and a renewal reports any outage.
    redis.send(counter, ['PEXPIRE', counter, String(forMs + 60_000)]).catch(() => undefined);
  };
}
