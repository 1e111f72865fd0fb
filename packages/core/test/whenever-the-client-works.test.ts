import dns from 'node:dns';
import { connect as connectSocket } from 'node:net';
import { inspect } from 'node:util';
import {
  beginSlotMove,
  CLIENTS,
  connect,
  createIoredis,
  Deployment,
  disconnect,
  FaultProxy,
  IOREDIS_CLIENTS,
  isIoredis,
  nodeRedis,
  SENTINEL_NAME,
  Server,
  testEverywhere,
  testOn,
  testOnOwn,
  until,
} from '@x/testkit/vitest';
import { expect, vi } from 'vitest';
import { defineScripts } from '../src';
import { Connection } from '../src/connection/connection';
import { codeOf, open } from './support';

const patient = { commandTimeoutMs: 20_000 };
const IPV6 = ['bind 127.0.0.1 ::1'];
const portSeenBy = async (redis) =>
  Number(/tcp_port:(\d+)/.exec((await redis.send('k', ['INFO', 'server'])).reply)[1]);

function owned(scene, client) {
  scene.defer(() => void disconnect(client).catch(() => undefined));
  return client.on('error', () => undefined);
}

/** A Sentinel that keeps naming `server`, since its user may neither greet others nor change a role. */
async function stubbornSentinel(scene, server) {
  const sentinel = await Server.start({
    sentinel: true,
    config: [
      `sentinel monitor ${SENTINEL_NAME} 127.0.0.1 ${server.port} 2`,
      `sentinel auth-user ${SENTINEL_NAME} watcher`,
      `sentinel auth-pass ${SENTINEL_NAME} any`,
    ],
  });
  scene.defer(() => sentinel.stop());
  return sentinel;
}

async function sentinelClient(scene, library, sentinels, addressMap) {
  const nodes = sentinels.map(({ port }) => ({ host: '127.0.0.1', port }));
  if (library.startsWith('io')) {
    const options = { sentinels: nodes, natMap: addressMap };
    const client = await createIoredis(library, { topology: 'sentinel', ports: [] }, options);
    await owned(scene, client).ping();
    return client;
  }
  const { createSentinel } = await nodeRedis(library === 'redis5' ? 5 : 6);
  const options = {
    name: SENTINEL_NAME,
    sentinelRootNodes: nodes,
    nodeAddressMap: addressMap,
    nodeClientOptions: { maintNotifications: 'disabled' },
    sentinelClientOptions: { maintNotifications: 'disabled' },
  };
  return owned(scene, createSentinel(options)).connect();
}

