import { setImmediate } from 'node:timers/promises';
import {
  checkDuration,
  checkKnownOptions,
  checkName,
  DURABLE_OPTIONS,
  Lifecycle,
  type OptionNames,
  Redis,
  type SupportedClient,
  Watchdog,
} from '@x/redis-core';
import { workersKey } from '../keys';
import { Retry } from '../retry';
import type { Snowflake, SnowflakeOptions, WaitOptions } from '../types';
import { signalOf, Waiters } from '../waiters';
import { IdGenerator } from './generator';
import { Layout } from './layout';
import { WorkerIds } from './worker-ids';

const SNOWFLAKE_OPTIONS: OptionNames<SnowflakeOptions> = {
  ...DURABLE_OPTIONS,
  name: true,
  epoch: true,
  workerBits: true,
  sequenceBits: true,
  leaseMs: true,
};

/** Time-ordered 63-bit IDs, under a worker id that is leased from Redis on first use. */
export function createSnowflake(
  client: SupportedClient,
  options: SnowflakeOptions = {},
): Snowflake {
  const redis = new Redis(
    client,
    { name: 'idgen', needsHashTags: false, keeps: 'permanent' },
    options,
  );
  checkKnownOptions('createSnowflake', options, SNOWFLAKE_OPTIONS);
  const name = checkName('name', options.name ?? 'default');
  const leaseMs = checkDuration('leaseMs', options.leaseMs ?? 30_000, { min: 100 });
  const layout = new Layout(options);
  const workerIds = new WorkerIds(redis, workersKey(redis.namespace, name), layout, leaseMs);
  const waiters = new Waiters<undefined, bigint>();
  const retry = new Retry();
  const generator = new IdGenerator(layout, workerIds, new Watchdog(redis.report), (error) => {
    redis.report(error);
    start();
  });
  let running: Promise<void> | undefined;
  let hasLeased = false;
  const lifecycle = new Lifecycle(redis, 'This snowflake generator', {
    onClosing(reason) {
      waiters.failAll(reason);
      retry.reset();
      const released = Promise.resolve(running).then(() => generator.release());
      void lifecycle.track(released.catch(redis.report));
    },
    onDrained: () => redis.close(),
  });

  /** Gets a lease if there is none, and serves the waiters. */
  async function run(): Promise<void> {
    try {
      do {
        // A timer would sleep through most of the next millisecond.
        if (generator.hasLease) await setImmediate();
        else await redis.trace('lease', name, () => generator.acquire());
        hasLeased = true;
        waiters.serve(() => generator.generate());
      } while (lifecycle.isOpen && !(waiters.isEmpty && generator.hasLease));
      retry.reset();
    } catch (error) {
      if (waiters.isEmpty) redis.report(error);
      waiters.failAll(error);
      // One that has never had a lease asks again only when it is called again.
      if (lifecycle.isOpen) retry.later(() => hasLeased && start());
    }
    running = undefined;
  }

  function start(): void {
    // Deferred, because `run` can find the lease lost, which calls this again.
    if (lifecycle.isOpen) running ??= Promise.resolve().then(run);
  }

  function generate(): bigint | undefined {
    lifecycle.assertOpen();
    return waiters.isEmpty ? generator.generate() : undefined;
  }

  // Not an async function, which would cost as much as all the rest.
  function next(each?: WaitOptions): Promise<bigint> {
    try {
      const signal = signalOf(each);
      const id = generate();
      if (id !== undefined) return Promise.resolve(id);
      start();
      return waiters.add(undefined, signal);
    } catch (error) {
      return Promise.reject(error);
    }
  }

  return {
    next,
    nextString: (each) => next(each).then(String),
    tryNext() {
      const id = generate();
      if (id === undefined && !generator.hasLease && !retry.isPending) start();
      return id;
    },
    decode: (id) => layout.decode(id),
    ...lifecycle.closable,
  };
}
