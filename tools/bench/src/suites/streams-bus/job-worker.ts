import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { deferred, serve } from '@x/testkit/worker';
import type { Endpoint } from '../../clients';
import { heapUsed, opsPerSecond, percentile } from '../../measure';
import { message, type Stop } from './contenders';
import { JOB_LIBRARIES, type JobContender, type JobLibrary } from './job-contenders';

const HOUR_MS = 3_600_000;
const CHUNK = 1000;

// BullMQ adds a listener for each request in flight.
setMaxListeners(0);

let contender: JobContender;
let stop: Stop | undefined;
/** How far ahead a burst is due. It follows the time that storing the last one took. */
let leadMs = 3000;
let lateness: number[] = [];
let allArrived = deferred();

/** Epoch milliseconds with fractions, on the clock that the server shares. */
const now = (): number => performance.timeOrigin + performance.now();

async function fill(count: number, at: number): Promise<void> {
  for (let n = 0; n < count; n += CHUNK) {
    const length = Math.min(CHUNK, count - n);
    await contender.delayAll(
      Array.from({ length }, (_, index) => message(n + index)),
      at,
    );
  }
}

const api = serve({
  async open(library: JobLibrary, endpoint: Endpoint, name: string): Promise<void> {
    contender = await JOB_LIBRARIES[library](endpoint, name);
  },
  close: async (): Promise<void> => void (await contender.close()),
  fill: (count: number): Promise<void> => fill(count, Date.now() + HOUR_MS),
  heapUsed,

  delay(inFlight: number, ms: number): Promise<number> {
    let n = 0;
    return opsPerSecond(inFlight, ms, () => contender.delay(message(n++), HOUR_MS));
  },

  /** Gives the time at which they are all due, or nothing if storing them took longer than that. */
  async prepareBurst(count: number): Promise<number | undefined> {
    const startedAt = Date.now();
    const at = startedAt + leadMs;
    await fill(count, at);
    leadMs = Math.ceil(1.3 * (Date.now() - startedAt)) + 500;
    return Date.now() < at - 100 ? at : undefined;
  },

  /** Messages a second, from the moment when they are due to the last handler. */
  async drainBurst(count: number, at: number): Promise<number> {
    const last = deferred<number>();
    let handled = 0;
    const stopServing = await contender.serve(() => {
      if (++handled === count) last.resolve(now());
    });
    const ms = (await last.promise) - at;
    await stopServing();
    return (count * 1000) / ms;
  },

  /** Each message's number is the time at which it is due. */
  async delayInTurn(samples: number, delayMs: number, pauseMs: number): Promise<void> {
    for (let sent = 0; sent < samples; sent++) {
      await contender.delay(message(now() + delayMs), delayMs);
      await sleep(pauseMs);
    }
  },

  async watchLateness(samples: number): Promise<void> {
    [lateness, allArrived] = [[], deferred()];
    stop = await contender.serve(({ n }) => {
      if (lateness.push(now() - n) === samples) allArrived.resolve();
    });
  },

  async lateness(): Promise<{ p50: number; p99: number }> {
    await allArrived.promise;
    await stop?.();
    return { p50: percentile(lateness, 0.5), p99: percentile(lateness, 0.99) };
  },

  async answer(): Promise<void> {
    stop = await contender.serve(({ n }) => ({ n }));
  },

  request(inFlight: number, ms: number): Promise<number> {
    let count = 0;
    return opsPerSecond(inFlight, ms, async () => {
      const n = count++;
      const result = (await contender.request(message(n))) as { n: number };
      if (result.n !== n) throw new Error(`Request ${n} got the result of ${result.n}`);
    });
  },
});

export type JobWorker = typeof api;
