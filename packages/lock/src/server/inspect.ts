import { clockLua, defineScripts, promiseOf, type Redis, scanKeys } from '@x/redis-core';
import { mutexNameOf } from '../keys';
import inspectLua from '../lua/mutex/inspect.lua';
import type { ListedLock, LockInfo } from '../types';
import { processOf } from './owners';
import { type ServerLockSpec, ServerTicket } from './ticket';
import { notedCalls } from './waiting-calls';

interface Replies {
  inspect:
    | [
        status: 'held',
        remainingMs: number,
        waiting: number,
        owner: string,
        heldMs: number | null,
        nowMs: number,
      ]
    | [status: 'free'];
}

const loadScripts = defineScripts<Replies>({
  inspect: { lua: [clockLua, inspectLua], statuses: { held: 'plain', free: 'plain' } },
});

export async function inspect(redis: Redis, spec: ServerLockSpec): Promise<LockInfo | undefined> {
  const { reply } = await loadScripts(redis).inspect(spec.location.keys, []);
  if (reply[0] === 'free') return undefined;
  const [, remainingMs, waiting, owner, heldMs, nowMs] = reply;
  const found = processOf(owner);
  const holder = found && { ...found, heldMs: heldMs ?? undefined };
  const noted = spec.location.noteCalls ? await notedCalls(redis, spec.id, nowMs) : 0;
  return { remainingMs, waiting, waitingCalls: waiting + noted, owner, holder };
}

/** A page of the held mutexes for each step of a scan. */
export async function* listMutexes(
  redis: Redis,
  mutex: (name: string) => ServerLockSpec,
): AsyncGenerator<ListedLock[]> {
  async function describe(key: string): Promise<ListedLock[]> {
    const name = mutexNameOf(redis.namespace, key);
    const info = name && (await inspect(redis, mutex(name)));
    return info ? [{ name, ...info }] : [];
  }

  for await (const keys of scanKeys(redis, '*lock:{*}', 'hash'))
    yield (await Promise.all(keys.map(describe))).flat();
}

/** Names the owner, so that neither a delay nor a resend can remove the next holder. */
export async function forceRelease(
  redis: Redis,
  spec: ServerLockSpec,
  given: string | undefined,
): Promise<boolean> {
  const owner = (await inspect(redis, spec))?.owner;
  if (owner === undefined || owner !== (given ?? owner)) return false;
  return promiseOf((receiver) => new ServerTicket(spec, owner, 0).release(0, receiver));
}
