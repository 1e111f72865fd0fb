import { setImmediate } from 'node:timers/promises';
import {
  checkDuration,
  checkName,
  createTrace,
  DURABLE_OPTIONS,
  Lifecycle,
  type OptionNames,
  Port,
  type RedisClient,
  Watchdog,
} from '@x/redis-core';
import { workersKey } from '../keys';
import { Retry } from '../retry';
import type { Snowflake, SnowflakeOptions, WaitOptions } from '../types';
import { signalOf, Waiters } from '../waiters';
import { Layout } from './layout';
import { Minter } from './minter';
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
export function createSnowflake(client: RedisClient, options: SnowflakeOptions = {}): Snowflake {
  const port = new Port(client, 'idgen', options);
  port.mistakes.checkOptions('createSnowflake', options, SNOWFLAKE_OPTIONS);
  const name = checkName('name', options.name ?? 'default');
  const leaseMs = checkDuration('leaseMs', options.leaseMs ?? 30_000, { min: 100 });
  const layout = new Layout(options);
  const workerIds = new WorkerIds(port, workersKey(port.namespace, name), layout, leaseMs);
  const waiters = new Waiters<undefined, bigint>();
  const retry = new Retry();
  const trace = createTrace('idgen');
  const minter = new Minter(layout, workerIds, new Watchdog(port.report), (error) => {
    port.report(error);
    start();
  });
  let running: Promise<void> | undefined;
  const lifecycle = new Lifecycle(port, 'This snowflake generator', {
    onClosing(reason) {
      waiters.failAll(reason);
      retry.reset();
      const released = Promise.resolve(running).then(() => minter.release());
      void lifecycle.track(released.catch(port.report));
    },
    onDrained: () => port.close(),
  });

  /** Gets a lease if there is none, and serves the waiters. */
  async function run(): Promise<void> {
    try {
      do {
        // A timer would sleep through most of the next millisecond.
        if (minter.hasLease) await setImmediate();
        else await trace('lease', name, () => minter.acquire());
        waiters.serve(() => minter.mint());
      } while (lifecycle.isOpen && !(waiters.isEmpty && minter.hasLease));
      retry.reset();
    } catch (error) {
      if (waiters.isEmpty) port.report(error);
      waiters.failAll(error);
      if (lifecycle.isOpen) retry.later(start);
    }
    running = undefined;
  }

  function start(): void {
    // Deferred, because `run` can find the lease lost, which calls this again.
    if (lifecycle.isOpen) running ??= Promise.resolve().then(run);
  }

  function mint(): bigint | undefined {
    lifecycle.assertOpen();
    return waiters.isEmpty ? minter.mint() : undefined;
  }

  // Not an async function, which would cost as much as all the rest.
  function next(each?: WaitOptions): Promise<bigint> {
    try {
      const signal = signalOf(each, port.mistakes);
      const id = mint();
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
      const id = mint();
      if (id === undefined && !minter.hasLease && !retry.isPending) start();
      return id;
    },
    decode: (id) => layout.decode(id),
    close: (closeOptions) => lifecycle.close(closeOptions),
    [Symbol.asyncDispose]: () => lifecycle.close(),
  };
}
