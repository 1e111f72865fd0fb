import { scroll } from '@x/redis-feed';
import type { RedisClientType } from 'redis';
import type { Bench, Figures } from '../../bench';
import { opsPerSecond } from '../../measure';

const DEPTH = 1_000_000;
const FILL = `for n = ARGV[1], ARGV[1] + 9999 do
  redis.call('ZADD', KEYS[1], ARGV[2] == 'tied' and 1790000000000 or 1790000000000 + n, 'post:' .. 1e9 + n)
end`;

/** Gives the cursor of an item that has `below` items under it. */
async function cursorAt(client: RedisClientType, key: string, below: number): Promise<string> {
  await client.zRangeStore('one', key, below, below);
  return (await scroll(client, 'one')).nextCursor as string;
}

export async function scrolling(bench: Bench): Promise<void> {
  const client = (await bench.connect()) as RedisClientType;
  for (const key of ['spread', 'tied']) {
    for (let n = 0; n <= DEPTH; n += 10_000)
      await client.eval(FILL, { keys: [key], arguments: [`${n}`, key] });
  }
  const top = await cursorAt(client, 'spread', DEPTH + 9980);
  const deep = await cursorAt(client, 'spread', 9999);
  const [tied, removed] = [
    await cursorAt(client, 'tied', (DEPTH / 3) | 0),
    await cursorAt(client, 'tied', DEPTH / 5),
  ];
  await client.zRemRangeByRank('tied', DEPTH / 5, DEPTH / 5);

  const reads: Record<string, () => Promise<unknown>> = {
    'scroll, near the top': () => scroll(client, 'spread', { after: top }),
    'scroll, 1,000,000 deep': () => scroll(client, 'spread', { after: deep }),
    'scroll, in a million ties': () => scroll(client, 'tied', { after: tied }),
    "the same, with the cursor's item removed": () => scroll(client, 'tied', { after: removed }),
    'bare zRangeWithScores': () => client.zRangeWithScores('spread', 20, 39, { REV: true }),
  };
  const measure = async (read: () => Promise<unknown>): Promise<Figures> => ({
    'pages/s, 64 in flight': await opsPerSecond(64, 400, read),
    'pages/s, one at a time': await opsPerSecond(1, 200, read),
  });
  const entries = Object.entries(reads).map(([name, read]) => [name, () => measure(read)] as const);
  bench.print(await bench.interleave(new Map(entries)));
}
