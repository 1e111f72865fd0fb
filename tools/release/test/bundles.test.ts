import { AsyncLocalStorage } from 'node:async_hooks';
import { createCache } from '@x/redis-cache';
import { createLocks } from '@x/redis-lock';
import { createBus } from '@x/redis-streams-bus';
import { deferred, testOn, until } from '@x/testkit/vitest';
import { expect, test } from 'vitest';
import { PUBLISHED, read } from '../src/workspace';

test.for([
  [
    'durability',
    'WAITAOF',
    ['activity', 'eventstore', 'idgen', 'lock', 'lua', 'prepare', 'streams-bus'],
  ],
  ['the subscriber', 'The subscription is silent', ['cache', 'eventstore', 'lock', 'streams-bus']],
  ['devalue', 'DevalueError', ['cache', 'snapshot']],
  ['the watchdog', 'stopRenewing', ['cache', 'eventstore', 'idgen', 'lock', 'streams-bus']],
])('only the packages that use %s bundle it', ([, mark, users]) => {
  const bundling = PUBLISHED.filter((folder) =>
    read('packages', folder, 'dist/index.cjs').includes(mark),
  );
  // The console has whatever the packages below it have.
  expect(bundling.filter((folder) => folder !== 'console')).toEqual(users);
});

testOn('single', "one package's background work does not inherit another's lock", async (scene) => {
  const client = await scene.connect();
  const locks = scene.use(createLocks(client, scene.options));
  const cache = scene.use(
    createCache(client, { ...scene.options, name: 'c', ttlMs: 1, staleMs: 60_000 }),
  );
  const topic = scene.use(createBus(client, scene.options)).topic('t');
  const tenant = new AsyncLocalStorage();
  const [refresh, handler] = [deferred(), deferred()];
  let hasRefreshed = false;
  const tryLock = async () => [
    await locks.withLock('a', () => 'let in', { waitMs: 5 }).catch(({ code }) => code),
    tenant.getStore(),
  ];
  const load = () => {
    hasRefreshed = true;
    refresh.resolve(tryLock());
    return 'new';
  };
  await cache.set('k', 'old');
  const seen = await tenant.run('acme', () =>
    locks.withLock('a', async () => {
      await until(async () => (await cache.getOrLoad('k', load)) && hasRefreshed);
      await topic.subscribe('g', () => handler.resolve(tryLock()));
      await topic.publish(1);
      return Promise.all([refresh.promise, handler.promise]);
    }),
  );
  expect(seen).toEqual([
    ['LOCK_TIMEOUT', 'acme'],
    ['LOCK_TIMEOUT', 'acme'],
  ]);
});