for (const library of CLIENTS) {
  const on = { client: library };

  testOnOwn(
    'cluster',
    "a password that is renewed in a Cluster's options, or in its nodes', is used",
    async (scene, { servers }) => {
      const onAll = (...command) => Promise.all(servers.map((each) => each.send(...command)));
      await onAll('ACL', 'SETUSER', 'app', 'on', '>first', '~*', '+@all');
      const node = { username: 'app', password: 'first' };
      const client = await scene.connect({ node });
      const { increment } = open(scene, client, patient);
      const nodes = () =>
        isIoredis(client) ? client.nodes() : client.masters.map((each) => each.client);
      const renew = async (password, settings) => {
        for (const each of settings) each.password = password;
        await onAll('ACL', 'SETUSER', 'app', 'resetpass', `>${password}`);
        await onAll('CLIENT', 'KILL', 'USER', 'app');
        await increment(['k'], []);
      };
      await increment(['k'], []);
      await onAll('CLIENT', 'KILL', 'USER', 'app');
      await until(() => client.get('k'));
      await renew(
        'second',
        nodes().map(({ options }) => options),
      );
      await renew('third', [isIoredis(client) ? client.options.redisOptions : node]);
      expect(await scene.send(['GET', 'k'])).toBe('3');
    },
    on,
  );

  testOnOwn(
    'cluster',
    'when every known node is gone, the startup nodes are asked again',
    async (scene, first) => {
      const [{ port }] = first.servers;
      const front = scene.use(await FaultProxy.start({ topology: 'single', ports: [port] }));
      const address = { topology: 'cluster', ports: [front.address.proxies[port]] };
      const { increment } = open(scene, owned(scene, await connect(address, on)), patient);
      await increment(['k'], []);
      const second = await Deployment.start('cluster');
      scene.defer(() => second.stop());
      front.redirect(port, second.primary.port);
      await first.stop();
      await increment(['new'], []);
      expect(await (await second.shardOf('new')).primary.send('GET', 'new')).toBe('1');
    },
    on,
  );

  // node-redis 5 forgets a Sentinel that the one in use does not list, so it is stuck there itself.
  testOnOwn(
    library === 'redis5' ? [] : 'single',
    'a Sentinel that still names a demoted server is passed over, by readers too',
    async (scene, deployment) => {
      const [old, next] = deployment.servers;
      for (const server of [old, next])
        await server.send(
          'ACL',
          'SETUSER',
          'watcher',
          'on',
          'nopass',
          '&*',
          '+ping',
          '+info',
          '+client',
          '+subscribe',
        );
      const [informed, stale] = [
        await stubbornSentinel(scene, next),
        await stubbornSentinel(scene, old),
      ];
      await informed.kill();
      const [writer, reader] = await Promise.all(
        [1, 2].map(async () =>
          open(scene, await sentinelClient(scene, library, [informed, stale]), patient),
        ),
      );
      await writer.increment(['k'], []);
      expect(await portSeenBy(reader.redis)).toBe(old.port);
      await deployment.switchOver();
      await informed.restart();
      expect((await writer.increment(['k'], [])).reply).toEqual(['ok', 2]);
      await until(async () => (await portSeenBy(reader.redis)) === next.port);
    },
    { ...on, replicas: 1 },
  );

  testOnOwn(
    'single',
    'a process that only reads leaves a demoted server, also where INFO is forbidden',
    async (scene, deployment) => {
      const [old, next] = deployment.servers;
      for (const server of [old, next])
        await server.send('ACL', 'SETUSER', 'blind', 'on', '>secret', '~*', '+@all', '-info');
      const readers = [{}, { username: 'blind', password: 'secret' }].map(async (node) => {
        const { client, proxy } = await scene.connectThroughProxy({ node });
        const { redis } = open(scene, client, patient);
        const role = async () => (await redis.send('k', ['ROLE'])).reply[0];
        expect(await role()).toBe('master');
        return { proxy, role };
      });
      await Promise.all(readers);
      await deployment.switchOver();
      for (const { proxy, role } of await Promise.all(readers)) {
        // A client may be given a replica on purpose, so it serves reads while the address leads there.
        expect(await role()).toBe('slave');
        proxy.redirect(old.port, next.port);
        await until(async () => (await role()) === 'master');
      }
    },
    { ...on, replicas: 1 },
  );

  testOnOwn(
    'cluster',
    'ASK is followed to an IPv6 address',
    async (scene, cluster) => {
      const { increment } = open(scene, await scene.connect(), patient);
      await increment(['other'], []);
      const { primary } = await cluster.shardOf('k');
      await beginSlotMove(cluster, 'k');
      await expect(primary.send('GET', 'k')).rejects.toThrow(/^ASK \d+ ::1:\d+/);
      expect((await increment(['k'], [])).reply).toEqual(['ok', 1]);
    },
    { ...on, config: [...IPV6, 'cluster-announce-ip ::1'] },
  );

  testOnOwn(
    'sentinel',
    'a primary whose name has only an AAAA record is found',
    async (scene, { primary, address }) => {
      const { lookup } = dns;
      const spy = vi.spyOn(dns, 'lookup').mockImplementation((host, options, done) => {
        if (host !== 'primary.test') return lookup(host, options, done);
        return options.family === 4 ? done(new Error('ENOTFOUND')) : lookup('::1', options, done);
      });
      scene.defer(() => spy.mockRestore());
      const map = { [`127.0.0.1:${primary.port}`]: { host: 'primary.test', port: primary.port } };
      const client = await sentinelClient(scene, library, [{ port: address.sentinelPort }], map);
      expect((await open(scene, client, patient).increment(['k'], [])).reply).toEqual(['ok', 1]);
    },
    { ...on, config: IPV6, alone: true },
  );

  testOnOwn(
    'single',
    'a write waits out a Cluster that is down and still serves reads',
    async (scene, { primary }) => {
      const client = await scene.connect();
      const [hasty, calm] = [{ commandTimeoutMs: 2500 }, patient].map((each) =>
        open(scene, client, each),
      );
      await calm.increment(['k'], []);
      await primary.send('CLUSTER', 'DELSLOTS', 0);
      await until(async () => (await primary.send('CLUSTER', 'INFO')).includes('state:fail'));
      const waiting = calm.incrementOnce(['k'], []);
      await expect(hasty.increment(['k'], [])).rejects.toThrow(/down.*Nothing was written/);
      await primary.send('CLUSTER', 'ADDSLOTS', 0);
      expect(await waiting).toEqual({ reply: ['ok', 2], resent: false });
    },
    { ...on, isOneShard: true, config: ['cluster-allow-reads-when-down yes'] },
  );

  testOnOwn(
    'single',
    'an ACL denial in a script is unknown only after a write, and shows no argument',
    async (scene, { primary }) => {
      const lua = [
        "redis.call('EXISTS', KEYS[1]) redis.pcall('SET', KEYS[1], ARGV[1])",
        "redis.call('SET', KEYS[1], ARGV[1]) redis.call('PEXPIRE', KEYS[1], 99999) return 'ok'",
      ];
      const { redis } = open(scene, await scene.connect(), patient);
      const { store } = defineScripts({ store: { lua, statuses: { ok: 'plain' }, ifUnknown: '' } })(
        redis,
      );
      await store(['warm'], ['']);
      const outcomes = [];
      for (const command of ['exists', 'set', 'pexpire']) {
        await primary.send('ACL', 'SETUSER', 'default', '+@all', `-${command}`);
        const error = await store(['k'], ['s3cret']).catch((each) => each);
        expect(inspect(error, { depth: null, showHidden: true })).not.toContain('s3cret');
        outcomes.push([error.code, await primary.send('GET', 'k')]);
      }
      expect(outcomes).toEqual([
        ['UNAVAILABLE', null],
        ['UNAVAILABLE', null],
        ['OUTCOME_UNKNOWN', 's3cret'],
      ]);
    },
    on,
  );

  testOn(
    'single',
    "a proxy's errors that have no code are answers, and its lost upstream is not",
    async (scene) => {
      const { client, proxy } = await scene.connectThroughProxy();
      let upstreamFailures = 1;
      proxy.answerWithError(([name, first, keys]) => {
        if (/^(INFO|HELLO)$/i.test(name) ? !first : /^WAIT$/i.test(name))
          return `unsupported command '${name}'`;
        if (/^EVAL$/i.test(name) && keys === '0') return 'invalid request';
        if (/^ECHO$/i.test(name)) return 'some other words';
        return /^GET$/i.test(name) && upstreamFailures-- > 0 ? 'upstream failure' : undefined;
      });
      const { redis, incrementEach, increment } = open(scene, client, patient);
      const keys = ['a', 'b'].map((name) => scene.prefix + name);
      expect(await Promise.all(keys.map((key) => codeOf(incrementEach([key], []))))).toEqual([
        'ok',
        'ok',
      ]);
      await increment([keys[0]], []);
      expect((await redis.send(keys[0], ['GET', keys[0]])).reply).toBe('2');
      await expect(redis.send('k', ['ECHO', 'k'])).rejects.toThrow(/answered "some other words"/);
      expect([proxy.count(/^ECHO/i), scene.errors]).toEqual([1, []]);
    },
    { ...on, isUnsharded: true },
  );
}

