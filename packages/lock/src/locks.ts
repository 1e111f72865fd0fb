import {
  checkBoolean,
  checkInteger,
  checkName,
  DURABLE_OPTIONS,
  type Id,
  invalidArgument,
  type OptionNames,
  Port,
  type RedisClient,
} from '@x/redis-core';
import { fencedValues } from './fenced';
import type { Gate } from './gates/gate';
import { Owners } from './gates/owners';
import { MAX_PERMITS, QueuedGates } from './gates/queued';
import { RedissonGates } from './gates/redisson';
import type { ServerGate } from './gates/server-gate';
import { forceRelease, inspect } from './inspect';
import { Locker, type Target } from './local/locker';
import { LOCK_DEFAULTS, LOCK_OPTIONS } from './terms';
import type {
  Lock,
  Lockable,
  LockOptions,
  Locks,
  LocksOptions,
  MultiLock,
  PermitOptions,
} from './types';

const LOCKS_OPTIONS: OptionNames<LocksOptions> = {
  ...DURABLE_OPTIONS,
  ...LOCK_DEFAULTS,
  redisson: true,
};
const PERMIT_OPTIONS: OptionNames<PermitOptions> = { ...LOCK_OPTIONS, permits: true };

type Names = Id | readonly Id[];
type AnyLock = Lock & MultiLock;

/** Locks on the caller's node-redis client, cluster or sentinel. Does no I/O until first used. */
export function createLocks(client: RedisClient, options: LocksOptions = {}): Locks {
  const port = new Port(client, 'lock', options);
  const { mistakes } = port;
  mistakes.checkOptions('createLocks', options, LOCKS_OPTIONS);
  const known = <Options>(each: Options, names: Record<string, true> = LOCK_OPTIONS): Options =>
    each === undefined ? each : mistakes.checkOptions('a lock', each, names);
  const owners = new Owners();
  const queued = new QueuedGates(port, owners);
  const isShared = checkBoolean('redisson', options.redisson ?? false);
  const mutexes = isShared ? new RedissonGates(port, owners) : queued;
  const locker = new Locker({
    defaults: options,
    port,
    scope: port.view.identity,
    onDrained() {
      for (const part of new Set([mutexes, queued, port])) part.close();
    },
  });
  const fencedValue = fencedValues(port, locker);

  function targetOf(names: Names): Target {
    if (!Array.isArray(names)) return mutexes.mutex(checkName('name', names));
    if (names.length === 0) throw invalidArgument('names', 'at least one name', names);
    // Everyone takes locks in this one order, so no two callers can wait for each other.
    const sorted = [...new Set(Array.from(names, (name) => checkName('names', name)))].sort();
    return sorted.map((name) => mutexes.mutex(name));
  }

  async function operate<T>(
    name: Id,
    operation: (port: Port, gate: ServerGate) => Promise<T>,
  ): Promise<T> {
    locker.lifecycle.assertOpen();
    return locker.lifecycle.track(operation(port, mutexes.mutex(checkName('name', name))));
  }

  function lockable<Options extends LockOptions>(
    gateFor: (options?: Options) => Gate,
    names?: Record<string, true>,
  ): Lockable<Options> {
    return {
      acquire: async (each) => locker.acquire(gateFor(each), known(each, names)),
      tryAcquire: async (each) => locker.tryAcquire(gateFor(each), known(each, names)),
      withLock: async <T>(work: (lock: Lock) => T, each?: Options): Promise<Awaited<T>> =>
        await locker.withLock(gateFor(each), work, known(each, names)),
    };
  }

  return {
    acquire: async (names: Names, each?: LockOptions) =>
      await locker.acquire<AnyLock>(targetOf(names), known(each)),
    tryAcquire: async (names: Names, each?: LockOptions) =>
      await locker.tryAcquire<AnyLock>(targetOf(names), known(each)),
    withLock: async <T>(
      names: Names,
      work: (lock: AnyLock) => T,
      each?: LockOptions,
    ): Promise<Awaited<T>> => await locker.withLock(targetOf(names), work, known(each)),
    inspect: (name) => operate(name, inspect),
    forceRelease: (name) =>
      operate(name, (_, gate) => forceRelease(port, gate).finally(() => locker.verify(gate))),
    fenced: (name, guard) =>
      fencedValue(
        checkName('name', name),
        queued.mutex(
          checkName('lock', mistakes.checkOptions('fenced', guard, { lock: true }).lock),
        ),
      ),
    readWrite(name) {
      const text = checkName('name', name);
      return {
        read: lockable(() => queued.readWrite(text, 'shared')),
        write: lockable(() => queued.readWrite(text, 'exclusive')),
      };
    },
    semaphore(name, pool) {
      const text = checkName('name', name);
      const { permits } = mistakes.checkOptions('semaphore', pool, { permits: true });
      const total = checkInteger('permits', permits, { min: 1, max: MAX_PERMITS });
      return lockable(
        (each?: PermitOptions) =>
          queued.semaphore(
            text,
            checkInteger('permits', each?.permits ?? 1, { min: 1, max: total }),
            total,
          ),
        PERMIT_OPTIONS,
      );
    },
    close: (closeOptions) => locker.close(closeOptions),
    [Symbol.asyncDispose]: () => locker.close(),
  };
}
