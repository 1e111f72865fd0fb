import { setImmediate as nextTurn } from 'node:timers/promises';
import { testOn, testOnOwn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { Redis } from '../src';
import { codeOf, loadScripts, open } from './support';

const countOf = (codes, code) => codes.filter((each) => each === code).length;
const text = (n, bytes) => String(n).padEnd(bytes);

testOnOwn(
  'single',
  'a frozen server later runs little, and nothing that was called unavailable',
  async (scene, { primary }) => {
    const { append } = open(scene, await scene.connect(), { commandTimeoutMs: 1000 });
    await until(() => append(['warm'], ['']));
    await primary.freeze();
    const codes = await Promise.all(
      Array.from({ length: 1000 }, (_, n) => codeOf(append(['k'], [text(n, 10_000)]))),
    );
    primary.thaw();
    await until(() => append(['warm'], ['']));
    const written = (await primary.send('LRANGE', 'k', 0, -1)).map(Number);
    expect(new Set(written.map((n) => codes[n]))).not.toContain('UNAVAILABLE');
    expect(countOf(codes, 'UNAVAILABLE')).toBeGreaterThan(950);
  },
);

testOn('single', 'a narrow link carries what it can, and a renewal goes first', async (scene) => {
  const { client, proxy } = await scene.connectThroughProxy();
  const { append, renew } = open(scene, client, { commandTimeoutMs: 3000 });
  const key = scene.prefix;
  await Promise.all([append([key], ['']), renew([`${key}:lease`], [])]);
  proxy.throttle(500_000);
  // Ten seconds' worth, and three seconds to send it.
  const writes = Array.from({ length: 500 }, (_, n) => codeOf(append([key], [text(n, 10_000)])));
  await renew([`${key}:lease`], []);
  const ahead = await scene.send(['LLEN', key]);
  const codes = await Promise.all(writes);
  expect(ahead).toBeLessThan(countOf(codes, 'ok'));
  expect(countOf(codes, 'UNAVAILABLE')).toBeGreaterThan(300);
  expect((await scene.send(['LLEN', key])) - 1).toBeLessThanOrEqual(
    500 - countOf(codes, 'UNAVAILABLE'),
  );
});

testOnOwn(
  'single',
  'a burst of many windows keeps its order, also on a server that lacks the script',
  async (scene, { primary }) => {
    const { append } = open(scene, await scene.connect(), { commandTimeoutMs: 30_000 });
    const numbers = Array.from({ length: 3000 }, (_, n) => n);
    const writes = [];
    for (const n of numbers) {
      writes.push(append(['k'], [text(n, 1000)]));
      if (n % 500 === 0) await nextTurn();
    }
    await Promise.all(writes);
    expect((await primary.send('LRANGE', 'k', 0, -1)).map(Number)).toEqual(numbers);
  },
);

testOnOwn(
  'single',
  'a steady flow of urgent commands does not starve the queue after NOSCRIPT',
  async (scene) => {
    const { redis, increment } = open(scene, await scene.connect());
    let isFlowing = true;
    // Each is sent before the last is answered, and Redis answers them one by one.
    const flow = async () => {
      while (isFlowing) await redis.send('k', ['BLPOP', 'never', '0.01'], { isUrgent: true });
    };
    const flows = [flow(), flow()];
    const codes = [await codeOf(increment(['k'], [])), await codeOf(increment(['k'], []))];
    isFlowing = false;
    await Promise.all(flows);
    expect(codes).toEqual(['ok', 'ok']);
  },
);

testOn('single', "a flood in one package does not hold up another's calls", async (scene) => {
  const { client, proxy } = await scene.connectThroughProxy();
  const { append } = open(scene, client, { commandTimeoutMs: 60_000 });
  const other = loadScripts(scene.use(new Redis(client, { name: 'other' }, scene.options)));
  const key = scene.prefix;
  await Promise.all([append([key], ['']), other.append([key], [''])]);
  proxy.throttle(500_000);
  // Ten seconds' worth.
  const flood = Array.from({ length: 500 }, (_, n) => append([key], [text(n, 10_000)]));
  const calls = await Promise.all(Array.from({ length: 100 }, () => other.append([key], ['x'])));
  proxy.unthrottle();
  await Promise.all(flood);
  // A reply is the list's length, and so counts what went ahead.
  expect(calls.at(-1).reply[1] - 102).toBeLessThan(100);
});
