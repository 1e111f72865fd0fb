import { defineScripts, eachCallLua, type Redis, type Scripts } from '@x/redis-core';

interface Replies {
  acquire:
    | [status: 'granted', token?: number]
    | [status: 'held', retryInMs: number]
    | [status: 'otherTotal', total: number];
  renew: [status: 'renewed'] | [status: 'notHeld'];
  release: [status: 'released'] | [status: 'releasedToWaiters'] | [status: 'notHeld'];
}

export type LockScripts = Scripts<Replies>;

/** Renewals are tiny and many, so more of them share a command. */
const RENEWALS_PER_COMMAND = 500;
/** A lock costs Redis about as much as it costs us, so small batches keep both at work. */
const STAGGERED = { maxCalls: 24, isStaggered: true };

/** Every kind of lock has these three scripts, with Lua of its own. */
export function defineLockScripts(
  lua: Record<keyof Replies, readonly string[]>,
): (redis: Redis) => LockScripts {
  const [staggered, whole] = [defineWith(lua, STAGGERED), defineWith(lua, {})];
  return (redis) => {
    const [small, large] = [staggered(redis), whole(redis)];
    // Where every batch waits for the replicas, the fewest batches are quickest.
    const acquire: LockScripts['acquire'] = (keys, args) =>
      (redis.mayWait(keys[0] as string) ? large : small).acquire(keys, args);
    return { ...large, acquire };
  };
}

function defineWith(
  lua: Record<keyof Replies, readonly string[]>,
  batch: Partial<typeof STAGGERED>,
): (redis: Redis) => LockScripts {
  return defineScripts<Replies>({
    acquire: {
      lua: [eachCallLua, ...lua.acquire],
      statuses: { granted: 'durable', held: 'plain', otherTotal: 'plain' },
      bareNumber: 'granted',
      ifUnknown: 'You do not hold the lock, and it will be freed. Ask again.',
      batch,
    },
    renew: {
      lua: [eachCallLua, ...lua.renew],
      statuses: { renewed: 'durable', notHeld: 'plain' },
      ifUnknown: 'The lock lasts as long as it did before.',
      batch: { maxCalls: RENEWALS_PER_COMMAND },
      isUrgent: true,
    },
    release: {
      lua: [eachCallLua, ...lua.release],
      // A release that a failover undoes only delays the next holder, so it needs no WAIT.
      statuses: { released: 'plain', releasedToWaiters: 'plain', notHeld: 'plain' },
      bareNumber: 'released',
      ifUnknown: 'The lock ends with its lease at the latest.',
      batch: {},
    },
  });
}
