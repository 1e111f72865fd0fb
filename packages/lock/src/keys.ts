import { decodeLastPart, encodeLastPart, invalidArgument, slotOf } from '@x/redis-core';

/** The holder or holders, the queue and the token counter. */
export type QueuedKeys = [lock: string, queue: string, counter: string];

export type Family = '' | 'semaphore:' | 'rw:' | 'quorum:';

export function lockKey(namespace: string, family: Family, name: string): string {
  return `${namespace}${family}{${encodeLastPart(name)}}`;
}

/** The name of the mutex that has this key, if one has. */
export function mutexNameOf(namespace: string, key: string): string | undefined {
  const name = decodeLastPart(key.slice(namespace.length + 1, -1));
  return lockKey(namespace, '', name) === key ? name : undefined;
}

export function queuedKeys(lock: string): QueuedKeys {
  return [lock, `${lock}:queue`, `${lock}:token`];
}

export function callsKey(lock: string): string {
  return `${lock}:calls`;
}

export function fencedKey(namespace: string, lockName: string, name: string): string {
  return `${lockKey(namespace, '', lockName)}:fenced:${encodeLastPart(name)}`;
}

/** queue.lua builds the same name. */
export function wakeChannel(namespace: string, instanceId: string): string {
  return `${namespace}wake:${instanceId}`;
}

export interface RedissonKeys {
  readonly lock: string;
  readonly counter: string;
  readonly channel: string;
}

/** `lock` is the raw key. The channel is Redisson's, and the counter is ours. */
export function redissonKeys(namespace: string, lock: string): RedissonKeys {
  const tagged = lock.includes('{') ? lock : `{${lock}}`;
  const counter = `${namespace}redisson:${tagged}:token`;
  if (slotOf(counter) !== slotOf(lock)) {
    const expected = `in the slot of its helper key "${counter}": give it one whole {tag} or no braces, and the prefix none`;
    throw invalidArgument('name', expected, lock);
  }
  return { lock, counter, channel: `redisson_lock__channel:${tagged}` };
}
