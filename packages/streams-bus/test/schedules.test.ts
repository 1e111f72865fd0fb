import { testEverywhere, testOn, until } from '@x/testkit/vitest';
import { expect, test } from 'vitest';
import { firingOf, Timing } from '../src/delays/timing';
import {
  busOn,
  codesOf,
  collect,
  entriesOf,
  range,
  serverTime,
  streamOf,
  topicBehindProxy,
  topicOn,
} from './support';

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;
const gapsOf = (times) => new Set(times.slice(1).map((time, n) => time - times[n]));
const ticksOf = async (scene) => (await entriesOf(scene)).map(({ dueAt }) => Number(dueAt));

/** Makes a schedule look as if no process had run since `after`. */
async function backdate(scene, name, after) {
  await scene.send(['HSET', `${streamOf(scene)}:schedules`, `after:${name}`, after]);
  await scene.send(['ZADD', `${streamOf(scene)}:ticks`, after, name]);
  await scene.send(['HSET', `${streamOf(scene)}:meta`, 'nextTick', after]);
}

testEverywhere(
  'each tick fires once, while processes declare it again and again',
  async (scene) => {
    const topics = await Promise.all(range(3).map(() => topicOn(scene)));
    const options = { everyMs: 40, missed: 'all', payload: 'tick', headers: { h: 'v' } };
    const subscription = await collect(topics[0]);
    await until(async () => {
      await Promise.all(topics.map((topic) => topic.schedule('é:{x}', options)));
      return subscription.seen.length >= 10;
    });
    expect(await topics[1].unschedule('é:{x}')).toBe(true);
    expect(await topics[2].unschedule('é:{x}')).toBe(false);

    const entries = await entriesOf(scene);
    expect(gapsOf(await ticksOf(scene))).toEqual(new Set([40]));
    for (const { id, dueAt, addedAt } of entries) {
      expect([id, addedAt >= dueAt]).toEqual([`0-é:{x}@${dueAt}`, true]);
    }
    expect(subscription.seen[0]).toMatchObject({
      payload: 'tick',
      key: 'é:{x}',
      headers: { h: 'v' },
    });
    expect((await scene.keys()).join()).not.toMatch(/:schedules|:ticks/);
    expect(scene.errors).toEqual([]);
  },
);

testOn('single', 'a tick whose reply is lost does not fire twice', async (scene) => {
  const { topic, proxy } = await topicBehindProxy(scene);
  await topic.schedule('s', { everyMs: 30, missed: 'all', payload: 1 });
  for (const _ of range(3)) await proxy.dropReply(/ s \S+ \d+ \d+ \d+ \d+/);
  const { length } = await topic.stats();
  await until(async () => (await topic.stats()).length > length + 1);
  expect(gapsOf(await ticksOf(scene))).toEqual(new Set([30]));
});

testOn(
  ['single', 'cluster'],
  'schedules are listed, and a changed one replaces the old',
  async (scene) => {
    const topic = await topicOn(scene, { partitions: 4 });
    const now = await serverTime(scene);
    await topic.schedule('nightly', {
      cron: ' 30 2  * * *',
      timeZone: 'Asia/Shanghai',
      payload: { a: 1 },
    });
    await topic.schedule(7, { cron: '0 0 1 1 *', payload: 'old' });
    await topic.schedule(7, { everyMs: 20, missed: 'none', payload: 'new' });
    const [often, nightly, ...others] = await topic.schedules();
    expect(others).toEqual([]);
    expect(often).toMatchObject({
      name: '7',
      everyMs: 20,
      cron: undefined,
      missed: 'none',
      payload: 'new',
    });
    expect(nightly).toMatchObject({
      cron: '30 2 * * *',
      timeZone: 'Asia/Shanghai',
      missed: 'latest',
      payload: { a: 1 },
      headers: {},
    });
    expect([nightly.nextAt % DAY_MS, nightly.nextAt > now]).toEqual([18.5 * HOUR_MS, true]);

    const subscription = await collect(topic);
    await subscription.count(1);
    await topic.schedule(7, { everyMs: 20, missed: 'none', payload: 'newer' });
    await until(() => subscription.payloads().includes('newer'));
    expect(subscription.payloads()).not.toContain('old');
  },
);

