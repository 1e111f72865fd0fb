import { clockLua, KeyedWakeups, type Redis } from '@x/redis-core';
import { redissonKeys } from '../keys';
import renew from '../lua/mutex/renew.lua';
import acquire from '../lua/redisson/acquire.lua';
import release from '../lua/redisson/release.lua';
import holder from '../lua/shared/holder.lua';
import token from '../lua/shared/token.lua';
import { MUTEX } from '../spec';
import { grantTimeKeeper } from './grant-time';
import type { Owners } from './owners';
import type { QueuedLocks } from './queued';
import { defineLockScripts } from './scripts';
import { type OwnerWakeups, serverLockSpec } from './ticket';

/** What Redisson publishes on a lock's channel when the lock is released. */
const UNLOCK_MESSAGE = '0';

const loadScripts = defineLockScripts({
  acquire: [clockLua, holder, token, acquire],
  renew: [clockLua, holder, renew],
  release: [holder, release],
});

/** Mutexes in the form that Java's Redisson uses. */
export function redissonLocks(redis: Redis, owners: Owners): Pick<QueuedLocks, 'mutex' | 'close'> {
  const scripts = loadScripts(redis);
  const keepGrantTime = grantTimeKeeper(redis);
  // The last waiter's subscriptions stay open, which keeps the connection open for the next waiter.
  let kept: KeyedWakeups[] = [];

  function keep(channels: KeyedWakeups[]): void {
    for (const each of kept) each.close();
    kept = channels;
  }

  /** A spec is made for each call, so these serve one waiter. */
  function wakeupsOn(channel: string): OwnerWakeups {
    // On a Cluster, Redisson publishes in one way or the other, by server version and settings.
    const ways = redis.kind === 'cluster' ? [false, true] : [false];
    const channels = ways.map((sharded) => new KeyedWakeups(redis, channel, { sharded }));
    let isListening = false;
    return {
      // It subscribes after the first refusal, and the subscription wakes it.
      missed: 0,
      add(_owner, wakeup) {
        for (const each of channels) each.add(UNLOCK_MESSAGE, wakeup);
      },
      listen() {
        isListening = true;
        for (const each of channels) each.listen();
      },
      delete(_owner, wakeup) {
        for (const each of channels) each.delete(UNLOCK_MESSAGE, wakeup);
        if (isListening) keep(channels);
      },
    };
  }

  return {
    mutex(name) {
      const { lock, counter, channel } = redissonKeys(redis.namespace, redis.keyPrefix + name);
      return serverLockSpec(
        { name, id: lock, ...MUTEX, mayHandOff: false },
        {
          keepGrantTime,
          owners,
          scripts,
          keys: [lock, counter],
          releaseKeys: [lock],
          args: [channel],
          wakeups: wakeupsOn(channel),
        },
      );
    },
    close: () => keep([]),
  };
}
