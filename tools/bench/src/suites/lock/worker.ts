import { setTimeout as sleep } from 'node:timers/promises';
import { deferred, serve } from '@x/testkit/worker';
import { heapUsed, opsPerSecond } from '../../measure';
import { type Contender, LIBRARIES, type Setup } from './contenders';

let contender: Contender;
let releaseAll: () => Promise<unknown>;

async function sellOne(name: string): Promise<void> {
  const { data } = contender;
  await data.set(`${name}:sold`, String(Number(await data.get(`${name}:sold`)) + 1));
}

const api = serve({
  async open(setup: Setup): Promise<void> {
    contender = await LIBRARIES[setup.library](setup);
  },

  /** A call that gives up counts as a wait of that length, and as no sale. */
  async sell(name: string, tasks: number, ms: number): Promise<{ sales: number; waits: number[] }> {
    const waits: number[] = [];
    const endsAt = performance.now() + ms;
    let sales = 0;
    await opsPerSecond(tasks, ms, async () => {
      const askedAt = performance.now();
      const sell = async (): Promise<void> => {
        waits.push(performance.now() - askedAt);
        await sellOne(name);
        if (performance.now() < endsAt) sales++;
      };
      await contender.run(name, sell).catch(() => waits.push(performance.now() - askedAt));
    });
    return { sales, waits };
  },

  /** Gives how long each sale waited, and ends the process as soon as it has said so. */
  async sellAndExit(name: string, sales: number, restMs: number): Promise<number[]> {
    const waits: number[] = [];
    for (let askedAt = performance.now(); waits.length < sales; askedAt = performance.now()) {
      const sell = (): Promise<void> => {
        waits.push(performance.now() - askedAt);
        return sellOne(name);
      };
      await contender.run(name, sell);
      if (restMs > 0 && waits.length < sales) await sleep(restMs);
    }
    setImmediate(() => process.exit());
    return waits;
  },

  /** Sells on a name of its own. */
  async warmUp(name: string, count: number): Promise<void> {
    const own = `${name}:${process.pid}`;
    for (let n = 0; n < count; n++) await contender.run(own, () => sellOne(own));
  },

  cycle(name: string, inFlight: number, ms: number): Promise<number> {
    const nothing = async (): Promise<void> => undefined;
    return opsPerSecond(inFlight, ms, (lane) => contender.run(`${name}:${lane}`, nothing));
  },

  /** Gives the heap that each held lock takes, with its pending callback. */
  async hold(name: string, count: number): Promise<number> {
    const [before, release] = [heapUsed(), deferred()];
    const runs: Promise<unknown>[] = [];
    while (runs.length < count) {
      const batch = deferred();
      let pending = 100;
      const stay = (): Promise<void> => {
        if (--pending === 0) batch.resolve();
        return release.promise;
      };
      for (let n = 0; n < 100; n++) runs.push(contender.run(`${name}:${runs.length}`, stay));
      await batch.promise;
    }
    releaseAll = (): Promise<unknown> => {
      release.resolve();
      return Promise.allSettled(runs.splice(0));
    };
    return (heapUsed() - before) / count;
  },

  release: async (): Promise<void> => void (await releaseAll()),
});

export type LockWorker = typeof api;
