import { seededRandom, testEverywhere, testOn, testOnOwn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createCheckIns } from '../src';
import { DAY_MS, dateIn, times, timeZone, withClockOff } from './support';

const keyOf = (scene, user, part) => `${scene.prefix}activity:check-ins:{daily:${user}}:${part}`;
const checkInsWith = (scene, client, options) =>
  scene.use(createCheckIns(client, { ...scene.options, name: 'daily', timeZone, ...options }));
const checkInsOn = async (scene, options) => checkInsWith(scene, await scene.connect(), options);

testEverywhere('of racing calls one is first, and so is its repeat', async (scene) => {
  const both = [await checkInsOn(scene), await checkInsOn(scene)];
  const race = () => times(20, (n) => both[n % 2].checkIn(7, { requestId: n }));
  const results = await race();
  expect(results.filter(({ first }) => first)).toEqual([
    { first: true, streak: 1, date: dateIn(0) },
  ]);
  expect(await race()).toEqual(results);
  expect(await both[0].checkIn('7')).toMatchObject({ first: false, streak: 1 });
});

testEverywhere('a call whose reply is lost is still first', async (scene) => {
  const { client, proxy } = await scene.connectThroughProxy();
  const checkIns = checkInsWith(scene, client);
  await checkIns.checkIn('other');
  await checkIns.checkIn('a', { at: dateIn(-1) });
  const dropped = proxy.dropReply(keyOf(scene, 'a', 'days'));
  expect(await checkIns.checkIn('a')).toMatchObject({ first: true, streak: 2 });
  await dropped;
});

testOn('single', 'a repeat after midnight checks in no new day, for two days', async (scene) => {
  const checkIns = await checkInsOn(scene);
  const won = await checkIns.checkIn('a', { at: dateIn(-1), requestId: 'r' });
  expect(await checkIns.checkIn('a', { requestId: 'r' })).toEqual(won);
  expect(await checkIns.days('a')).toEqual([dateIn(-1)]);

  const winners = keyOf(scene, 'a', 'winners');
  expect((await scene.send(['PTTL', winners])) / DAY_MS).toBeCloseTo(2);
  const [member] = await scene.send(['ZRANGE', winners, 0, -1]);
  await scene.send(['ZADD', winners, Date.now() - 60_000, member]);
  expect(await checkIns.checkIn('a', { requestId: 'r' })).toMatchObject({ date: dateIn(0) });
  expect(await scene.send(['ZCARD', winners])).toBe(1);
});

testOn('cluster', "today is the server's, whatever the process's clock says", async (scene) => {
  const client = await scene.connect();
  const create = (days) => withClockOff(days, () => checkInsWith(scene, client));
  expect(await create(1).checkIn('a')).toEqual({ first: true, streak: 1, date: dateIn(0) });
  expect(await create(-3).streak('a')).toBe(1);
  expect(await create(0).days('a')).toEqual([dateIn(0)]);
});

testOn('single', 'days are those of the zone, through daylight saving', async (scene) => {
  const checkIns = await checkInsOn(scene, { timeZone: 'America/New_York' });
  const checkIn = (time) => checkIns.checkIn('a', { at: new Date(time) });
  await checkIn('2026-10-31T23:59-04:00');
  expect(await checkIn('2026-11-01T00:00-04:00')).toMatchObject({ first: true, streak: 2 });
  expect(await checkIn('2026-11-01T23:59-05:00')).toMatchObject({ first: false, streak: 2 });
  expect(await checkIn('2026-11-02T00:00-05:00')).toMatchObject({ first: true, streak: 3 });
  expect(await checkIns.streak('a', { at: '2026-11-03' })).toBe(3);
  expect(await checkIns.streak('a', { at: '2026-11-04' })).toBe(0);
});

