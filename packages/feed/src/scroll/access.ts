import { Redis, type SupportedClient } from '@x/redis-core';
import { loadScrollScripts, type ScrollScripts } from './scripts';
import type { ScrollOptions } from './types';

interface Access {
  readonly commandTimeoutMs: number | undefined;
  readonly redis: Redis;
  readonly scripts: ScrollScripts;
}

/** Kept between calls, so that those that come together share a command. */
const accessByClient = new WeakMap<SupportedClient, Access>();

export function accessOf(
  client: SupportedClient,
  { commandTimeoutMs }: Pick<ScrollOptions, 'commandTimeoutMs'>,
): Access {
  let access = accessByClient.get(client);
  if (!access || access.commandTimeoutMs !== commandTimeoutMs) {
    const redis = new Redis(client, { name: 'feed' }, { commandTimeoutMs });
    access = { commandTimeoutMs, redis, scripts: loadScrollScripts(redis) };
    accessByClient.set(client, access);
  }
  return access;
}
