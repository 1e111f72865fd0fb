import { createFeed, type Feed } from '@x/redis-feed';
import type { RedisClientType } from 'redis';
import type { Bench, Figures } from '../../bench';
import { heapUsed, opsPerSecond } from '../../measure';

async function addFollowers(feed: Feed, author: string, count: number): Promise<void> {
  for (let at = 0; at < count; at += 1000) {
    await Promise.all(
      Array.from({ length: 1000 }, (_, n) => feed.follow(`${author}-${at + n}`, author)),
    );
  }
}

/** The most live heap that `work` adds, seen through a full collection every few milliseconds. */
async function peakHeap(work: () => Promise<unknown>): Promise<number> {
  const before = heapUsed();
  let peak = before;
  const timer = setInterval(() => {
    peak = Math.max(peak, heapUsed());
  }, 1);
  await work().finally(() => clearInterval(timer));
  return peak - before;
}

export async function fanOut(bench: Bench): Promise<void> {
  const client = (await bench.connect()) as RedisClientType;
  const feed = bench.use(createFeed(client, { name: 'home', fanOutLimit: Infinity }));
  await addFollowers(feed, 'small', 10_000);
  await addFollowers(feed, 'large', 100_000);
  await client.configSet('slowlog-log-slower-than', '200');
  let id = 0;

  async function bare(): Promise<void> {
    const item = `small:${id++}`;
    const followers = await client.zRange('xr:feed:{home:small}:followers', 0, -1);
    const push = (user: string): Promise<unknown>[] => [
      client.sendCommand(['ZADD', `inbox:${user}`, String(Date.now()), item]),
      client.sendCommand(['ZREMRANGEBYRANK', `inbox:${user}`, '0', '-801']),
    ];
    await Promise.all(followers.flatMap(push));
  }

  const measure =
    (followers: number, publish: () => Promise<unknown>) => async (): Promise<Figures> => {
      await client.sendCommand(['SLOWLOG', 'RESET']);
      const rate = await opsPerSecond(1, 300, publish);
      const slowest = await client.sendCommand<[number, number, number][]>([
        'SLOWLOG',
        'GET',
        '100000',
      ]);
      return {
        'followers/s': rate * followers,
        'longest command, ms': Math.max(0, ...slowest.map(([, , micros]) => micros)) / 1000,
        'peak heap, MB': (await peakHeap(publish)) / 1e6,
      };
    };
  await client.configSet('slowlog-max-len', '100000');
  const contenders = new Map([
    ['x-redis, 10,000 followers', measure(10_000, () => feed.publish('small', { id: id++ }))],
    ['x-redis, 100,000 followers', measure(100_000, () => feed.publish('large', { id: id++ }))],
    ['pipelined ZADD and trim, 10,000', measure(10_000, bare)],
  ]);
  bench.print(await bench.interleave(contenders));
}

export async function mergedTimeline(bench: Bench): Promise<void> {
  const client = (await bench.connect()) as RedisClientType;
  const feed = bench.use(createFeed(client, { name: 'home', fanOutLimit: 1 }));
  for (let author = 0; author < 25; author++) {
    await feed.follow('reader', author);
    if (author < 5) await feed.follow('another', author);
  }
  for (let id = 0; id < 1000; id++) await feed.publish(id % 25, { id });

  async function measure(): Promise<Figures> {
    const writes = async (): Promise<number> =>
      Number(/total_writes_processed:(\d+)/.exec(await client.info('stats'))?.[1]);
    const before = await writes();
    await feed.timeline('reader');
    // One of the server's writes is the answer to the first INFO.
    const roundTrips = (await writes()) - before - 1;
    return {
      'round trips': roundTrips,
      'pages/s, 64 in flight': await opsPerSecond(64, 400, () => feed.timeline('reader')),
    };
  }
  bench.print(await bench.interleave(new Map([['5 merged and 20 pushed authors', measure]])));
}
