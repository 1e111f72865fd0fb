import { setTimeout as sleep } from 'node:timers/promises';
import { FaultProxy, type Worker } from '@x/testkit';
import type { Bench, Figures, Suite } from '../../bench';
import type { OverloadWorker } from './worker';

/** Long enough for every background retry to be sent. */
const SETTLE_MS = 3000;

async function start(bench: Bench, bytesPerSecond?: number): Promise<Worker<OverloadWorker>> {
  let { address } = bench;
  if (bytesPerSecond) {
    const proxy = bench.use(await FaultProxy.start(address));
    proxy.throttle(bytesPerSecond);
    ({ address } = proxy);
  }
  const worker = await bench.worker<OverloadWorker>(new URL('./worker.ts', import.meta.url), [
    '--expose-gc',
  ]);
  await worker.call('open', address);
  return worker;
}

function print(bench: Bench, figures: Figures): void {
  bench.print(new Map([['x-redis', figures]]));
}

async function whileFrozen(bench: Bench, work: () => Promise<Figures>): Promise<Figures> {
  await bench.server.send('CONFIG', 'RESETSTAT');
  await bench.server.freeze();
  const figures = await work();
  bench.server.thaw();
  await sleep(SETTLE_MS);
  return figures;
}

// These count outcomes and not time, so each runs once.
export const suite: Suite = {
  async '400 publishes of 10 KB a second into a link of 2 MB/s, by 4 s'(bench) {
    print(bench, await (await start(bench, 2_000_000)).call('publishBesideLock', 5, 400));
  },

  async '5,000 publishes of 10 KB to a frozen server'(bench) {
    const worker = await start(bench);
    await worker.call('publishSteadily', 100, 10_000);
    const figures = await whileFrozen(bench, () => worker.call('publishSteadily', 5000, 1000));
    print(bench, { ...figures, 'written on waking': await bench.callsOf('xadd') });
  },

  async '200 acquires on a frozen server'(bench) {
    const worker = await start(bench);
    const figures = await whileFrozen(bench, () => worker.call('acquireSteadily', 200, 20));
    print(bench, { ...figures, 'scripts on waking': await bench.callsOf('evalsha') });
  },

  async '100,000 publishes in one tick'(bench) {
    print(bench, await (await start(bench)).call('publishAtOnce', 100_000));
  },

  async '1,000 cache sets and hits of 10 KB in one tick, at 100 Mbit/s'(bench) {
    print(bench, await (await start(bench, 12_500_000)).call('setAndHit', 1000, true));
  },

  async '20,000 cache sets in one tick'(bench) {
    print(bench, await (await start(bench)).call('setAndHit', 20_000, false));
  },
};
