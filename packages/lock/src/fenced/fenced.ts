import {
  checkInteger,
  checkText,
  defineScripts,
  eachCallLua,
  invalidArgument,
  type Lifecycle,
  type Redis,
  sharedError,
} from '@x/redis-core';
import { lockError } from '../errors';
import { LockHandle } from '../handle/handle';
import { fencedKey } from '../keys';
import accessLua from '../lua/fenced/access.lua';
import type { Fence, FencedValue, Held } from '../types';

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
  lifecycle: Lifecycle,
): (name: string, lockName: string) => FencedValue {
  const scripts = loadScripts(redis);

  return (name, lockName) => {
    const key = fencedKey(redis.namespace, lockName, name);

    async function send(
      lock: Fence,
      action: 'get' | 'set',
      value: string,
    ): Promise<string | undefined> {
      const token = tokenOf(lock, lockName);
      if (!lifecycle.isOpen && !isHeld(lock)) throw lifecycle.closedError();
      const { reply, resent } = await lifecycle.runEvenIfClosed(() =>
        scripts.access([key], [String(token), action, value]),
      );
      if (reply[0] === 'ok') return reply[1] ?? undefined;
      const highest = Number(reply[1]);
      const cause = lockError(
        'STALE_TOKEN',
        `A later holder of "${lockName}" has used "${name}" (token ${highest}, above ${token}). Acquire the lock and read again.`,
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
        if (lock instanceof LockHandle && lock.spec.mode !== 'exclusive') {
          const kind = lock.spec.mode === 'shared' ? 'the read side of a lock' : 'a semaphore';
          const message = `"${name}" cannot be written under ${kind}, whose holders overlap, so its token fences nothing. Use a mutex.`;
          throw sharedError('INVALID_ARGUMENT', message, { argument: 'lock' });
        }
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
