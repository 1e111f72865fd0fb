import { Redis } from '@x/redis-core';
import { testOn, testOnOwn, until } from '@x/testkit/vitest';
import { Cron } from 'croner';
import { beforeAll, expect, test, vi } from 'vitest';
import { firingOf, Timing } from '../src/delays/timing';
import { busOn, codesOf, range, streamOf, topicBehindProxy, topicOn } from './support';

/** Redis's clock cannot be set, so this scene's scripts add the seconds in the key `skew` to it. */
function allowSkew(scene) {
  skewed.add(`${scene.prefix}streams-bus:`);
}

const skewed = new Set();

beforeAll(() => {
  const { submit } = Redis.prototype;
  const spy = vi.spyOn(Redis.prototype, 'submit');
  spy.mockImplementation(function (keys, command, options, receiver) {
    if (!skewed.has(this.namespace) || !options?.ifNoScript)
      return submit.call(this, keys, command, options, receiver);
    const [, source, ...rest] = options.ifNoScript(command);
    const skew = "$&\ntime[1] = time[1] + (redis.call('GET', 'skew') or 0)";
    return submit.call(
      this,
      keys,
      ['EVAL', source.replace(/call\('TIME'\)/, skew), ...rest],
      options,
      receiver,
    );
  });
  return () => spy.mockRestore();
});

const DAY_MS = 86_400_000;
const lengthOf = async (topic) => (await topic.stats()).length;

async function untilTicking(topic) {
  const length = await lengthOf(topic);
  await until(async () => (await lengthOf(topic)) >= length + 3, 20_000);
}

testOnOwn('single', 'a backlog of ticks does not count as downtime', async (scene, { primary }) => {
  allowSkew(scene);
  const midnight = (Math.floor(Date.now() / DAY_MS) + 2) * DAY_MS;
  const setClock = (time) => primary.send('SET', 'skew', Math.ceil((time - Date.now()) / 1000));
  const nightly = { cron: '0 0 * * *', missed: 'none', payload: 1 };
  await setClock(midnight - 3_600_000);
  const bus = await busOn(scene);
  await Promise.all(range(1000).map((n) => bus.topic('orders').schedule(n, nightly)));
  await bus.close();

  const { topic, proxy } = await topicBehindProxy(scene);
  let pages = 0;
  // Each page of schedules takes 1.5 s by the server's clock.
  proxy.answerWithError((command) => {
    if (command.length > 1000) void setClock(midnight + 1500 * ++pages);
    return undefined;
  });
  await setClock(midnight);
  await topic.schedule(0, nightly);
  await until(async () => (await topic.schedules()).every(({ nextAt }) => nextAt > midnight));
  expect([await lengthOf(topic), pages]).toEqual([1000, 5]);
});

test('ticks that fall due during a backlog all fire, and those of downtime do not', () => {
  const timing = Timing.check({ everyMs: 1000, missed: 'none' });
  expect(firingOf(timing, 0, 62_500, 60_500).ticks).toEqual([61_000, 62_000]);
});

test('schedules that share a pattern share the work of reading it', { concurrent: false }, () => {
  const nextRun = vi.spyOn(Cron.prototype, 'nextRun');
  const stored = JSON.stringify({ cron: '7 3 * * *', timeZone: 'Asia/Tokyo', missed: 'none' });
  const tick = Date.parse('2035-01-01T18:07Z');
  for (const n of range(1000))
    expect(firingOf(Timing.parse(stored), tick - 5000 + n, tick + n).ticks).toEqual([tick]);
  expect(nextRun.mock.calls.length).toBeLessThan(10);
  nextRun.mockRestore();
});

test('the ticks of many patterns are remembered', { concurrent: false }, () => {
  const ticks = () =>
    range(625).map((n) =>
      Timing.check({ cron: `${n % 60} ${Math.floor(n / 60)} * * *` }).tickAfter(DAY_MS - 1),
    );
  const expected = range(625).map((n) => DAY_MS + n * 60_000);
  expect(ticks()).toEqual(expected);
  const nextRun = vi.spyOn(Cron.prototype, 'nextRun');
  const [again, calls] = [ticks(), nextRun.mock.calls.length];
  nextRun.mockRestore();
  expect([again, calls]).toEqual([expected, 0]);
});

testOnOwn('single', 'a schedule goes on when the clock is set back', async (scene, { primary }) => {
  allowSkew(scene);
  await primary.send('SET', 'skew', 3600);
  const topic = await topicOn(scene);
  await topic.schedule('s', { everyMs: 50, payload: 1 });
  await untilTicking(topic);
  expect((await topic.schedules())[0].nextAt).toBeGreaterThan(Date.now() + 3_000_000);
  await primary.send('SET', 'skew', 0);
  await untilTicking(topic);
});

test('a nightly tick that a fast clock has fired does not fire again', () => {
  const timing = Timing.check({ everyMs: DAY_MS });
  expect(firingOf(timing, DAY_MS, DAY_MS - 60_000).lookAgainAt).toBe(2 * DAY_MS);
  expect(firingOf(timing, DAY_MS + 1, DAY_MS - 60_000).lookAgainAt).toBe(DAY_MS);
});

testOnOwn('single', 'lost schedules come back, and say so', async (scene, { primary }) => {
  const [{ topic, proxy }, other] = [await topicBehindProxy(scene), await topicOn(scene)];
  await topic.schedule('removed', { cron: '0 0 1 1 *', payload: 1 });
  await topic.schedule('kept', { everyMs: 50, payload: 1 });
  await other.unschedule('removed');
  await until(() => proxy.count(/^HMGET .* timing:removed/));
  await untilTicking(topic);
  await primary.send('FLUSHALL');
  await untilTicking(topic);
  expect((await topic.schedules()).map(({ name }) => name)).toEqual(['kept']);
  expect(scene.errors).toMatchObject([{ code: 'SCHEDULES_LOST', count: 1 }]);
});

testOn('single', 'so does one that is newer than what a server restored', async (scene) => {
  const topic = await topicOn(scene);
  const keys = ['meta', 'schedules', 'ticks'].map((key) => `${streamOf(scene)}:${key}`);
  await topic.schedule('old', { cron: '0 0 1 1 *', payload: 1 });
  for (const key of keys) await scene.send(['COPY', key, `${key}:saved`]);
  await topic.schedule('new', { cron: '0 0 1 1 *', payload: 1 });
  const restore = "for _, key in ipairs(KEYS) do redis.call('RENAME', key .. ':saved', key) end";
  await scene.send(['EVAL', restore, 3, ...keys], keys[0]);
  await until(() => codesOf(scene).includes('SCHEDULES_LOST'));
  expect((await topic.schedules()).map(({ name }) => name)).toEqual(['new', 'old']);
});
