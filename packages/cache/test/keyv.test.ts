import keyvTestSuite from '@keyv/test-suite';
import { Scene, Server } from '@x/testkit';
import { testOn } from '@x/testkit/vitest';
import { createCache as createManager } from 'cache-manager';
import { Keyv } from 'keyv';
import { Keyv as Keyv6 } from 'keyv6';
import * as vitest from 'vitest';
import { createKeyvStore } from '../src/keyv';
import { cacheBehindProxy, cacheOf, cacheOn } from './support';

const { afterAll, beforeAll, describe, expect } = vitest;

const VERSIONS = [
  [5, Keyv],
  [6, Keyv6],
];

describe.for(VERSIONS)("Keyv's own suite, on Keyv %i", { concurrent: false }, ([version, Keyv]) => {
  let server, scene, client;
  beforeAll(async () => {
    server = await Server.start();
    scene = new Scene({ topology: 'single', ports: [server.port] });
    client = await scene.connect();
  });
  afterAll(async () => {
    await scene.close();
    await server.stop();
  });
  // The suite is written for Keyv 5. In Keyv 6, `deleteMany` answers for each key.
  const it = (name, run) =>
    vitest.it.skipIf(version === 6 && /^\.deleteMany.*to false$/.test(name))(name, run);
  keyvTestSuite({ ...vitest, it }, Keyv, () => createKeyvStore(cacheOf(scene, client)));
});

testOn('cluster', 'cache-manager works on it, with keys of any length', async (scene) => {
  const manager = createManager({ stores: [new Keyv(createKeyvStore(await cacheOn(scene)))] });
  const long = `/search?q=${'用'.repeat(2000)}`;
  await manager.mset([
    { key: `${long}1`, value: 1 },
    { key: `${long}2`, value: 2, ttl: 60_000 },
  ]);
  expect(await manager.wrap('{a}', () => 'loaded')).toBe('loaded');
  expect(await manager.mget([`${long}1`, `${long}2`, '{a}'])).toEqual([1, 2, 'loaded']);
  await manager.clear();
  expect(await manager.get('{a}')).toBeUndefined();
});

for (const [version, Keyv] of VERSIONS) {
  testOn('single', `Keyv ${version} keeps namespaces apart, and clears them`, async (scene) => {
    const cache = await cacheOn(scene);
    const [a, b, usual] = [{ namespace: 'a' }, { namespace: 'a:b' }, {}].map(
      (options) => new Keyv(createKeyvStore(cache), { ...options, useKeyPrefix: false }),
    );
    const values = () => Promise.all([a, b, usual].map((keyv) => keyv.get('k')));
    await Promise.all([a.set('k', 1), b.setMany([{ key: 'k', value: 2 }]), usual.set('k', 3)]);
    expect(await values()).toEqual([1, 2, 3]);
    await a.clear();
    expect(await values()).toEqual([undefined, 2, 3]);
    expect(await b.hasMany(['k', 'other'])).toEqual([true, false]);
    await usual.clear();
    expect(await values()).toEqual([undefined, undefined, undefined]);
    await a.set('k', 1);
    expect(await a.deleteMany(['k', 'other'])).toEqual(version === 5 ? false : [true, false]);
  });

  testOn('single', `on Keyv ${version} no set leaves the old value`, async (scene) => {
    const keyv = new Keyv(createKeyvStore(await cacheOn(scene, { maxValueBytes: 200 })));
    keyv.on('error', () => undefined);
    await keyv.set('k', 'old', 60_000);
    expect(
      await scene.send(['PTTL', (await scene.keys()).find((key) => /k}$/.test(key))]),
    ).toBeLessThanOrEqual(60_000);
    expect(await keyv.set('k', 'new', Number.MAX_SAFE_INTEGER)).toBe(true);
    expect(await keyv.get('k')).toBe('new');
    expect(await keyv.set('k', 'x'.repeat(200))).toBe(false);
    expect(await keyv.get('k')).toBeUndefined();
  });
}

testOn('single', 'in an outage a read is a miss, and a write rejects', async (scene) => {
  const { cache, proxy } = await cacheBehindProxy(scene, { commandTimeoutMs: 200 });
  const keyv = new Keyv(createKeyvStore(cache), { throwOnErrors: true });
  proxy.refuse();
  expect(await keyv.get('a')).toBeUndefined();
  await expect(keyv.set('a', 1)).rejects.toMatchObject({ code: 'OUTCOME_UNKNOWN' });
});
