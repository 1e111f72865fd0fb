import { checkDuration, MAX_TIMER_MS, Redis, type SupportedClient } from '@x/redis-core';
import { loadScrollScripts, type ScrollScripts } from './scripts';
import type { ScrollOptions } from './types';

interface Access {
  readonly timeoutMs: number;
  readonly redis: Redis;
  readonly scripts: ScrollScripts;
}

/** Kept between calls, so that those that come together share a command. */
const accessByClient = new WeakMap<SupportedClient, Access>();

/**
 * A caller who passes on what is left of a deadline has another timeout in each call. Node keeps a list
 * for each length of timer, and only equal timeouts share a command, so it is cut to two digits.
 */
function roundDown(ms: number): number {
  return ms - (ms % 10 ** Math.max(String(ms).length - 2, 0));
}

export function accessOf(
  client: SupportedClient,
  { commandTimeoutMs = 5000 }: Pick<ScrollOptions, 'commandTimeoutMs'>,
): Access {
  const range = { min: 1, max: MAX_TIMER_MS };
  const timeoutMs = roundDown(checkDuration('commandTimeoutMs', commandTimeoutMs, range));
  let access = accessByClient.get(client);
  if (access?.timeoutMs !== timeoutMs) {
    const redis = access?.redis ?? new Redis(client, { name: 'feed' }, {});
    access = { timeoutMs, redis, scripts: loadScrollScripts(redis, { timeoutMs }) };
    accessByClient.set(client, access);
  }
  return access;
}
