import { scrollNearby } from '@x/redis-feed';
import { seededRandom } from '@x/testkit';
import type { Bench, Figures } from '../../bench';

const HERE = { longitude: 121.47, latitude: 31.23, radiusM: 10_000 };
const METRES_PER_DEGREE = 111_226;
const REPEATS = 5;

/** Spreads the places evenly over the circle. */
async function fill({ server }: Bench): Promise<void> {
  const random = seededRandom(1);
  for (let start = 0; start < 100_000; start += 1000) {
    const places = Array.from({ length: 1000 }, (_, n) => {
      const degrees = (Math.sqrt(random(1e9) / 1e9) * HERE.radiusM) / METRES_PER_DEGREE;
      const angle = (random(1e9) / 1e9) * 2 * Math.PI;
      const east = (degrees * Math.cos(angle)) / Math.cos((HERE.latitude * Math.PI) / 180);
      return [
        HERE.longitude + east,
        HERE.latitude + degrees * Math.sin(angle),
        `shop:${start + n}`,
      ];
    });
    await server.send('GEOADD', 'shops', ...places.flat());
  }
}

export async function nearby(bench: Bench): Promise<void> {
  const [client, { server }] = [await bench.connect(), bench];
  await fill(bench);
  const page = (after?: string, limit = 20): ReturnType<typeof scrollNearby> =>
    scrollNearby(client, 'shops', { ...HERE, after, limit });
  const cursors: (string | undefined)[] = [undefined];
  while (cursors.length <= 50) cursors.push((await page(cursors.at(-1), 1000)).nextCursor);

  const circle = ['FROMLONLAT', HERE.longitude, HERE.latitude, 'BYRADIUS', HERE.radiusM, 'm'];
  const reads: Record<string, () => Promise<unknown>> = {
    'scrollNearby, first page': () => page(),
    'scrollNearby, 1,000 deep': () => page(cursors[1]),
    'scrollNearby, 50,000 deep': () => page(cursors[50]),
    'GEOSEARCH, first page': () =>
      server.send('GEOSEARCH', 'shops', ...circle, 'ASC', 'COUNT', 20, 'WITHDIST'),
  };
  async function measure(read: () => Promise<unknown>): Promise<Figures> {
    await server.send('CONFIG', 'RESETSTAT');
    for (let n = 0; n < REPEATS; n++) await read();
    const stats = await server.send('INFO', 'commandstats');
    const [, microseconds] = /cmdstat_(?:evalsha|geosearch):calls=\d+,usec=(\d+)/.exec(stats) ?? [];
    return { "Redis's time for a page, ms": Number(microseconds) / REPEATS / 1000 };
  }
  const entries = Object.entries(reads).map(([name, read]) => [name, () => measure(read)] as const);
  bench.print(await bench.interleave(new Map(entries)));
}
