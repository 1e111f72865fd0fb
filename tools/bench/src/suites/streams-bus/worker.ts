import { setTimeout as sleep } from 'node:timers/promises';
import { deferred, serve } from '@x/testkit/worker';
import type { Endpoint } from '../../clients';
import { heapUsed, opsPerSecond, percentile } from '../../measure';
import { type Contender, LIBRARIES, type Library, message } from './contenders';

let contender: Contender;

async function fill(count: number): Promise<void> {
  let sent = 0;
  const lane = async (): Promise<void> => {
    while (sent < count) await contender.publish(message(sent++));
  };
  await Promise.all(Array.from({ length: 256 }, lane));
}

const api = serve({
  async open(library: Library, endpoint: Endpoint, name: string): Promise<void> {
    contender = await LIBRARIES[library](endpoint, name);
  },

  publish(inFlight: number, ms: number): Promise<number> {
    let n = 0;
    return opsPerSecond(inFlight, ms, () => contender.publish(message(n++)));
  },

  /** Messages a second, from the first handler to the last, so that connecting is left out. */
  async drain(count: number): Promise<number> {
    await fill(count);
    const [first, last] = [deferred<number>(), deferred<number>()];
    let handled = 0;
    const stop = await contender.consume(() => {
      if (++handled === 1) first.resolve(performance.now());
      if (handled === count) last.resolve(performance.now());
    });
    const ms = (await last.promise) - (await first.promise);
    await stop();
    if (handled !== count) throw new Error(`${handled} of ${count} messages were handled`);
    return (count * 1000) / ms;
  },

  /** One message at a time, each after a pause in which the consumer goes back to waiting. */
  async latency(samples: number, pauseMs: number): Promise<{ p50: number; p99: number }> {
    let arrival = deferred<number>();
    const stop = await contender.consume(() => arrival.resolve(performance.now()));
    const times: number[] = [];
    for (let n = 0; n < samples; n++) {
      if (pauseMs > 0) await sleep(pauseMs);
      arrival = deferred();
      const sentAt = performance.now();
      await contender.publish(message(n));
      times.push((await arrival.promise) - sentAt);
    }
    await stop();
    return { p50: percentile(times, 0.5), p99: percentile(times, 0.99) };
  },

  fill,

  /** The most live heap seen while the first `count` messages are handled. */
  async heapWhileHandling(count: number): Promise<number> {
    const done = deferred();
    let [handled, most] = [0, 0];
    const stop = await contender.consume(() => {
      if (++handled <= count && handled % (count / 5) === 0) most = Math.max(most, heapUsed());
      if (handled === count) done.resolve();
    });
    await done.promise;
    await stop();
    return most;
  },
});

export type BusWorker = typeof api;
