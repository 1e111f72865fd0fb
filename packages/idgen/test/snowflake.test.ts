import { testEverywhere, testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { idsBehindProxy, idsOn, idWorker, isRising, keyOf, range } from './support';

const workersKey = (scene) => keyOf(scene, 'default', 'snowflake');

async function leaseEnd(scene, workerId) {
  return Number.parseInt(await scene.send(['HGET', workersKey(scene), workerId]), 10);
}

testEverywhere('generators have their own worker ids, until all are taken', async (scene) => {
  const options = { workerBits: 1, sequenceBits: 4 };
  const [a, b, c] = await Promise.all([1, 2, 3].map(() => idsOn(scene, 'snowflake', options)));
  const issued = await Promise.all(
    [a, b].map((each) => Promise.all(range(1, 500).map(() => each.next()))),
  );
  expect([issued.map(isRising), new Set(issued.flat()).size]).toEqual([[true, true], 1000]);
  await expect(c.next()).rejects.toMatchObject({ code: 'NO_WORKER_ID', workers: 2 });
  await a.close();
  expect(await until(() => c.tryNext())).toBeGreaterThan(issued[0].at(-1));
  await expect(a.next()).rejects.toMatchObject({ code: 'CLOSED' });
});

testOn('single', "the default layout is Twitter's, and another is refused", async (scene) => {
  const snowflake = await idsOn(scene, 'snowflake');
  // The parts were computed apart, in Python.
  expect(snowflake.decode('1212092628029698048')).toEqual({
    time: 1577820376771,
    workerId: 327,
    sequence: 0,
  });
  expect(snowflake.decode(await snowflake.nextString()).time).toBeCloseTo(Date.now(), -5);
  expect(() => snowflake.decode(2 ** 60)).toThrow(/exact number/);
  await scene.send(['HSET', keyOf(scene, 'theirs', 'snowflake'), 'a', 1]);
  for (const [options, code] of [
    [{ sequenceBits: 11 }, 'FORMAT_MISMATCH'],
    [{ name: 'theirs' }, 'CORRUPT_DATA'],
    [{ name: 'early', epoch: new Date('2200-01-01') }, 'INVALID_ARGUMENT'],
    [{ name: 'late', workerBits: 16, sequenceBits: 20 }, 'ID_EXHAUSTED'],
  ]) {
    await expect((await idsOn(scene, 'snowflake', options)).next()).rejects.toMatchObject({ code });
  }
});

testOn('single', 'a layout that cannot hold the time is not stored', async (scene) => {
  for (const options of [{ epoch: Date.now() * 1000 }, { workerBits: 16, sequenceBits: 20 }]) {
    await expect((await idsOn(scene, 'snowflake', options)).next()).rejects.toThrow(/epoch/);
  }
  expect(await scene.keys()).toEqual([]);
  expect(await (await idsOn(scene, 'snowflake')).next()).toBeGreaterThan(0n);
});

testOn('single', 'a frozen holder whose worker id is taken over issues no more', async (scene) => {
  const options = { workerBits: 0, leaseMs: 1500 };
  const [frozen, heir] = await Promise.all([
    idWorker(scene),
    idsOn(scene, 'snowflake', { workerBits: 0 }),
  ]);
  await frozen.call('open', scene.address, 'snowflake', { prefix: scene.prefix, ...options });
  const before = await until(() => frozen.call('issue', 5000));
  await frozen.call('stepClockBack');
  before.push(...(await frozen.call('issue', 5000)));
  await frozen.freeze();
  const late = frozen.call('issue', 1);
  const endedAt = await leaseEnd(scene, 0);
  expect(heir.decode(await until(() => heir.next())).time).toBeGreaterThanOrEqual(endedAt);
  frozen.thaw();
  await expect(late).rejects.toMatchObject({ code: 'NO_WORKER_ID' });
  expect(isRising(before)).toBe(true);
  await frozen.call('disconnect');
  expect(await frozen.finish()).toBe(0);
});

testOn(
  'single',
  'cut off, it stops before its lease ends, and then leases again',
  async (scene) => {
    const { ids, proxy } = await idsBehindProxy(scene, 'snowflake', { leaseMs: 1500 });
    let last = await until(() => ids.next());
    proxy.refuse();
    await until(() => {
      last = ids.tryNext() ?? last;
      return scene.errors.some(({ code }) => code === 'WORKER_ID_LOST');
    });
    const { time, workerId } = ids.decode(last);
    expect([ids.tryNext(), time < (await leaseEnd(scene, workerId))]).toEqual([undefined, true]);
    proxy.resume();
    await until(async () => (await leaseEnd(scene, workerId)) > time + 1500);
    expect(await until(() => ids.tryNext())).toBeGreaterThan(last);
  },
);

testOn('single', 'a holder learns at its renewal that another has its worker id', async (scene) => {
  const snowflake = await idsOn(scene, 'snowflake', { leaseMs: 1500 });
  const { workerId } = snowflake.decode(await until(() => snowflake.next()));
  await scene.send(['HSET', workersKey(scene), workerId, '9000000000000 another']);
  await until(() => scene.errors.length > 0);
  // No call asks for this second lease.
  await until(async () => (await scene.send(['HLEN', workersKey(scene)])) > 2);
  expect(snowflake.decode(await until(() => snowflake.next())).workerId).not.toBe(workerId);
});

testOn('single', "ahead of the server's clock, it still owns every time it used", async (scene) => {
  const options = { workerBits: 0 };
  const [ahead, heir] = await Promise.all([idWorker(scene), idsOn(scene, 'snowflake', options)]);
  await ahead.call('open', scene.address, 'snowflake', { prefix: scene.prefix, ...options });
  const timeOfNext = async () => heir.decode((await ahead.call('issue', 1))[0]).time;
  const first = await timeOfNext();
  await ahead.call('runAhead', 3_600_000);
  const last = await until(async () => {
    const time = await timeOfNext();
    return time >= first + 3_600_000 && time;
  });
  await ahead.call('close');
  expect(await leaseEnd(scene, 0)).toBeGreaterThan(last);
  await expect(heir.next()).rejects.toMatchObject({ code: 'NO_WORKER_ID' });
});

testOn('single', 'a lease is renewed, and a close leaves that of another alone', async (scene) => {
  const snowflake = await idsOn(scene, 'snowflake', { workerBits: 0, leaseMs: 6000 });
  await snowflake.next();
  const first = await leaseEnd(scene, 0);
  await until(async () => (await leaseEnd(scene, 0)) > first);
  expect(scene.errors).toEqual([]);
  await scene.send(['HSET', workersKey(scene), 0, '9000000000000 another']);
  await snowflake.close();
  expect(await leaseEnd(scene, 0)).toBe(9e12);
});

testOn('single', 'no ID is issued once the time no longer fits', async (scene) => {
  const epoch = Date.now() + 1000 - 2 ** 27;
  const snowflake = await idsOn(scene, 'snowflake', { epoch, workerBits: 16, sequenceBits: 20 });
  const outcome = await until(() =>
    snowflake.next().then(
      (id) => id >= 2n ** 63n,
      (error) => error,
    ),
  );
  expect(outcome).toMatchObject({ code: 'ID_EXHAUSTED' });
});

testOn('single', 'a generator whose only call found no worker id stops asking', async (scene) => {
  await (await idsOn(scene, 'snowflake', { workerBits: 0 })).next();
  const { ids, proxy } = await idsBehindProxy(scene, 'snowflake', { workerBits: 0 });
  await expect(ids.next()).rejects.toMatchObject({ code: 'NO_WORKER_ID' });
  proxy.commands.length = 0;
  // The connection is inspected after several of the retries would have been due.
  await until(() => proxy.count(/^INFO/i) > 0);
  expect([proxy.count(/^EVAL/i), scene.errors]).toEqual([0, []]);
});
