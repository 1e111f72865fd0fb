import { testEverywhere, testOn, testOnOwn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createCheckIns, createVisitors } from '../src';
import { DAY_MS, dateIn, times, timeZone, withClockOff } from './support';

const keyOf = (scene, tag, date) => `${scene.prefix}activity:visitors:{${tag}}:${date}`;
const visitorsWith = (scene, client, options) =>
  scene.use(createVisitors(client, { ...scene.options, name: 'site', timeZone, ...options }));
const visitorsOn = async (scene, options) => visitorsWith(scene, await scene.connect(), options);

testEverywhere('a visitor counts once over a range, and in one scope', async (scene) => {
  const visitors = await visitorsOn(scene);
  await Promise.all([
    times(3, (n) => visitors.add('regular', { at: dateIn(-n) })),
    times(3, (n) => visitors.add(n, { at: dateIn(-n) })),
    times(20, (n) => visitors.add(n % 4, { scope: `/shop/{${n % 10}}` })),
    visitors.add('regular'),
    visitors.add('new'),
  ]);
  expect(await visitors.count()).toBe(3);
  expect(await visitors.count({ to: dateIn(-1) })).toBe(2);
  expect(await visitors.count({ from: dateIn(-399) })).toBe(5);
  expect(await times(10, (n) => visitors.count({ scope: `/shop/{${n}}` }))).toEqual(
    Array(10).fill(2),
  );
});

testOn('single', '30,000 visitors over overlapping days are counted within 2%', async (scene) => {
  const visitors = await visitorsOn(scene, { commandTimeoutMs: 30_000 });
  for (const [n, at] of [dateIn(-1), undefined].entries())
    await times(20_000, (id) => visitors.add(id + n * 10_000, { at }));
  expect(Math.abs((await visitors.count({ from: dateIn(-1) })) - 30_000)).toBeLessThan(600);
});

testOn('cluster', "today is the server's, and a lost reply counts nobody twice", async (scene) => {
  const { client, proxy } = await scene.connectThroughProxy();
  const visitors = withClockOff(2, () => visitorsWith(scene, client));
  await visitors.add('a');
  const dropped = proxy.dropReply(keyOf(scene, 'site', dateIn(0)));
  await Promise.all([visitors.add('b'), dropped]);
  expect([await scene.keys(), await visitors.count()]).toEqual([
    [keyOf(scene, 'site', dateIn(0))],
    2,
  ]);
});

testOn('single', 'a day expires after keepDays, and an older visit is dropped', async (scene) => {
  const visitors = await visitorsOn(scene, { keepDays: 7 });
  await Promise.all([visitors.add('a'), visitors.add('a', { at: dateIn(-10) })]);
  const key = keyOf(scene, 'site', dateIn(0));
  expect(await scene.keys()).toEqual([key]);
  const days = (await scene.send(['PTTL', key])) / DAY_MS;
  expect([days > 7.5, days < 9.5]).toEqual([true, true]);
});

// Format 1. Add a fixture for a new format, and never change this one.
testOn('cluster', 'visits in format 1 keep their meaning', async (scene) => {
  await scene.send(['PFADD', keyOf(scene, 'a%3Ab:Zoë:%7B7%7D', '2099-09-20'), 'x', '7']);
  const visitors = await visitorsOn(scene, { name: 'a:b' });
  await visitors.add(7, { at: '2099-09-21', scope: 'Zoë:{7}' });
  expect(await visitors.count({ from: '2099-09-01', to: '2099-09-30', scope: 'Zoë:{7}' })).toBe(2);
});

testOn(
  'single',
  'a foreign key fails only its own calls, and bad ranges are refused',
  async (scene) => {
    const [visitors, key] = [await visitorsOn(scene), keyOf(scene, 'site:bad', dateIn(0))];
    await scene.send(['SET', key, 'theirs']);
    const refused = { code: 'CORRUPT_DATA', key };
    await Promise.all([
      expect(visitors.add('a', { scope: 'bad' })).rejects.toMatchObject(refused),
      visitors.add('a'),
    ]);
    await expect(visitors.count({ from: dateIn(-3), scope: 'bad' })).rejects.toMatchObject(refused);
    expect([await visitors.count(), await scene.send(['GET', key])]).toEqual([1, 'theirs']);
    for (const from of [dateIn(1), '1970-01-01', '2026-04-31'])
      await expect(visitors.count({ from })).rejects.toMatchObject({ argument: 'from' });
  },
);

testOnOwn(
  'single',
  'a server at maxmemory refuses a visit, and still counts',
  async (scene, { primary }) => {
    const visitors = await visitorsOn(scene);
    await visitors.add('a');
    await primary.send('CONFIG', 'SET', 'maxmemory', 1);
    await expect(visitors.add('b')).rejects.toMatchObject({ code: 'UNAVAILABLE' });
    expect(await visitors.count()).toBe(1);
  },
);

testOn('single', 'a range with a day that is no longer kept is refused', async (scene) => {
  const visitors = await visitorsOn(scene, { keepDays: 7 });
  await visitors.add('a', { at: dateIn(-7) });
  expect(await visitors.count({ from: dateIn(-7) })).toBe(1);
  await expect(visitors.count({ from: dateIn(-29) })).rejects.toMatchObject({ argument: 'from' });
  await expect(visitors.count({ to: dateIn(-29) })).rejects.toMatchObject({ argument: 'to' });
});

testOnOwn(
  'sentinel',
  'a visit or an erasure that the replica lacks is not acknowledged',
  async (scene, sentinel) => {
    const visitors = await visitorsOn(scene);
    const checkIns = scene.use(
      createCheckIns(await scene.connect(), { ...scene.options, name: 'daily' }),
    );
    await Promise.all([visitors.add('a'), checkIns.checkIn('a')]);
    await sentinel.shards[0].replicas[0].freeze();
    const outcomes = await Promise.allSettled([visitors.add('a'), checkIns.erase('absent')]);
    expect(outcomes).toMatchObject(Array(2).fill({ reason: { code: 'NOT_DURABLE' } }));
  },
);
