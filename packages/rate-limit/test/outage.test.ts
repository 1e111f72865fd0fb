import { setImmediate as nextTurn } from 'node:timers/promises';
import { beginSlotMove, testEverywhere, testOn, testOnOwn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { countAllowed, keyOf, limiterBehindProxy, limiterOn, times } from './support';

/** The default deadline. The calls themselves would wait for 20 s. */
const HASTY = { answerTimeoutMs: undefined };
const untilBack = (limiter, id = 'warm') => until(async () => !(await limiter.peek(id)).degraded);

testOnOwn(
  ['single', 'sentinel'],
  'while Redis is frozen the process limits, and soon without waiting',
  async (scene, { primary }) => {
    const limiter = await limiterOn(scene, HASTY);
    await untilBack(limiter);
    await primary.freeze();
    expect(await limiter.take('a')).toMatchObject({ allowed: true, remaining: 2, degraded: true });
    expect(scene.errors.at(-1).message).toMatch(/within 200 ms.*answerTimeoutMs/);

    const burst = times(5, () => limiter.take('a'));
    const results = await Promise.race([burst, nextTurn().then(nextTurn).then(nextTurn)]);
    expect(results.map(({ allowed, degraded }) => [allowed, degraded])).toEqual(
      [true, true, false, false, false].map((allowed) => [allowed, true]),
    );
    expect(await limiter.peek('b')).toMatchObject({ remaining: 3, degraded: true });

    primary.thaw();
    await untilBack(limiter);
    expect(await limiter.peek('a')).toMatchObject({ remaining: 0, degraded: false });
  },
);

testOn('single', "'allow' and 'deny' answer as they say, and reset rejects", async (scene) => {
  for (const [whenUnavailable, allowed] of Object.entries({ allow: true, deny: false })) {
    const options = { whenUnavailable, commandTimeoutMs: 200 };
    const { limiter, proxy } = await limiterBehindProxy(scene, options);
    proxy.refuse();
    const expected = { allowed, degraded: true, retryAfterMs: allowed ? 0 : 1000 };
    expect(await times(5, () => limiter.take('a'))).toMatchObject(Array(5).fill(expected));
    await expect(limiter.reset('a')).rejects.toMatchObject({ code: 'UNAVAILABLE' });
  }
});

testEverywhere('a call whose reply is lost is degraded, and counted once', async (scene) => {
  const { limiter, proxy } = await limiterBehindProxy(scene);
  await limiter.take('a');
  void proxy.dropReply(keyOf(scene, 'a'));
  expect(await limiter.take('a')).toMatchObject({ allowed: true, degraded: true });
  expect(scene.errors).toMatchObject([{ code: 'OUTCOME_UNKNOWN' }]);
  expect(await limiter.peek('a')).toMatchObject({ remaining: 1, degraded: false });
});

testOnOwn(
  'single',
  'a server at maxmemory degrades, and still refuses',
  async (scene, { primary }) => {
    const limiter = await limiterOn(scene);
    await limiter.take('spent', { cost: 3 });
    await primary.send('CONFIG', 'SET', 'maxmemory', 1);
    expect(await limiter.take('spent')).toMatchObject({ allowed: false, degraded: false });
    const results = await times(5, () => limiter.take('a'));
    expect([countAllowed(results), results.every(({ degraded }) => degraded)]).toEqual([3, true]);
    expect(new Set(scene.errors.map(({ message }) => /OOM/.test(message)))).toEqual(
      new Set([true]),
    );
  },
);

testOnOwn(
  ['sentinel', 'cluster'],
  'the counts that a replica has outlive a failover',
  async (scene, deployment) => {
    const limiter = await limiterOn(scene);
    await limiter.take('a', { cost: 2 });
    const shard = await deployment.shardOf(keyOf(scene, 'a'));
    await deployment.stopReplication(shard);
    await deployment.failover(shard);
    await untilBack(limiter, 'a');
    expect(countAllowed(await times(3, () => limiter.take('a')))).toBe(1);
  },
  { replicas: 1 },
);

testOnOwn('cluster', 'a frozen shard degrades only its own ids', async (scene, cluster) => {
  const limiter = await limiterOn(scene, { answerTimeoutMs: 1000 });
  const shards = await times(20, (id) => cluster.shardOf(keyOf(scene, id)));
  for (const id of shards.keys()) await untilBack(limiter, id);
  await shards[0].primary.freeze();
  for (let round = 0; round < 2; round++) {
    expect((await times(20, (id) => limiter.take(id))).map(({ degraded }) => degraded)).toEqual(
      shards.map((shard) => shard === shards[0]),
    );
  }
  shards[0].primary.thaw();
});

testOnOwn('cluster', 'counts follow their slot', async (scene, cluster) => {
  const limiter = await limiterOn(scene);
  await limiter.take('a');
  const move = await beginSlotMove(cluster, keyOf(scene, 'a'));
  await move.moveKeys(1);
  expect(await limiter.take('a')).toMatchObject({ remaining: 1, degraded: false });
  await move.finish();
  expect(await limiter.take('a')).toMatchObject({ remaining: 0, degraded: false });
});

for (const before of [5, 2, 0]) {
  for (const fault of ['frozen', 'cut off']) {
    testOnOwn(
      'single',
      `a limit of 5 allows 5 in all, with ${before} taken before Redis is ${fault}`,
      async (scene, { primary }) => {
        const { limiter, proxy } = await limiterBehindProxy(scene, {
          ...HASTY,
          commandTimeoutMs: undefined,
          limit: 5,
        });
        await untilBack(limiter);
        const results = await times(before, () => limiter.take('a'));
        await (fault === 'frozen' ? primary.freeze() : proxy.refuse());
        results.push(...(await times(5, () => limiter.take('a'))));
        await (fault === 'frozen' ? primary.thaw() : proxy.resume());
        await untilBack(limiter);
        results.push(...(await times(5, () => limiter.take('a'))));
        expect(countAllowed(results)).toBe(5);
        // Redis has each of them once.
        const other = await limiterOn(scene, { limit: 20 });
        expect((await other.peek('a')).remaining).toBe(15);
      },
    );
  }
}

testOn('single', "another process's reset ends a refusal, and a wait", async (scene) => {
  const [limiter, other] = [await limiterOn(scene), await limiterOn(scene)];
  for (const id of ['a', 'b']) await times(4, () => limiter.take(id));
  const waiting = limiter.acquire('b', { waitMs: Infinity });
  await Promise.all([other.reset('a'), other.reset('b')]);
  await until(async () => (await limiter.take('a')).allowed);
  expect(await waiting).toMatchObject({ allowed: true, remaining: 2 });
});