for (const [missed, count] of [
  [undefined, 1],
  ['all', 250],
  ['none', 0],
]) {
  testOn(
    'single',
    `after downtime, missed: ${missed} fires ${count} of 250 ticks`,
    async (scene) => {
      const options = { everyMs: DAY_MS, missed, payload: 1 };
      const before = await busOn(scene);
      await before.topic('orders').schedule('s', options);
      await before.close();
      const last = Math.floor((await serverTime(scene)) / DAY_MS) * DAY_MS;
      await backdate(scene, 's', last - 250 * DAY_MS);

      const topic = await topicOn(scene);
      await topic.schedule('s', options);
      await until(async () => (await topic.schedules())[0].nextAt > last);
      expect((await ticksOf(scene)).filter((time) => time <= last)).toEqual(
        range(count).map((n) => last - (count - 1 - n) * DAY_MS),
      );
    },
  );
}

testOn(
  'single',
  'a schedule that cannot be read is reported, and holds up no other',
  async (scene) => {
    const topic = await topicOn(scene);
    await topic.schedule('broken', { everyMs: DAY_MS, payload: 1 });
    await scene.send(['HSET', `${streamOf(scene)}:schedules`, 'timing:broken', '{']);
    await backdate(scene, 'broken', 1);
    await topic.schedule('sound', { everyMs: 10, payload: 1 });
    await until(async () => (await topic.stats()).length >= 5);
    // Each of the four writes above can make it look once more.
    expect(codesOf(scene).join(' ')).toMatch(/^(CORRUPT_DATA ?){1,4}$/);
    expect(await topic.schedules()).toMatchObject([
      { name: 'broken', nextAt: undefined },
      { name: 'sound' },
    ]);
  },
);

testOn('single', 'a wrong schedule is refused before any write', async (scene) => {
  const topic = await topicOn(scene);
  for (const [argument, options] of [
    ['cron', {}],
    ['cron', { cron: '61 * * * *' }],
    ['cron', { cron: '0 0 30 2 *' }],
    ['cron', { cron: '2999-01-01T00:00:00' }],
    ['cron', { cron: '* * * * *', everyMs: 1000 }],
    ['timeZone', { cron: '* * * * *', timeZone: 'Mars/Olympus' }],
    ['timeZone', { everyMs: 1000, timeZone: 'UTC' }],
    ['everyMs', { everyMs: 0 }],
    ['missed', { everyMs: 1000, missed: 'some' }],
    ['payload', { everyMs: 1000, payload: undefined }],
  ]) {
    await expect(topic.schedule('s', { payload: 1, ...options })).rejects.toMatchObject({
      code: 'INVALID_ARGUMENT',
      argument,
    });
  }
  await expect(
    topic.schedule('s', { cron: '* * * * *', timezone: 'UTC', payload: 1 }),
  ).rejects.toMatchObject({ code: 'UNKNOWN_OPTION', nearest: 'timeZone' });
  expect(await scene.keys()).toEqual([]);
});

/** What fires if a process looks every ten minutes, as days and times in UTC. */
function firedBetween(options, from, to) {
  const timing = Timing.check(options);
  const fired = [];
  for (let after = Date.parse(from), now = after; now <= Date.parse(to); now += 600_000) {
    const firing = firingOf(timing, after, now);
    fired.push(...firing.ticks.map((tick) => new Date(tick).toISOString().slice(8, 16)));
    expect(firing.lookAgainAt).toBeGreaterThan(now);
    after = firing.after;
  }
  return fired.join(' ');
}

const NEW_YORK = 'America/New_York';

