import {
  checkName,
  checkOptions,
  type Id,
  invalidArgument,
  Port,
  type RedisClient,
  SHARED_OPTIONS,
} from '@x/redis-core';
import type { Gate } from '../gates/gate';
import { Owners } from '../gates/owners';
import { Locker } from '../local/locker';
import { LOCK_DEFAULTS, LOCK_OPTIONS } from '../terms';
import type { LockOptions, QuorumLock, QuorumLocks, QuorumLocksOptions } from '../types';
import { jitterMs, QuorumTicket } from './quorum-ticket';
import { Voter } from './voter';

/** Locks that a majority of independent servers must grant. Three or five servers are usual. */
export function createQuorumLocks(
  clients: readonly RedisClient[],
  options: QuorumLocksOptions = {},
): QuorumLocks {
  if (!Array.isArray(clients) || clients.length === 0) {
    throw invalidArgument('clients', 'an array with a client for each server', clients);
  }
  const { prefix, commandTimeoutMs, onError } = checkOptions('options', options);
  const ports = clients.map(
    (client) => new Port(client, 'lock', { prefix, commandTimeoutMs, onError }),
  );
  if (new Set(ports.map(({ view }) => view.identity)).size < ports.length) {
    throw invalidArgument('clients', 'all different', 'one client, given twice');
  }
  const { mistakes } = ports[0] as Port;
  mistakes.checkOptions('createQuorumLocks', options, { ...SHARED_OPTIONS, ...LOCK_DEFAULTS });
  const known = (each?: LockOptions): LockOptions | undefined =>
    each === undefined ? each : mistakes.checkOptions('a lock', each, LOCK_OPTIONS);
  const owners = new Owners();
  const voters = ports.map((port) => new Voter(port, owners));
  const locker = new Locker({
    defaults: options,
    port: ports[0] as Port,
    scope: voters,
  });

  function gateOf(id: Id): Gate {
    const name = checkName('name', id);
    return {
      name,
      id: name,
      permits: 1,
      capacity: 1,
      nesting: 'exclusive',
      mayPassOn: true,
      newTicket: (ttlMs) => new QuorumTicket(locker.site, voters, name, ttlMs),
      courtesyMs: () => jitterMs(0),
    };
  }

  return {
    acquire: async (name, each) => locker.acquire(gateOf(name), known(each)),
    tryAcquire: async (name, each) => locker.tryAcquire(gateOf(name), known(each)),
    withLock: async <T>(
      name: Id,
      work: (lock: QuorumLock) => T,
      each?: LockOptions,
    ): Promise<Awaited<T>> => await locker.withLock(gateOf(name), work, known(each)),
    close: (closeOptions) => locker.close(closeOptions),
    [Symbol.asyncDispose]: () => locker.close(),
  };
}
