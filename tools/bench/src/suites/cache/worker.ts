import { setTimeout as sleep } from 'node:timers/promises';
import { serve } from '@x/testkit/worker';
import { opsPerSecond } from '../../measure';
import { LIBRARIES, type Read, type Setup } from './contenders';
import { KEYS, shopOf } from './fixtures';

let read: Read;
let loadMs = 0;
let loads = 0;

async function load(key: string): Promise<object> {
  loads++;
  if (loadMs > 0) await sleep(loadMs);
  return shopOf(key);
}

const api = serve({
  async open(setup: Setup): Promise<void> {
    const loadDated = async (key: string): Promise<object> => ({
      ...(await load(key)),
      openedAt: new Date(0),
    });
    read = await LIBRARIES[setup.library](setup, setup.dated ? loadDated : load);
    for (const key of KEYS) await read(key);
  },

  /** Gives reads a second. Each lane reads `run` keys in a row between looks at the clock. */
  async hit(inFlight: number, run: number, ms: number): Promise<number> {
    const before = loads;
    let next = 0;
    const rate = await opsPerSecond(inFlight, ms, async () => {
      for (let count = 0; count < run; count++) await read(KEYS[next++ % KEYS.length] as string);
    });
    if (loads > before) throw new Error(`${loads - before} reads were not hits`);
    return rate * run;
  },

  async stampede(key: string, callers: number, ms: number): Promise<{ loads: number; ms: number }> {
    const [before, startedAt] = [loads, performance.now()];
    loadMs = ms;
    await Promise.all(Array.from({ length: callers }, () => read(key)));
    return { loads: loads - before, ms: performance.now() - startedAt };
  },

  /** How long a read takes, or `patienceMs` if it has not answered by then. */
  async time(key: string, ms: number, patienceMs: number): Promise<number> {
    const startedAt = performance.now();
    loadMs = ms;
    await Promise.race([read(key), sleep(patienceMs)]);
    return Math.min(performance.now() - startedAt, patienceMs);
  },
});

export type CacheWorker = typeof api;
