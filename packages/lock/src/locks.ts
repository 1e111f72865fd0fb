import {
  checkBoolean,
  checkFunction,
  checkInteger,
  checkKnownOptions,
  checkName,
  DURABLE_OPTIONS,
  type Id,
  invalidArgument,
  type OptionNames,
  Redis,
  type SupportedClient,
} from '@x/redis-core';
import { Locker, type Target } from './acquire/locker';
import { startElection } from './election';
import { fencedValues } from './fenced/fenced';
import { forceRelease, inspect, listMutexes } from './server/inspect';
import { Owners } from './server/owners';
import { MAX_PERMITS, queuedLocks } from './server/queued';
import { redissonLocks } from './server/redisson';
import { checkSettings, LOCK_DEFAULTS } from './settings';
import type { LockSpec } from './spec';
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

type Names = Id | readonly Id[];
type AnyLock = Lock & MultiLock;

/** Locks on the caller's client. Does no I/O until first used. */
export function createLocks(client: SupportedClient, options: LocksOptions = {}): Locks {
  const redis = new Redis(client, { name: 'lock', needsHashTags: false, keeps: 'all' }, options);
  checkKnownOptions('createLocks', options, LOCKS_OPTIONS);
  const owners = new Owners();
  const queued = queuedLocks(redis, owners);
  const isRedisson = checkBoolean('redisson', options.redisson ?? false);
  const mutexes = isRedisson ? redissonLocks(redis, owners) : queued;
  const locker = new Locker(redis, options, () => {
    for (const part of new Set([mutexes, queued, redis])) part.close();
  });
  const { lifecycle } = locker;
  const fencedValue = fencedValues(redis, lifecycle);

  function targetOf(names: Names): Target {
    if (!Array.isArray(names)) return mutexes.mutex(checkName('name', names));
    if (names.length === 0) throw invalidArgument('names', 'at least one name', names);
    // Everyone takes locks in this one order, so no two callers can wait for each other.
    const sorted = [...new Set(Array.from(names, (name) => checkName('names', name)))].sort();
    return sorted.map((name) => mutexes.mutex(name));
  }

  function lockable<Options extends LockOptions>(
    specFor: (options?: Options) => LockSpec,
  ): Lockable<Options> {
    const methods = locker.methodsFor<Options | undefined, Lock>(specFor);
    return {
      acquire: (each) => methods.acquire(each, each),
      tryAcquire: (each) => methods.tryAcquire(each, each),
      withLock: (work, each) => methods.withLock(each, work, each),
    };
  }

  const methods = locker.methodsFor<Names, AnyLock>(targetOf);
  return {
    ...methods,
    elect(name, work, each = {}) {
      const text = checkName('name', name);
      checkKnownOptions('elect', each, { leaseMs: true });
      const { leaseMs } = checkSettings(each, locker.defaults);
      const settings = { leaseMs, renew: true, minHoldMs: 0, waitMs: Infinity };
      lifecycle.assertOpen();
      return startElection(
        redis,
        (lead, signal) => methods.withLock(text, lead, { ...settings, signal }),
        checkFunction('work', work),
        locker.closing.signal,
      );
    },
    inspect: (name) => lifecycle.run(() => inspect(redis, mutexes.mutex(checkName('name', name)))),
    async *list() {
      lifecycle.assertOpen();
      if (isRedisson)
        throw invalidArgument(
          'redisson',
          'off for list(), since its keys look like any hash',
          true,
        );
      for await (const page of listMutexes(redis, queued.mutex)) {
        yield* page;
        lifecycle.assertOpen();
      }
    },
    forceRelease: (name, each = {}) =>
      lifecycle.run(() => {
        const spec = mutexes.mutex(checkName('name', name));
        const { owner } = checkKnownOptions('forceRelease', each, { owner: true });
        if (owner !== undefined) checkName('owner', owner);
        return forceRelease(redis, spec, owner).finally(() => locker.verifyHolder(spec));
      }),
    fenced: (name, guard) =>
      fencedValue(
        checkName('name', name),
        checkName('lock', checkKnownOptions('fenced', guard, { lock: true }).lock),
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
      const { permits } = checkKnownOptions('semaphore', pool, { permits: true });
      const total = checkInteger('permits', permits, { min: 1, max: MAX_PERMITS });
      return lockable((each?: PermitOptions) =>
        queued.semaphore(
          text,
          checkInteger('permits', each?.permits ?? 1, { min: 1, max: total }),
          total,
        ),
      );
    },
    ...lifecycle.closable,
  };
}