for (const library of IOREDIS_CLIENTS) {
  testOn(
    'cluster',
    "a Cluster's Connector opens our connections too",
    async (scene) => {
      const proxy = scene.use(await FaultProxy.start(scene.address));
      class Connector {
        constructor({ port }) {
          this.port = proxy.address.proxies[port];
        }
        check = () => true;
        connect = async () => (this.stream = connectSocket(this.port, '127.0.0.1'));
        disconnect = () => this.stream?.end();
      }
      const client = owned(scene, await createIoredis(library, scene.address, { Connector }));
      await open(scene, client, patient).increment([scene.prefix], []);
      expect(proxy.count(scene.prefix)).toBeGreaterThan(0);
    },
    { client: library },
  );
}

testOn('cluster', 'a node-redis Cluster that has connected to no node yet works', async (scene) => {
  const { createCluster } = await nodeRedis();
  const rootNodes = [{ url: `redis://127.0.0.1:${scene.address.ports[0]}` }];
  const client = await owned(
    scene,
    createCluster({ rootNodes, minimizeConnections: true }),
  ).connect();
  expect((await open(scene, client, patient).increment([scene.prefix], [])).reply).toEqual([
    'ok',
    1,
  ]);
});

testEverywhere(
  'a server that takes longer to connect to than we first allow is reached',
  async (scene) => {
    const { client, proxy } = await scene.connectThroughProxy();
    proxy.connectDelayMs = 3500;
    const { redis } = open(scene, client, { commandTimeoutMs: 40_000 });
    const subscribed = new Promise((onSubscribed) =>
      scene.use(redis.subscribe(scene.prefix, { onMessage() {}, onSubscribed })),
    );
    expect((await Promise.all([redis.send('k', ['ECHO', 'slow']), subscribed]))[0].reply).toBe(
      'slow',
    );
  },
);

