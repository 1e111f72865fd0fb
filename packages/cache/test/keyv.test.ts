import keyvTestSuite from '@keyv/test-suite';
import { Scene, Server } from '@x/testkit';
import { testOn } from '@x/testkit/vitest';
import { createCache as createManager } from 'cache-manager';
import { Keyv } from 'keyv';
import * as vitest from 'vitest';
import { createKeyvStore } from '../src/keyv';
import { cacheBehindProxy, cacheOf, cacheOn } from './support';

const { afterAll, beforeAll, describe, expect } = vitest;

describe("Keyv's own suite", { concurrent: false }, () => {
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
  keyvTestSuite(vitest, Keyv, () => createKeyvStore(cacheOf(scene, client)));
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

testOn('single', 'namespaces stay apart without a key prefix', async (scene) => {
  const cache = await cacheOn(scene);
  const [a, b] = ['a', 'b'].map(
    (namespace) => new Keyv(createKeyvStore(cache), { namespace, useKeyPrefix: false }),
  );
  await Promise.all([a.set('k', 1), b.set('k', 2)]);
  expect([await a.get('k'), await b.get('k')]).toEqual([1, 2]);
});

testOn('single', 'in an outage a read is a miss, and a write rejects', async (scene) => {
  const { cache, proxy } = await cacheBehindProxy(scene, { commandTimeoutMs: 200 });
  const keyv = new Keyv(createKeyvStore(cache), { throwOnErrors: true });
  proxy.refuse();
  expect(await keyv.get('a')).toBeUndefined();
  await expect(keyv.set('a', 1)).rejects.toMatchObject({ code: 'UNAVAILABLE' });
});
