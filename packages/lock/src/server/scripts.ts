import { defineScripts, eachCallLua, type Redis, type Scripts } from '@x/redis-core';

interface Replies {
  acquire:
    | [status: 'granted', token?: number]
    | [status: 'held', retryInMs: number]
    | [status: 'otherTotal', total: number];
  renew: [status: 'renewed'] | [status: 'notHeld'];
  release: [status: 'released'] | [status: 'notHeld'];
  /** `release` with no `keepMs`, for a holder that knows of no waiter. */
  free: Replies['release'];
}

export type LockScripts = Scripts<Replies>;

interface Lua extends Record<'acquire' | 'renew' | 'release', readonly string[]> {
  /** Only for a queued mutex. */
  readonly hot?: { readonly acquire: string; readonly release: string };
}

/** Renewals are tiny and many, so more of them share a command. */
const RENEWALS_PER_COMMAND = 500;
/** A lock costs Redis about as much as it costs us, so small batches keep both at work. */
const STAGGERED = { maxCalls: 24, isStaggered: true };

/** Every kind of lock has these scripts, with Lua of its own. */
export function defineLockScripts(lua: Lua): (redis: Redis) => LockScripts {
  const [staggered, whole] = [defineWith(lua, STAGGERED), defineWith(lua, {})];
  return (redis) => {
    const [small, large] = [staggered(redis), whole(redis)];
    // Where every batch waits for the replicas, the fewest batches are quickest.
    const acquire = ((keys, args, receiver) =>
      (redis.mayWait(keys[0] as string) ? large : small).acquire(
        keys,
        args,
        receiver,
      )) as LockScripts['acquire'];
    return { ...large, acquire, free: lua.hot ? large.free : large.release };
  };
}

function defineWith(lua: Lua, batch: Partial<typeof STAGGERED>): (redis: Redis) => LockScripts {
  const release = {
    lua: [eachCallLua, ...lua.release],
    // A release that a failover undoes only delays the next holder, so it needs no WAIT.
    statuses: { released: 'plain', notHeld: 'plain' },
    bareNumber: 'released',
    ifUnknown: 'The lock ends with its lease at the latest.',
    batch: {},
  } as const;
  return defineScripts<Replies>({
    acquire: {
      hot: lua.hot?.acquire,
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
    release,
    free: {
      ...release,
      hot: lua.hot?.release,
      batch: { shortcut: ({ keys, args }) => ['HDEL', keys[0] as string, args[0] as string] },
    },
  });
}