testOn('single', 'a quick server does not cut the time allowed to a slow one', async (scene) => {
  // Only node-redis's adapter for a single server can be pointed at a second address.
  const { client, proxy } = await scene.connectThroughProxy({ version: 6 });
  proxy.connectDelayMs = 3500;
  const { adapter } = open(scene, client).redis.hub;
  const [slow, quick] = [
    adapter.endpoints()[0],
    { host: '127.0.0.1', port: scene.address.ports[0] },
  ];
  const ping = (endpoint) =>
    new Connection(adapter, { endpoint }).use((each) => each.ask(['PING']));
  await expect(ping(slow)).rejects.toThrow('was silent');
  expect([await ping(quick), await ping(slow)]).toEqual(['PONG', 'PONG']);
});

testOnOwn(
  'single',
  'a user who may not PING can call and subscribe, and no connection is left behind',
  async (scene, { primary }) => {
    await primary.send('ACL', 'SETUSER', 'default', '-ping');
    const proxy = scene.use(await FaultProxy.start(scene.address));
    const client = owned(
      scene,
      await createIoredis('ioredis6', proxy.address, { lazyConnect: true }),
    );
    const { redis, increment } = open(scene, client, patient);
    await increment(['k'], []);
    let subscriptions = 0;
    scene.use(redis.subscribe('news', { onMessage() {}, onSubscribed: () => subscriptions++ }));
    await until(() => proxy.count(/^PING/i) >= 7);
    expect([subscriptions, proxy.connectionCount]).toEqual([1, 2]);
  },
  { client: 'ioredis6' },
);

testOn('single', 'objects that are made for each request share one connection', async (scene) => {
  const client = await scene.connect();
  const ids = new Set();
  for (let n = 0; n < 5; n++) {
    const { redis } = open(scene, client, patient);
    ids.add((await redis.send('k', ['CLIENT', 'ID'])).reply);
    redis.close();
  }
  expect(ids.size).toBe(1);
});

testOn(
  'sentinel',
  'a call settles though the client closes while the primary is being looked up',
  async (scene) => {
    const client = await scene.connect();
    const { incrementEach } = open(scene, client, patient);
    await incrementEach([scene.prefix], []);
    // Longer than the Sentinel's answer is trusted.
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2700);
    const calls = [incrementEach([scene.prefix], [])];
    await new Promise(process.nextTick);
    calls.push(incrementEach([scene.prefix], []));
    client.disconnect();
    expect(await Promise.all(calls.map(codeOf))).toEqual(['ok', 'ok']);
  },
  { client: 'ioredis6', alone: true },
);
