import { setTimeout as sleep } from 'node:timers/promises';
import { createCache } from '@x/redis-cache';
import { createLocks } from '@x/redis-lock';
import { createBus, isXRedisError } from '@x/redis-streams-bus';
import { type Address, type Client, connect, serve } from '@x/testkit/worker';
import type { Figures } from '../../bench';
import { heapUsed } from '../../measure';

const QUIET = { onError: (): void => undefined };
const PERIOD_MS = 4000;

let client: Client;
let heapAtStart: number;

/** Each is a string of its own, as real payloads are. */
const payloadOf = (n: number): string => Buffer.alloc(10_000, `${n} `).toString();
const range = (length: number): number[] => Array.from({ length }, (_, n) => n);
const codeOf = (call: Promise<unknown>): Promise<string> =>
  call.then(
    () => 'ok',
    (error: unknown) => (isXRedisError(error) ? error.code : String(error)),
  );

function countsOf(codes: readonly string[]): Figures {
  const countOf = (code: string): number => codes.filter((each) => each === code).length;
  return Object.fromEntries(
    ['ok', 'UNAVAILABLE', 'OUTCOME_UNKNOWN'].map((code) => [code, countOf(code)]),
  );
}

/** Starts `perSecond` calls a second, whether or not earlier ones have ended. */
async function paced<T>(
  count: number,
  perSecond: number,
  call: (n: number) => Promise<T>,
): Promise<T[]> {
  const [startedAt, calls]: [number, Promise<T>[]] = [performance.now(), []];
  while (calls.length < count) {
    if (calls.length * 1000 > (performance.now() - startedAt) * perSecond) await sleep(1);
    else calls.push(call(calls.length));
  }
  return Promise.all(calls);
}

const api = serve({
  async open(address: Address): Promise<void> {
    client = await connect(address);
    heapAtStart = heapUsed();
  },

  /** Counts the publishes that succeed in each period, while it holds a lock with a short lease. */
  async publishBesideLock(periods: number, perSecond: number): Promise<Figures> {
    const topic = createBus(client, QUIET).topic('orders');
    const lock = await createLocks(client, { ...QUIET, leaseMs: 3000 }).acquire('held');
    const [startedAt, successes] = [performance.now(), range(periods).fill(0)];
    const publish = async (n: number): Promise<void> => {
      await topic.publish(payloadOf(n));
      const period = Math.floor((performance.now() - startedAt) / PERIOD_MS);
      if (period < periods) (successes[period] as number)++;
    };
    const codes = await paced((periods * PERIOD_MS * perSecond) / 1000, perSecond, (n) =>
      codeOf(publish(n)),
    );
    return {
      ...Object.fromEntries(successes.map((count, n) => [`period ${n + 1}`, count])),
      ...countsOf(codes),
      'locks lost': Number(lock.signal.aborted),
    };
  },

  async publishSteadily(count: number, perSecond: number): Promise<Figures> {
    const topic = createBus(client, QUIET).topic('orders');
    const codes = await paced(count, perSecond, (n) => codeOf(topic.publish(payloadOf(n))));
    return { ...countsOf(codes), 'heap kept, MB': (heapUsed() - heapAtStart) / 1e6 };
  },

  async acquireSteadily(count: number, perSecond: number): Promise<Figures> {
    const locks = createLocks(client, QUIET);
    return countsOf(await paced(count, perSecond, (n) => codeOf(locks.acquire(n))));
  },

  async publishAtOnce(count: number): Promise<Figures> {
    const topic = createBus(client, QUIET).topic('orders');
    return countsOf(await Promise.all(range(count).map((n) => codeOf(topic.publish({ n })))));
  },

  /** Sets `count` keys in one tick, and then reads 1,000 of them in one tick. */
  async setAndHit(count: number, isLarge: boolean): Promise<Figures> {
    let errors = 0;
    const cache = createCache(client, {
      name: 'shop',
      ttlMs: 600_000,
      onError: () => void errors++,
    });
    const sets = range(count).map((n) => codeOf(cache.set(n, isLarge ? payloadOf(n) : n)));
    await cache.get('beside the sets');
    const counts = countsOf(await Promise.all(sets));
    let loads = 0;
    await Promise.all(range(1000).map((n) => cache.getOrLoad(n, () => ++loads)));
    return { ...counts, loads, bypasses: cache.stats().bypasses, errors };
  },
});

export type OverloadWorker = typeof api;