testOn('single', 'check-ins in any order agree with a set of days', async (scene) => {
  const [checkIns, random, model] = [await checkInsOn(scene), seededRandom(1), new Set()];
  const dateOf = (n) => new Date(Date.UTC(2027, 11, 1 + n)).toISOString().slice(0, 10);
  const streakTo = (n) => (model.has(n) ? 1 + streakTo(n - 1) : 0);
  const pick = () => random(110);
  for (let step = 0; step < 300; step++) {
    const [n, probe, first] = [pick(), pick() + 2, pick()];
    const isNew = !model.has(n);
    model.add(n);
    const range = { from: dateOf(first), to: dateOf(first + 20) };
    const within = [...model].filter((each) => each >= first && each <= first + 20);
    expect([
      await checkIns.checkIn('a', { at: dateOf(n) }),
      await checkIns.streak('a', { at: dateOf(probe) }),
      await checkIns.days('a', range),
    ]).toEqual([
      { first: isNew, streak: streakTo(n), date: dateOf(n) },
      streakTo(probe) || streakTo(probe - 1),
      within.map(dateOf).sort(),
    ]);
  }
  expect(await checkIns.count('a')).toBe(model.size);
});

testOn('cluster', 'a year costs a bit a day whatever the id, and can be erased', async (scene) => {
  const [checkIns, user] = [await checkInsOn(scene), 9007199254740993n];
  await times(365, (n) => checkIns.checkIn(user, { at: dateIn(-n) }));
  expect(await checkIns.streak(user)).toBe(365);
  expect(await scene.send(['STRLEN', keyOf(scene, user, 'days')])).toBeLessThanOrEqual(50);
  await checkIns.erase(user);
  expect([await scene.keys(), await checkIns.days(user), await checkIns.streak(user)]).toEqual([
    [],
    [],
    0,
  ]);
});

// Format 1. Add a fixture for a new format, and never change this one.
testOn('cluster', 'check-ins in format 1 keep their meaning', async (scene) => {
  const key = (part) => keyOf(scene, 'Zoë:%7B7%7D', part);
  await scene.send(['SET', key('days'), '\x01\x0a\x1d\x30\x01']);
  await scene.send(['ZADD', key('winners'), 4e12, '20716 r']);
  const checkIns = await checkInsOn(scene);
  expect(await checkIns.days('Zoë:{7}')).toEqual(['2026-09-20', '2026-09-21', '2026-09-24']);
  expect(await checkIns.checkIn('Zoë:{7}', { at: '2026-09-20', requestId: 'r' })).toMatchObject({
    first: true,
  });
});

testOnOwn(
  'single',
  'with durability, a repeat is not first before a replica has the check-in',
  async (scene, deployment) => {
    const durable = await checkInsOn(scene, { durability: { replicas: 1, timeoutMs: 100 } });
    const [replica] = deployment.shards[0].replicas;
    await replica.freeze();
    await (await checkInsOn(scene, { durability: false })).checkIn('a', { requestId: 'r' });
    await expect(durable.checkIn('a', { requestId: 'r' })).rejects.toMatchObject({
      code: 'NOT_DURABLE',
    });
    replica.thaw();
  },
  { replicas: 1 },
);

testOn('single', 'bad input and foreign keys are refused with the cause', async (scene) => {
  const checkIns = await checkInsOn(scene);
  const impossible = ['2026-02-29', '2026-13-01', '2026-9-1', '2026-09-20T10:00', '1999-12-31'];
  for (const at of [...impossible, Date.now() / 1000, Date.now() * 1000, new Date('x'), null])
    await expect(checkIns.checkIn('a', { at })).rejects.toMatchObject({ argument: 'at' });
  await expect(checkIns.days('a', { from: '2026-09-02', to: '2026-09-01' })).rejects.toThrow(
    'from must be 2026-09-01 or earlier',
  );
  await expect(checkIns.checkIn('a', { requestID: 1 })).rejects.toMatchObject({
    nearest: 'requestId',
  });
  await expect(checkInsOn(scene, { timeZone: 'Mars/Olympus' })).rejects.toThrow(/Mars\/Olympus/);
  expect(await scene.keys()).toEqual([]);

  for (const [user, part] of Object.entries({ a: 'days', b: 'winners' })) {
    const key = keyOf(scene, user, part);
    await scene.send(['SET', key, 'theirs']);
    for (const call of [checkIns.checkIn, checkIns.erase])
      await expect(call(user)).rejects.toMatchObject({ code: 'CORRUPT_DATA', key });
  }
  expect(await scene.keys()).toHaveLength(2);
});
