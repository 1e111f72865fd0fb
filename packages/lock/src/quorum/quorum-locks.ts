import {
  checkKnownOptions,
  checkName,
  type Id,
  invalidArgument,
  type OptionNames,
  Redis,
  SHARED_OPTIONS,
  type SupportedClient,
} from '@x/redis-core';
import { Locker } from '../acquire/locker';
import { Owners } from '../server/owners';
import { LOCK_DEFAULTS } from '../settings';
import { type LockSpec, MUTEX } from '../spec';
import type { QuorumLock, QuorumLocks, QuorumLocksOptions } from '../types';
import { jitterMs, QuorumTicket } from './quorum-ticket';
import { Voter } from './voter';

const QUORUM_OPTIONS: OptionNames<QuorumLocksOptions> = { ...SHARED_OPTIONS, ...LOCK_DEFAULTS };

/** Locks that a majority of independent servers must grant. Three or five servers are usual. */
export function createQuorumLocks(
  clients: readonly SupportedClient[],
  options: QuorumLocksOptions = {},
): QuorumLocks {
  if (!Array.isArray(clients) || clients.length === 0) {
    throw invalidArgument('clients', 'an array with a client for each server', clients);
  }
  checkKnownOptions('createQuorumLocks', options, QUORUM_OPTIONS);
  const servers = clients.map(
    (client) =>
      new Redis(
        client,
        { name: 'lock', needsHashTags: false, keeps: 'all' },
        { ...options, durability: false },
      ),
  );
  if (new Set(servers.map(({ hub }) => hub)).size < servers.length) {
    throw invalidArgument('clients', 'all different', 'one client, given twice');
  }
  const owners = new Owners();
  const voters = servers.map((redis) => new Voter(redis, owners));
  const locker = new Locker(servers[0] as Redis, options, () => {
    for (const redis of servers) redis.close();
  });

  function specOf(id: Id): LockSpec {
    const name = checkName('name', id);
    return {
      name,
      id: name,
      ...MUTEX,
      newTicket: (ttlMs) => new QuorumTicket(locker, voters, name, ttlMs),
      yieldMs: () => jitterMs(0),
    };
  }

  return {
    ...locker.methodsFor<Id, QuorumLock>(specOf),
    ...locker.lifecycle.closable,
  };
}
