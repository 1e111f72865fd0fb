import { testEverywhere, testOn, testOnOwn } from '@x/testkit/vitest';
import { expect, vi } from 'vitest';
import { createSerialNumbers } from '../src';
import { range } from './support';

const DAY_MS = 86_400_000;
// A zone where it is about noon, so that no test meets midnight.
const OFFSET = 12 - new Date().getUTCHours();
const timeZone = `Etc/GMT${OFFSET > 0 ? '-' : '+'}${Math.abs(OFFSET)}`;
const LOCAL_NOW = Date.now() + OFFSET * 3_600_000;
const TODAY = new Date(LOCAL_NOW).toISOString().slice(0, 10).replaceAll('-', '');

const keyOf = (scene) => `${scene.prefix}idgen:serial:a%3A%7Bb%7D:${TODAY}`;
const numbersWith = (scene, client, options) =>
  scene.use(createSerialNumbers(client, { ...scene.options, name: 'a:{b}', timeZone, ...options }));
const numbersOn = async (scene, options) => numbersWith(scene, await scene.connect(), options);

testEverywhere('racing generators share one count, which grows a digit', async (scene) => {
  const both = [await numbersOn(scene, { digits: 2 }), await numbersOn(scene, { digits: 2 })];
  const numbers = await Promise.all(range(1, 120).map((n) => both[n % 2].next()));
  const expected = range(1, 120).map((n) => TODAY + String(n).padStart(2, '0'));
  expect(numbers.sort()).toEqual(expected.sort());
});

testOn(
  'single',
  'a counter in format 1 goes on, and expires a week after its day',
  async (scene) => {
    await scene.send(['SET', keyOf(scene), 41]);
    expect(await (await numbersOn(scene)).next()).toBe(`${TODAY}000042`);
    const leftMs = 8 * DAY_MS - (LOCAL_NOW % DAY_MS);
    expect(Math.abs((await scene.send(['PTTL', keyOf(scene)])) - leftMs)).toBeLessThan(600_000);
    const monthly = await numbersOn(scene, { period: 'month' });
    expect(await monthly.next()).toBe(`${TODAY.slice(0, 6)}000001`);
  },
);

testOn('cluster', "the date is the server's, whatever the process's clock says", async (scene) => {
  const client = await scene.connect();
  for (const [n, days] of [-1, 40].entries()) {
    const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + days * DAY_MS);
    const numbers = numbersWith(scene, client);
    clock.mockRestore();
    expect(await numbers.next()).toBe(`${TODAY}00000${n + 1}`);
  }
  expect(await scene.keys()).toEqual([keyOf(scene)]);
});

testOn('single', 'a lost reply skips a number, and a lost key repeats none', async (scene) => {
  const { client, proxy } = await scene.connectThroughProxy();
  const numbers = numbersWith(scene, client);
  await numbers.next();
  void proxy.dropReply(keyOf(scene));
  expect(await numbers.next()).toBe(`${TODAY}000003`);
  await scene.send(['DEL', keyOf(scene)]);
  expect(await numbers.next()).toBe(`${TODAY}000004`);
  expect(scene.errors).toMatchObject([{ code: 'COUNTER_REPAIRED', seen: 3, found: undefined }]);
});

testOnOwn('single', 'with durability, a number that no replica has is not given', async (scene) => {
  const numbers = await numbersOn(scene, { durability: { replicas: 1, timeoutMs: 20 } });
  await expect(numbers.next()).rejects.toMatchObject({ code: 'NOT_DURABLE' });
});

testOn('single', 'bad options and foreign keys are refused with the cause', async (scene) => {
  for (const bad of [{ period: 'week' }, { digits: 0 }, { timeZone: 'CST+8' }])
    await expect(numbersOn(scene, bad)).rejects.toMatchObject({ argument: Object.keys(bad)[0] });
  await expect(numbersOn(scene, { timezone: 'UTC' })).rejects.toMatchObject({
    nearest: 'timeZone',
  });
  await scene.send(['SET', keyOf(scene), 'theirs']);
  await expect((await numbersOn(scene)).next()).rejects.toMatchObject({ code: 'CORRUPT_DATA' });
});

testOn('single', 'with a floor, no number repeats after a restore or a loss', async (scene) => {
  const table = [];
  const floor = async (date) => table.findLast((number) => number.startsWith(date));
  const first = await numbersOn(scene, { floor });
  for (let n = 0; n < 5; n++) table.push(await first.next());
  await scene.send(['SET', keyOf(scene), 2]);
  table.push(await (await numbersOn(scene, { floor })).next());
  await scene.send(['DEL', keyOf(scene)]);
  table.push(await first.next());
  expect(table).toEqual(range(1, 7).map((n) => `${TODAY}00000${n}`));
  expect(await (await numbersOn(scene, { floor: 500 })).next()).toBe(`${TODAY}000501`);

  const before = await (await numbersOn(scene, { floor: 'clock' })).next();
  await scene.send(['DEL', keyOf(scene)]);
  const after = await (await numbersOn(scene, { floor: 'clock' })).next();
  expect(BigInt(after)).toBeGreaterThan(BigInt(before));
  await expect((await numbersOn(scene, { floor: () => 'INV-7' })).next()).rejects.toThrow(
    /floor's result/,
  );
});
