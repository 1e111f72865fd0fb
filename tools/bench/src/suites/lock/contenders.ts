import { createHash, randomUUID } from 'node:crypto';
import { LockFactory } from '@verrou/core';
import { RedisStore } from '@verrou/core/drivers/redis';
import { createLocks, createQuorumLocks } from '@x/redis-lock';
import { Mutex, Semaphore } from 'redis-semaphore';
import Redlock from 'redlock';
import { connectTo, type Data, type Endpoint, ioredis } from '../../clients';

export type Work = () => Promise<unknown>;

/** A library, set up as its users would. The work uses the same connection as the lock. */
export interface Contender {
  readonly data: Data;
  run(name: string, work: Work): Promise<unknown>;
}

export interface Setup extends Endpoint {
  readonly library: keyof typeof LIBRARIES;
  /** More servers, which make it a quorum. */
  readonly others?: readonly string[];
  readonly leaseMs?: number;
  /** Makes it a semaphore. */
  readonly permits?: number;
  /** For the peers, which poll. */
  readonly retryMs?: number;
  /** Use the call that takes a callback and renews, and not acquire and release. */
  readonly callback?: boolean;
}

const RELEASE =
  "if redis.call('GET', KEYS[1]) == ARGV[1] then return redis.call('DEL', KEYS[1]) end";

function endpointsOf(setup: Setup): Endpoint[] {
  return [setup, ...(setup.others ?? []).map((url) => ({ ...setup, url }))];
}

async function holding(lock: { release(): Promise<unknown> }, work: Work): Promise<void> {
  await work();
  await lock.release();
}

async function ours(setup: Setup): Promise<Contender> {
  const { leaseMs, permits, callback } = setup;
  const clients = (await Promise.all(endpointsOf(setup).map(connectTo))).map(
    ({ client }) => client,
  );
  const data = clients[0] as (typeof clients)[number];
  const single = createLocks(data, { leaseMs });
  if (permits) {
    return {
      data,
      run: async (name, work) => holding(await single.semaphore(name, { permits }).acquire(), work),
    };
  }
  const locks = clients.length > 1 ? createQuorumLocks(clients, { leaseMs }) : single;
  if (callback) return { data, run: (name, work) => locks.withLock(name, work) };
  return { data, run: async (name, work) => holding(await locks.acquire(name), work) };
}

async function redlock(setup: Setup): Promise<Contender> {
  const { retryMs, leaseMs = 30_000, callback } = setup;
  const clients = endpointsOf(setup).map((each) => ioredis(each));
  const data = clients[0] as Data;
  const retryCount = clients.length > 1 ? 10 : -1;
  const retry = retryMs ? { retryDelay: retryMs, retryJitter: retryMs / 2, retryCount } : {};
  const locks = new Redlock(clients, retry);
  if (callback) return { data, run: (name, work) => locks.using([name], leaseMs, work) };
  // A quorum frees a split vote only when it gives up, so starting again beats retrying without end.
  const acquire = (name: string): ReturnType<Redlock['acquire']> =>
    locks
      .acquire([name], leaseMs)
      .catch((error) => (retryMs ? acquire(name) : Promise.reject(error)));
  return { data, run: async (name, work) => holding(await acquire(name), work) };
}

async function redisSemaphore(setup: Setup): Promise<Contender> {
  const { retryMs, leaseMs, permits } = setup;
  const data = ioredis(setup);
  const options = { retryInterval: retryMs, lockTimeout: leaseMs };
  return {
    data,
    async run(name, work) {
      const lock = permits
        ? new Semaphore(data, name, permits, options)
        : new Mutex(data, name, options);
      await lock.acquire();
      await holding(lock, work);
    },
  };
}

async function verrou(setup: Setup): Promise<Contender> {
  const data = ioredis(setup);
  const retry = setup.retryMs ? { retry: { delay: setup.retryMs } } : {};
  const factory = new LockFactory(new RedisStore({ connection: data }), retry);
  return { data, run: (name, work) => factory.createLock(name).run(work) };
}

/** The floor: no waiting, renewal, token or deadline. */
async function bare(setup: Setup): Promise<Contender> {
  const { client, send } = await connectTo(setup);
  const sha = createHash('sha1').update(RELEASE).digest('hex');
  // These keys reach every node of a Cluster.
  for (const key of 'abc') await send(key, ['EVAL', RELEASE, '1', key, '']);
  return {
    data: client,
    async run(name, work) {
      const owner = randomUUID();
      await send(name, ['SET', name, owner, 'NX', 'PX', '30000']);
      await work();
      await send(name, ['EVALSHA', sha, '1', name, owner]);
    },
  };
}

/** The ceiling of a contended case: one task does the work, and needs no lock. */
async function unlocked(setup: Setup): Promise<Contender> {
  return { data: (await connectTo(setup)).client, run: (_name, work) => work() };
}

export const LIBRARIES = { ours, redlock, redisSemaphore, verrou, bare, unlocked };
