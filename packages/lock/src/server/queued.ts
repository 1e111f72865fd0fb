import { clockLua, KeyedWakeups, type Redis } from '@x/redis-core';
import { lockKey, queuedKeys, wakeChannel } from '../keys';
import mutexAcquire from '../lua/mutex/acquire.lua';
import hotAcquire from '../lua/mutex/hot-acquire.lua';
import hotRelease from '../lua/mutex/hot-release.lua';
import mutexRelease from '../lua/mutex/release.lua';
import mutexRenew from '../lua/mutex/renew.lua';
import poolAcquire from '../lua/semaphore/acquire.lua';
import pool from '../lua/semaphore/pool.lua';
import poolRelease from '../lua/semaphore/release.lua';
import poolRenew from '../lua/semaphore/renew.lua';
import holder from '../lua/shared/holder.lua';
import queue from '../lua/shared/queue.lua';
import token from '../lua/shared/token.lua';
import { type LockSpec, MUTEX } from '../spec';
import { grantTimeKeeper } from './grant-time';
import type { Owners } from './owners';
import { defineLockScripts, type LockScripts } from './scripts';
import { type LockLocation, type ServerLockSpec, serverLockSpec } from './ticket';
import { callsNoter } from './waiting-calls';

/** A read-write lock is a semaphore this large, of which a reader takes one and a writer all. */
export const MAX_PERMITS = 1_000_000_000;

const NO_ARGS: readonly string[] = [];

const loadMutexScripts = defineLockScripts({
  acquire: [clockLua, holder, queue, token, mutexAcquire],
  renew: [clockLua, holder, mutexRenew],
  release: [clockLua, holder, queue, mutexRelease],
  hot: { acquire: hotAcquire, release: hotRelease },
});
const loadPoolScripts = defineLockScripts({
  acquire: [clockLua, queue, token, pool, poolAcquire],
  renew: [clockLua, queue, pool, poolRenew],
  release: [clockLua, queue, pool, poolRelease],
});

export interface QueuedLocks {
  mutex(name: string): ServerLockSpec;
  semaphore(name: string, permits: number, capacity: number): LockSpec;
  readWrite(name: string, mode: 'shared' | 'exclusive'): LockSpec;
  close(): void;
}

/** The kinds of lock whose waiters queue in Redis. */
export function queuedLocks(redis: Redis, owners: Owners): QueuedLocks {
  const { namespace } = redis;
  // One channel serves all of an instance's waiters. A message names the owner whose turn it is.
  const wakeups = new KeyedWakeups(redis, wakeChannel(namespace, owners.instanceId));
  const [mutexScripts, poolScripts] = [loadMutexScripts(redis), loadPoolScripts(redis)];
  const keepGrantTime = grantTimeKeeper(redis);
  const noteCalls = callsNoter(redis, owners.instanceId);

  function locationOf(scripts: LockScripts, lock: string, args: readonly string[]): LockLocation {
    const keys = queuedKeys(lock);
    return {
      scripts,
      keys,
      releaseKeys: [keys[0], keys[1]],
      args,
      owners,
      wakeups,
      keepGrantTime: scripts === mutexScripts ? keepGrantTime : undefined,
      noteCalls: scripts === mutexScripts ? noteCalls : undefined,
    };
  }

  return {
    mutex(name) {
      const id = lockKey(namespace, '', name);
      return serverLockSpec({ name, id, ...MUTEX }, locationOf(mutexScripts, id, NO_ARGS));
    },
    semaphore(name, permits, capacity) {
      const key = lockKey(namespace, 'semaphore:', name);
      // Each total has a queue of its own here, so that Redis gets to see the disagreement.
      const id = `${key}:${capacity}`;
      const shape = { name, id, permits, capacity, mode: 'semaphore', mayHandOff: true } as const;
      return serverLockSpec(shape, locationOf(poolScripts, key, [String(capacity)]));
    },
    readWrite(name, mode) {
      const id = lockKey(namespace, 'rw:', name);
      const permits = mode === 'shared' ? 1 : MAX_PERMITS;
      const shape = { name, id, permits, capacity: MAX_PERMITS, mode, mayHandOff: true };
      return serverLockSpec(shape, locationOf(poolScripts, id, [String(MAX_PERMITS)]));
    },
    close: () => wakeups.close(),
  };
}