test.for([
  [
    'a time that the clocks skip fires as they jump',
    '30 2 * * *',
    NEW_YORK,
    '2027-03-13T00:00Z',
    '2027-03-16T00:00Z',
    '13T07:30 14T07:00 15T06:30',
  ],
  [
    'a time that comes twice fires once',
    '30 1 * * *',
    NEW_YORK,
    '2027-11-06T00:00Z',
    '2027-11-09T00:00Z',
    '06T05:30 07T05:30 08T06:30',
  ],
  [
    'nor does it fire when declared inside the repeated hour',
    '30 1 * * *',
    NEW_YORK,
    '2027-11-07T06:10Z',
    '2027-11-09T00:00Z',
    '08T06:30',
  ],
  [
    'a skipped time fires also when the pattern lists several',
    '30 2,14 * * *',
    NEW_YORK,
    '2027-03-14T00:00Z',
    '2027-03-15T00:00Z',
    '14T07:00 14T18:30',
  ],
  [
    'a repeated time fires once also when the pattern lists several',
    '30 1,13 * * *',
    NEW_YORK,
    '2027-11-07T00:00Z',
    '2027-11-08T00:00Z',
    '07T05:30 07T18:30',
  ],
  [
    'two skipped times fire as one',
    '0,30 2 * * *',
    NEW_YORK,
    '2027-03-14T00:00Z',
    '2027-03-15T00:00Z',
    '14T07:00',
  ],
  [
    'an hourly one has no tick twice in spring',
    '0 * * * *',
    NEW_YORK,
    '2027-03-14T05:30Z',
    '2027-03-14T09:00Z',
    '14T06:00 14T07:00 14T08:00 14T09:00',
  ],
  [
    'an hourly one misses no hour in autumn',
    '0 * * * *',
    NEW_YORK,
    '2027-11-07T04:30Z',
    '2027-11-07T08:00Z',
    '07T05:00 07T06:00 07T07:00 07T08:00',
  ],
  [
    'a jump that ends at midnight loses no day',
    '30 23 * * *',
    'America/Nuuk',
    '2035-03-24T00:00Z',
    '2035-03-26T12:00Z',
    '24T01:30 25T01:00 26T00:30',
  ],
  [
    'a jump of half an hour loses no day',
    '15 2 * * *',
    'Australia/Lord_Howe',
    '2027-10-01T00:00Z',
    '2027-10-04T00:00Z',
    '01T15:45 02T15:30 03T15:15',
  ],
])('daylight saving: %s', ([, cron, timeZone, from, to, expected]) => {
  for (const missed of ['latest', 'all'])
    expect(firedBetween({ cron, timeZone, missed }, from, to)).toBe(expected);
});

test.for(['2027-03-14T05:00Z', '2027-11-07T04:00Z'])(
  'the latest missed tick is the last of all, around %s',
  (start) => {
    const from = Date.parse(start);
    const [latest, all] = ['latest', 'all'].map((missed) =>
      Timing.check({ cron: '*/20 * * * *', timeZone: NEW_YORK, missed }),
    );
    for (const now of range(20).map((n) => from + 1_200_000 + n * 780_000)) {
      expect(firingOf(latest, from - 365 * DAY_MS, now).ticks).toEqual(
        firingOf(all, from, now).ticks.slice(-1),
      );
    }
  },
);

test("missed: 'none' fires a tick that is a moment late, and no later one", () => {
  const timing = Timing.check({ everyMs: HOUR_MS, missed: 'none' });
  expect([900, 60_000].map((lateMs) => firingOf(timing, 0, HOUR_MS + lateMs).ticks)).toEqual([
    [HOUR_MS],
    [],
  ]);
});

testOn('single', 'a tick of the longest name can be named by its id', async (scene) => {
  const [topic, name] = [await topicOn(scene), 'é'.repeat(500)];
  const options = { everyMs: 40, payload: 'tick' };
  await expect(topic.schedule(`${name}x`, options)).rejects.toMatchObject({
    code: 'TOO_LARGE',
    argument: 'name',
  });
  await collect(topic, { maxAttempts: 1 }, () => Promise.reject(new Error('no')));
  await topic.schedule(name, options);
  const letters = topic.deadLetters('billing');
  const [{ id }] = await until(() => entriesOf(scene).then((all) => all.length > 0 && all));
  expect(await until(() => letters.get(id))).toMatchObject({ id, key: name });
});
