import {
  type BatchedScript,
  batchedScript,
  checkInteger,
  checkText,
  eachCallLua,
  invalidArgument,
  type Port,
  sharedError,
  writeScript,
} from '@x/redis-core';
import { lockError } from './errors';
import type { Gate } from './gates/gate';
import { fencedKey } from './keys';
import { Handle } from './local/handle';
import type { Locker } from './local/locker';
import { MultiHandle } from './local/multi-handle';
import access from './lua/fenced/access.lua';
import { noteAccess } from './overlaps';
import type { Fence, FencedValue, Held } from './types';

type Reply = ['ok', value: string | null] | ['stale', highest: string];

const MAX_VALUE_BYTES: number = 16 * 2 ** 20;
const IF_UNKNOWN = 'Read the value under the lock to see whether it was written.';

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
  port: Port,
  locker: Locker,
): (name: string, mutex: Gate) => FencedValue {
  const script = writeScript([eachCallLua, access], IF_UNKNOWN);
  const run: BatchedScript<Reply> = batchedScript(port, script, port.durable);
  const { lifecycle } = locker;

  return (name, mutex) => {
    const lockName = mutex.name;
    const key = fencedKey(port.namespace, lockName, name);

    async function send(
      lock: Fence,
      action: 'get' | 'set',
      value: string,
    ): Promise<string | undefined> {
      const token = tokenOf(lock, lockName);
      if (!lifecycle.isOpen && !isHeld(lock)) throw lifecycle.closedError();
      const given =
        lock instanceof MultiHandle ? lock.handles.find((each) => each.name === lockName) : lock;
      const enclosing = given instanceof Handle ? given.innermost : locker.enclosing(mutex);
      const caller = enclosing?.token === token ? enclosing : undefined;
      if (caller && caller.gate.nesting !== 'exclusive') {
        const kind = caller.gate.nesting === 'shared' ? 'the read side of a lock' : 'a semaphore';
        const message = `"${name}" was written under ${kind}, whose holders overlap, so its token fences nothing. Use a mutex.`;
        if (action === 'set')
          port.mistakes.once(kind, () =>
            sharedError('INVALID_ARGUMENT', message, { argument: 'lock' }),
          );
      } else if (caller) {
        if (caller.terms.reentrant) caller.noteActivity();
        noteAccess(caller, key, name, action, port.report);
      }
      const { reply, resent, notDurable } = await lifecycle.track(
        run([key], [String(token), action, value]),
      );
      if (reply[0] === 'ok') {
        if (notDurable) throw notDurable;
        return reply[1] ?? undefined;
      }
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
      get: (lock) => locker.trace('fenced.get', name, () => send(lock, 'get', '')),
      async set(lock, value) {
        const text = checkText('value', value, MAX_VALUE_BYTES);
        await locker.trace('fenced.set', name, () => send(lock, 'set', text));
      },
      async peek() {
        lifecycle.assertOpen();
        const read = port.send<string | null>(key, ['HGET', key, 'value']);
        return (await lifecycle.track(read)).reply ?? undefined;
      },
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
