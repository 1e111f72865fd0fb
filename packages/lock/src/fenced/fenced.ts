import {
  checkInteger,
  checkText,
  defineScripts,
  eachCallLua,
  invalidArgument,
  type Redis,
  sharedError,
} from '@x/redis-core';
import type { Locker } from '../acquire/locker';
import { lockError } from '../errors';
import { LockHandle } from '../handle/handle';
import { MultiLockHandle } from '../handle/multi-handle';
import { fencedKey } from '../keys';
import accessLua from '../lua/fenced/access.lua';
import type { LockSpec } from '../spec';
import type { Fence, FencedValue, Held } from '../types';
import { type Access, checkAccess } from './lost-updates';

interface Replies {
  access: [status: 'ok', value?: string | null] | [status: 'stale', highest: string];
}

const MAX_VALUE_BYTES: number = 16 * 2 ** 20;
const IF_UNKNOWN = 'Read the value under the lock to see whether it was written.';

const loadScripts = defineScripts<Replies>({
  access: {
    lua: [eachCallLua, accessLua],
    statuses: { ok: 'durable', stale: 'plain' },
    ifUnknown: IF_UNKNOWN,
    batch: {},
  },
});

function tokenOf(lock: Fence, lockName: string): number {
  const { name, token, tokens }: { name?: string; token?: number; tokens?: object } = Object(lock);
  const own =
    name === lockName
      ? token
      : Object.entries(tokens ?? {}).find(([each]) => each === lockName)?.[1];
  if (own === undefined) throw invalidArgument('lock', `a holding of "${lockName}"`, name ?? lock);
  return checkInteger('lock.token', own);
}

/** Makes the fenced values of one instance. */
export function fencedValues(
  redis: Redis,
  locker: Locker,
): (name: string, mutex: LockSpec) => FencedValue {
  const scripts = loadScripts(redis);
  const { lifecycle } = locker;

  /** The handle of the code that is calling, unless its token came from another process. */
  function callerOf(lock: Fence, mutex: LockSpec, token: number): LockHandle | undefined {
    const given =
      lock instanceof MultiLockHandle ? lock.handles.find(({ name }) => name === mutex.name) : lock;
    const caller = given instanceof LockHandle ? given.innermost : locker.enclosing(mutex);
    return caller?.token === token ? caller : undefined;
  }

  return (name, mutex) => {
    const key = fencedKey(redis.namespace, mutex.name, name);

    async function send(
      lock: Fence,
      action: Access['action'],
      value: string,
    ): Promise<string | undefined> {
      const token = tokenOf(lock, mutex.name);
      if (!lifecycle.isOpen && !isHeld(lock)) throw lifecycle.closedError();
      const caller = callerOf(lock, mutex, token);
      if (caller) checkAccess(redis, caller, { key, name, action });
      const { reply, resent } = await lifecycle.runEvenIfClosed(() =>
        scripts.access([key], [String(token), action, value]),
      );
      if (reply[0] === 'ok') return reply[1] ?? undefined;
      const highest = Number(reply[1]);
      const cause = lockError(
        'STALE_TOKEN',
        `A later holder of "${mutex.name}" has used "${name}" (token ${highest}, above ${token}). Acquire the lock and read again.`,
        { token, highest },
      );
      if (action === 'get' || !resent) throw cause;
      const message = `The write to "${name}" may have run before a later holder came. ${IF_UNKNOWN}`;
      throw sharedError('OUTCOME_UNKNOWN', message, { cause });
    }

    return {
      get: (lock) => redis.trace('fenced.get', name, () => send(lock, 'get', '')),
      async set(lock, value) {
        const text = checkText('value', value, MAX_VALUE_BYTES);
        await redis.trace('fenced.set', name, () => send(lock, 'set', text));
      },
      peek: () =>
        lifecycle.run(
          async () =>
            (await redis.send<string | null>(key, ['HGET', key, 'value'])).reply ?? undefined,
        ),
    };
  };
}

/** Work under a lock may finish after `close`. */
function isHeld(lock: Fence): boolean {
  try {
    (lock as Fence & Held).assertHeld();
    return true;
  } catch {
    return false;
  }
}
