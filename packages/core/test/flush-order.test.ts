import { setImmediate as nextTurn } from 'node:timers/promises';
import { seededRandom } from '@x/testkit';
import { testOn } from '@x/testkit/vitest';
import { expect, test } from 'vitest';
import { Batcher, Redis } from '../src';

const nextTick = () => new Promise(process.nextTick);

function recording(sent, packageName = 'ours', options = {}) {
  const send = async (items) => sent.push(items) && items;
  return new Batcher({ packageName, isClientOpen: true }, { ...options, send });
}

/** Makes each list of calls in a tick of its own, all in one turn of the event loop. */
async function inTicks(ticks) {
  await nextTurn();
  await nextTurn();
  const calls = [];
  for (const tick of ticks) {
    for (const [batcher, item] of tick) calls.push(batcher.add(item));
    await nextTick();
  }
  await Promise.all(calls);
}

test('a lone call is sent within its tick', async () => {
  const sent = [];
  await nextTurn();
  void recording(sent).add(1);
  await nextTick();
  expect(sent).toEqual([[1]]);
});

test("the calls of a turn's later ticks share a batch, whatever another package does between them", async () => {
  const sent = [];
  const [ours, theirs] = [recording(sent), recording(sent, 'theirs')];
  await inTicks([1, 2, 3, 4, 5, 6].map((n) => [[n % 2 ? ours : theirs, n]]));
  expect(sent).toEqual([[1], [2, 4, 6], [3, 5]]);
});

test('no call overtakes an earlier one of its package', async () => {
  const below = seededRandom('order');
  for (let run = 0; run < 200; run++) {
    const sent = [];
    const batchers = ['ours', 'ours', 'theirs'].map((name) =>
      recording(sent, name, { maxItems: 3 }),
    );
    const calls = [];
    const ticks = Array.from({ length: 8 }, (_, tick) => {
      const first = below(3);
      return [first, (first + 1 + below(2)) % 3].slice(below(2)).map((kind) => {
        calls.push({ tick, isOther: kind === 2 });
        return [batchers[kind], calls.length - 1];
      });
    });
    await inTicks(ticks);
    const order = sent.flat();
    const overtaken = order.filter((n, at) =>
      order
        .slice(0, at)
        .some(
          (m) => m > n && calls[m].tick < calls[n].tick && calls[m].isOther === calls[n].isOther,
        ),
    );
    expect(overtaken).toEqual([]);
  }
});

test('a full batch does not overtake what an earlier tick had held back', async () => {
  const sent = [];
  const staggered = () => recording(sent, 'ours', { maxItems: 2, isStaggered: true });
  const [releases, acquires] = [staggered(), staggered()];
  await inTicks([[1, 2, 3].map((n) => [releases, n]), [4, 5, 6].map((n) => [acquires, n])]);
  expect(sent).toEqual([[1, 2], [3], [4, 5], [6]]);
});

testOn(
  'single',
  'a command that is not batched does not overtake an earlier tick',
  async (scene) => {
    const redis = scene.use(new Redis(await scene.connect(), { name: 'p' }, scene.options));
    const key = scene.prefix;
    await redis.send(key, ['PING']);
    const push = new Batcher(redis, {
      send: (items) => redis.send(key, ['RPUSH', key, ...items]).then(() => items),
    });
    for (const item of 'abc') {
      void push.add(item);
      await nextTick();
    }
    expect((await redis.send(key, ['LRANGE', key, '0', '-1'])).reply).toEqual([...'abc']);
  },
  { alone: true },
);
