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

export function accessOf(
  client: SupportedClient,
  { commandTimeoutMs = 5000 }: Pick<ScrollOptions, 'commandTimeoutMs'>,
): Access {
  const range = { min: 1, max: MAX_TIMER_MS };
  const timeoutMs = checkDuration('commandTimeoutMs', commandTimeoutMs, range);
  let access = accessByClient.get(client);
  if (access?.timeoutMs !== timeoutMs) {
    const redis = access?.redis ?? new Redis(client, { name: 'feed' }, {});
    access = { timeoutMs, redis, scripts: loadScrollScripts(redis, { timeoutMs }) };
    accessByClient.set(client, access);
  }
  return access;
}
