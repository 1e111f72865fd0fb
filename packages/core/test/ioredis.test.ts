import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inspect } from 'node:util';
import {
  beginSlotMove,
  createIoredis,
  FaultProxy,
  IOREDIS_CLIENTS,
  SENTINEL_NAME,
  Server,
  startTlsProxy,
  testEverywhere,
  testOn,
  testOnOwn,
  until,
} from '@x/testkit/vitest';
import { expect } from 'vitest';
import { Redis } from '../src';
import { codeOf, open } from './support';

const patient = { commandTimeoutMs: 20_000 };

/** A client that nobody has waited for. */
async function create(scene, options, address = scene.address) {
  const client = await createIoredis(scene.address.client, address, options);
  scene.defer(() => client.disconnect());
  return client;
}

const keyspaceOf = async (server) =>
  (await server.send('INFO', 'keyspace')).match(/db\d+:keys=\d+/g) ?? [];

for (const client of IOREDIS_CLIENTS) {
  const on = { client };

  testEverywhere(
    'a client that is still connecting works, and its options change no key or reply',
    async (scene) => {
      const options = {
        keyPrefix: 'app:',
        stringNumbers: true,
        enableAutoPipelining: true,
        enableOfflineQueue: false,
        ...(client === 'ioredis6' && { protocol: 3, replyMapping: 'resp3' }),
      };
      const { redis, echo } = open(scene, await create(scene, options), patient);
      const key = `${redis.namespace}k`;
      expect(key).toBe(`app:${scene.prefix}p:k`);
      expect((await echo([key], ['ok', 'é'])).reply).toEqual(['ok', key, 'é', 7]);
      await redis.send(key, ['HSET', key, 'f', Buffer.from([0, 255, 13])], { ifUnknown: '' });
      expect(await scene.send(['HSTRLEN', key, 'f'])).toBe(3);
      expect((await redis.send(key, ['HGETALL', key])).reply).toEqual(['f', expect.any(String)]);
    },
    on,
  );

  testEverywhere(
    'a lazy client works, and a closed one is refused until it connects again',
    async (scene) => {
      const lazy = await create(scene, { lazyConnect: true });
      const { redis, increment } = open(scene, lazy, patient);
      expect((await redis.primaries()).length).toBe(scene.topology === 'cluster' ? 3 : 1);
      expect((await increment([scene.prefix], [])).reply).toEqual(['ok', 1]);
      await until(() => lazy.ping());
      const ended = once(lazy, 'end');
      lazy.disconnect();
      await expect(increment([scene.prefix], [])).rejects.toThrow(/not open.*Nothing was written/);
      await ended;
      await lazy.connect();
      expect((await increment([scene.prefix], [])).reply).toEqual(['ok', 2]);
    },
    on,
  );

  testEverywhere(
    'a lost reply is never sent again unseen, and natMap is followed',
    async (scene) => {
      const { client: user, proxy } = await scene.connectThroughProxy();
      const { redis } = open(scene, user, patient);
      void proxy.dropReply('INCR');
      expect(await redis.send(scene.prefix, ['INCR', scene.prefix], { ifUnknown: '' })).toEqual({
        reply: 2,
        resent: true,
      });
      expect(proxy.count('INCR')).toBe(2);
    },
    on,
  );

  testEverywhere(
    'a call in flight keeps the process alive, and idle connections do not',
    async (scene) => {
      const worker = await scene.worker(new URL('./workers/idle.ts', import.meta.url));
      await worker.call('start', scene.address, scene.prefix);
      const exited = worker.finish();
      await until(async () =>
        new RegExp(`name=${scene.prefix} .*cmd=blpop`).test(
          String(await scene.sendToPrimaries(['CLIENT', 'LIST'])),
        ),
      );
      await scene.send(['RPUSH', scene.prefix, 42]);
      expect(await exited).toBe(42);
    },
    on,
  );

  testOnOwn(
    ['single', 'sentinel'],
    'an object keeps the database of its first call, and never goes to another',
    async (scene, { primary }) => {
      const proxy = scene.use(await FaultProxy.start(scene.address));
      const user = await create(scene, { db: 2, retryStrategy: () => 20 }, proxy.address);
      const { increment } = open(scene, user, patient);
      await increment(['a'], []);
      await user.select(3);
      await increment(['b'], []);
      await open(scene, user, patient).increment(['b'], []);
      // While it reconnects, ioredis 5 shows the configured database.
      proxy.refuse();
      await new Promise((resolve) => user.once('connecting', resolve));
      const meanwhile = open(scene, user, patient).increment(['c'], []);
      proxy.resume();
      await meanwhile;
      // After reconnecting, ioredis sends a SELECT whose rejection nobody handles if the test ends first.
      await until(() => user.status === 'ready' && user.ping());

      const missing = open(scene, await create(scene, { db: 99 }), patient);
      await expect(missing.increment(['d'], [])).rejects.toThrow(/DB index is out of range/);
      expect(await keyspaceOf(primary)).toEqual(['db2:keys=2', 'db3:keys=2']);
    },
    { ...on, isOneShard: false },
  );

  testOnOwn(
    'single',
    'a refused connection says why, and shows no password',
    async (scene, { primary }) => {
      await primary.send('ACL', 'SETUSER', 'app', 'on', '>right', '~*', '+@all');
      const incrementAs = async (options) =>
        open(scene, await create(scene, { lazyConnect: true, ...options }), patient)
          .increment(['k'], [])
          .catch((error) => inspect(error, { depth: null }));
      expect((await incrementAs({ username: 'app', password: 'right' })).reply).toEqual(['ok', 1]);
      const refused = await incrementAs({ username: 'app', password: 's3cret' });
      expect(refused).toMatch(/WRONGPASS/);
      expect(refused).not.toMatch(/s3cret/);
      await (await scene.connect()).config('SET', 'maxclients', '1');
      expect(await incrementAs({})).toMatch(/max number of clients.*Raise maxclients/);
    },
    on,
  );

  testOnOwn(
    'cluster',
    'ASK and MOVED lead through natMap',
    async (scene, deployment) => {
      const { client: user, proxy } = await scene.connectThroughProxy();
      const { redis } = open(scene, user, patient);
      const increment = () => redis.send('k', ['INCR', 'k'], { ifUnknown: '' });
      const move = await beginSlotMove(deployment, 'k');
      expect([(await increment()).reply, proxy.count('ASKING')]).toEqual([1, 1]);
      await move.finish();
      expect((await increment()).reply).toBe(2);
      // Calls are redirected until the slot map has been read again.
      let count = 2;
      await until(async () => {
        proxy.commands.length = 0;
        expect((await increment()).reply).toBe(++count);
        return proxy.count('INCR') === 1;
      });
    },
    on,
  );

  testOnOwn(
    'sentinel',
    'calls leave a replaced primary that still takes writes',
    async (scene, { primary, shards: [{ replicas }] }) => {
      const user = await scene.connect();
      const { redis } = open(scene, user, patient);
      const portInUse = async () =>
        Number(/tcp_port:(\d+)/.exec((await redis.send('k', ['INFO', 'server'])).reply)[1]);
      expect(await portInUse()).toBe(primary.port);
      // The Sentinel can then neither demote it nor close its connections.
      await primary.send(
        'ACL',
        'SETUSER',
        'default',
        '-slaveof',
        '-replicaof',
        '-multi',
        '-client',
      );
      const sentinel = await create(
        scene,
        {},
        { topology: 'single', ports: [scene.address.sentinelPort] },
      );
      await until(() => sentinel.sentinel('FAILOVER', SENTINEL_NAME));
      await until(async () => (await portInUse()) === replicas[0].port);
      expect(user.stream.remotePort).toBe(primary.port);
    },
    on,
  );

  testOn(
    'sentinel',
    'a Sentinel that is down is passed over',
    async (scene) => {
      const dead = await Server.start();
      await dead.stop();
      const sentinels = [dead.port, scene.address.sentinelPort].map((port) => ({
        host: '127.0.0.1',
        port,
      }));
      const { increment } = open(
        scene,
        await create(scene, { sentinels, lazyConnect: true }),
        patient,
      );
      expect(await codeOf(increment([scene.prefix], []))).toBe('ok');
    },
    on,
  );

  testEverywhere(
    'TLS reaches every server',
    async (scene) => {
      const { ports, sentinelPort } = scene.address;
      const all = [...ports, ...(sentinelPort ? [sentinelPort] : [])];
      const fronts = await Promise.all(all.map((port) => startTlsProxy(scene, port)));
      const proxies = Object.fromEntries(all.map((port, n) => [port, fronts[n].port]));
      const tls = fronts[0].clientOptions;
      const address = { ...scene.address, proxies, sentinelPort: proxies[sentinelPort] };
      const options = { tls, sentinelTLS: tls, enableTLSForSentinelMode: true };
      const { increment } = open(scene, await create(scene, options, address), patient);
      expect((await increment([scene.prefix], [])).reply).toEqual(['ok', 1]);
      if (!sentinelPort) return;
      // Without that option, ioredis ignores `tls` under Sentinel.
      const plain = open(scene, await create(scene, { tls }), patient);
      expect((await plain.increment([scene.prefix], [])).reply).toEqual(['ok', 2]);
    },
    on,
  );

  testOn(
    'single',
    'a unix socket works',
    async (scene) => {
      const path = join(tmpdir(), `x-redis-${scene.prefix.slice(0, -1)}.sock`);
      scene.defer(() => rmSync(path, { force: true }));
      const server = await Server.start({ config: [`unixsocket ${path}`] });
      scene.defer(() => server.stop());
      await open(scene, await create(scene, { path }), patient).increment(['k'], []);
      expect(await server.send('GET', 'k')).toBe('1');
    },
    on,
  );

  testOn(
    'single',
    'the commands of one tick reach the socket in one write',
    async (scene) => {
      const server = await Server.start();
      scene.defer(() => server.stop());
      const user = await create(scene, { port: server.port, lazyConnect: true });
      const [primary] = await new Redis(user, { name: 'p' }, {}).primaries();
      const connection = scene.use(primary.connect());
      await connection.opened;
      const reads = async () =>
        Number(/total_reads_processed:(\d+)/.exec(await connection.send(['INFO', 'stats']))[1]);
      const before = await reads();
      const pings = Array.from({ length: 20 }, () => {
        // Gives the server time to read each command alone, if it was written alone.
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
        return connection.send(['PING']);
      });
      await Promise.all(pings);
      expect((await reads()) - before).toBeLessThanOrEqual(3);
    },
    on,
  );

  testOn(
    'single',
    'messages still come after the last sharded channel is left',
    async (scene) => {
      const redis = new Redis(await scene.connect(), { name: 'p' }, {});
      const heard = [];
      const listen = (sharded) =>
        new Promise((resolve) => {
          const subscription = redis.subscribe(scene.prefix, {
            sharded,
            onMessage: (message) => heard.push(message),
            onSubscribed: () => resolve(subscription),
          });
          scene.use(subscription);
        });
      await listen(false);
      const hasSharded = (await scene.send(['COMMAND', 'INFO', 'SSUBSCRIBE']))[0] !== null;
      if (hasSharded) (await listen(true)).close();
      await scene.send(['PUBLISH', scene.prefix, 'hello']);
      expect(await until(() => heard[0])).toBe('hello');
    },
    on,
  );

  testOn(
    'single',
    'a pipeline is not a client',
    async (scene) => {
      const pipeline = (await create(scene, { lazyConnect: true })).pipeline();
      expect(() => new Redis(pipeline, { name: 'p' }, {})).toThrow(
        expect.objectContaining({ code: 'UNSUPPORTED_CLIENT' }),
      );
    },
    on,
  );
}
