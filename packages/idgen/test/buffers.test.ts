import { seededRandom, testOn, until } from '@x/testkit/vitest';
import { expect, test } from 'vitest';
import { SegmentStrategy } from '../src/sequence/strategies';
import { idsBehindProxy, idsOn, keyOf, range } from './support';

testOn('single', 'a batch refills only when empty, and warming burns no ID', async (scene) => {
  const ids = await idsOn(scene, 'batch', { step: 10 });
  await ids.warm(['a', 'b']);
  expect([ids.tryNext('a'), await ids.take('a', 9), await ids.next('b')]).toEqual([
    1,
    range(2, 10),
    1,
  ]);
  expect(await ids.current('a')).toBe(10);
  expect(ids.tryNext('a')).toBeUndefined();
  expect(await until(() => ids.tryNext('a'))).toBe(11);
  expect(await Promise.all(range(1, 35).map(() => ids.next('a')))).toEqual(range(12, 46));
  expect(await ids.current('a')).toBe(50);
});

testOn('single', 'a segment prefetches at its mark, once only', async (scene) => {
  const ids = await idsOn(scene, 'segment', { step: 10, maxStep: 10 });
  // The second look follows any allocation that the first could have overtaken.
  const allocated = () => ids.current().then(() => ids.current());
  await ids.take(6);
  expect(await allocated()).toBe(10);
  ids.tryNext();
  await until(async () => (await ids.current()) === 20);
  expect(range(8, 16).map(() => ids.tryNext())).toEqual(range(8, 16));
  expect(await allocated()).toBe(20);
  await ids.next();
  await until(async () => (await ids.current()) === 30);
});

testOn(
  'single',
  'with Redis down it serves what it holds, and a prefetch is retried',
  async (scene) => {
    const { ids, proxy } = await idsBehindProxy(scene, 'segment', {
      step: 10,
      commandTimeoutMs: 1000,
    });
    await until(() => ids.warm().then(() => true));
    const [first] = await ids.take(1);
    proxy.refuse();
    await ids.take(6);
    await until(() => scene.errors.length > 0);
    expect(await Promise.allSettled([ids.take(5), ids.take(3), ids.next()])).toMatchObject([
      { reason: { code: 'UNAVAILABLE' } },
      { value: range(first + 7, first + 9) },
      { reason: { code: 'UNAVAILABLE' } },
    ]);
    proxy.resume();
    await until(async () => (await scene.send(['GET', keyOf(scene)])) > first + 9);
  },
);

test('the step doubles under demand, and shrinks when that ends', () => {
  let now = 0;
  const strategy = new SegmentStrategy({ step: 100, maxStep: 500, prefetchAt: 0.7 }, () => now);
  const steps = [0, 1, 1, 1, 1, 1, 20_000, 600_000].map((elapsedMs) => {
    now += elapsedMs;
    const size = strategy.sizeFor(0);
    strategy.lowWaterAfter(size);
    return size;
  });
  expect(steps).toEqual([100, 100, 200, 400, 500, 500, 250, 100]);
});

testOn('single', 'only maxTags tags are kept, and a busy one keeps its order', async (scene) => {
  const ids = await idsOn(scene, 'batch', { step: 10, maxTags: 2 });
  expect(await Promise.all([...'abcda'].map((tag) => ids.next(tag)))).toEqual([1, 1, 1, 1, 2]);
  expect([ids.tryNext('a'), ids.tryNext('d'), ids.tryNext('b')]).toEqual([3, 2, undefined]);
});

testOn('single', 'an abort or a close ends a wait', async (scene) => {
  const ids = await idsOn(scene, 'segment');
  const controller = new AbortController();
  const calls = [ids.next('a', { signal: controller.signal }), ids.next('a')];
  controller.abort('enough');
  expect(await Promise.allSettled(calls)).toMatchObject([{ reason: 'enough' }, { value: 1 }]);
  const closed = await Promise.allSettled([
    ids.next('b'),
    ids.next('a'),
    ids.close(),
    ids.next('a'),
  ]);
  expect(closed.map(({ reason }) => reason?.code)).toEqual([
    'CLOSED',
    undefined,
    undefined,
    'CLOSED',
  ]);
  expect(() => ids.tryNext('a')).toThrow(/closed/);
});

// The model: a lone generator gives 1, 2, 3... in the order of the calls, whatever its buffers do.
for (const seed of range(1, 8)) {
  testOn('single', `random calls agree with a model, seed ${seed}`, async (scene) => {
    const below = seededRandom(seed);
    const step = 1 + below(9);
    const rule = { step, maxStep: step + below(20), prefetchAt: below(11) / 10 };
    const ids = await idsOn(scene, seed % 4 ? 'segment' : 'batch', seed % 4 ? rule : { step });
    const answers = [];
    for (let n = 0; n < 300; n++) {
      const calls = [
        () => ids.next(),
        () => ids.take(below(25)),
        () => ids.tryNext(),
        () => ids.warm(),
      ];
      answers.push(calls[below(4)]());
      if (below(3) === 0) await answers.at(-1 - below(3));
    }
    const issued = (await Promise.all(answers)).flat().filter(Boolean);
    expect(issued).toEqual(range(1, issued.length));
    expect(issued.length).toBeGreaterThan(300);
    // Two buffers, each of a step or of what callers waited for at once.
    expect((await ids.current()) - issued.length).toBeLessThanOrEqual(2 * rule.maxStep + 25);
  });
}
