import { testEverywhere, testOn, testOnOwn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { Connections, lateAnswerOf } from '../src';
import { codeOf, open } from './support';

const patient = { commandTimeoutMs: 20_000 };

/** Sends on a connection of our own. */
const setOnOurs = (scene, redis, key) =>
  redis.send(key, ['SET', key, 'here'], {
    connections: scene.use(new Connections()),
    ifUnknown: '',
  });

function listen(scene, redis) {
  const listener = { subscribed: 0, onMessage() {}, onSubscribed: () => listener.subscribed++ };
  scene.use(redis.subscribe(scene.prefix, listener));
  return listener;
}

testEverywhere(
  'calls get round a silent socket, and its write is not sent twice',
  async (scene) => {
    const { client, proxy } = await scene.connectThroughProxy();
    const { redis, increment } = open(scene, client, { commandTimeoutMs: 4000, durability: false });
    const key = scene.prefix;
    await increment([key], []);
    proxy.silenceExisting();
    const [write, read] = [
      increment([key], []).catch((error) => error),
      redis.send(key, ['GET', key]),
    ];
    expect((await read).reply).toBe('1');
    expect((await increment([key], [])).reply).toEqual(['ok', 2]);
    const error = await write;
    expect(error.code).toBe('OUTCOME_UNKNOWN');
    proxy.resume();
    await lateAnswerOf(error);
    expect(Number(await scene.send(['GET', key]))).toBeLessThanOrEqual(3);
  },
);

testOn(
  'single',
  "a blocking command on the user's connection holds up no later call",
  async (scene) => {
    const client = await scene.connect({ version: 6 });
    const { redis, increment } = open(scene, client, { commandTimeoutMs: 3000 });
    client.blPop(`${scene.prefix}never`, 0).catch(() => undefined);
    await until(() => redis.send('k', ['PING']));
    expect((await increment([scene.prefix], [])).reply).toEqual(['ok', 1]);
  },
);

testOnOwn(
  'single',
  'a server that was only frozen gets no second connection',
  async (scene, { primary }) => {
    const { client, proxy } = await scene.connectThroughProxy({ version: 6 });
    const { increment } = open(scene, client, patient);
    await increment(['warm'], []);
    await primary.freeze();
    const write = increment(['k'], []);
    await until(() => proxy.connectionCount === 3);
    primary.thaw();
    expect(await write).toEqual({ reply: ['ok', 1], resent: false });
    await until(() => proxy.connectionCount === 2);
  },
);

for (const version of [5, 6]) {
  testOn(
    'sentinel',
    `calls go on while use() has the connection, on node-redis ${version}`,
    async (scene) => {
      const client = await scene.connect({ version });
      const { increment } = open(scene, client, patient);
      const reply = await client.use(async () => (await increment([scene.prefix], [])).reply);
      expect(reply).toEqual(['ok', 1]);
    },
  );

  testOnOwn(
    'single',
    `an object keeps the database of its first call, on node-redis ${version}`,
    async (scene, { primary }) => {
      const client = await scene.connect({ version });
      const { select } = client;
      const [first, second, third] = [1, 2, 3].map(() => open(scene, client, patient));
      await first.increment(['a'], []);
      await client.select(3);
      await Promise.all([first.increment(['b'], []), second.increment(['c'], [])]);
      await client.sendCommand(['SELECT', '4']);
      await Promise.all([second.increment(['d'], []), third.increment(['e'], [])]);
      expect((await primary.send('INFO', 'keyspace')).match(/db\d+:keys=\d+/g)).toEqual([
        'db0:keys=2',
        'db3:keys=2',
        'db4:keys=1',
      ]);
      expect(client.select).toBe(select);
    },
    { isOneShard: false },
  );

  testOnOwn(
    'single',
    `our connection never guesses the database, on node-redis ${version}`,
    async (scene, { primary }) => {
      const connectTo = async (database) => {
        const { client, proxy } = await scene.connectThroughProxy({ version });
        await client.select(database);
        return { client, proxy, ...open(scene, client, patient) };
      };
      const [busy, forbidden, silent, raw] = await Promise.all([3, 4, 5, 0].map(connectTo));
      await raw.client.sendCommand(['SELECT', '6']);
      await setOnOurs(scene, raw.redis, 'raw');

      primary.send('EVAL', 'while true do end', 0).catch(() => undefined);
      await until(async () => /BUSY/.test(await busy.client.ping().catch(String)));
      const whileBusy = setOnOurs(scene, busy.redis, 'busy');
      await until(() => busy.proxy.count('CLIENT INFO') >= 2);
      await primary.send('SCRIPT', 'KILL');
      await whileBusy;

      await primary.send('ACL', 'SETUSER', 'default', '-client');
      await setOnOurs(scene, forbidden.redis, 'forbidden');

      silent.proxy.silenceExisting();
      await silent.increment(['silent'], []);
      expect((await primary.send('INFO', 'keyspace')).match(/db\d+:keys=\d+/g)).toEqual(
        [3, 4, 5, 6].map((n) => `db${n}:keys=1`),
      );
    },
    { config: ['lua-time-limit 20'], isOneShard: false },
  );

  testOn(
    'single',
    `a dropped connection leaks no credentials subscription, on node-redis ${version}`,
    async (scene) => {
      let subscriptions = 0;
      const credentialsProvider = {
        type: 'streaming-credentials-provider',
        onReAuthenticationError() {},
        async subscribe() {
          subscriptions++;
          return [{}, { dispose: () => subscriptions-- }];
        },
      };
      const { client, proxy } = await scene.connectThroughProxy({
        version,
        node: { credentialsProvider },
      });
      const { redis } = open(scene, client, patient);
      const connections = new Connections();
      for (let n = 0; n < 3; n++) {
        void proxy.dropReply('GET');
        await redis.send('k', ['GET', 'k'], { connections });
      }
      connections.close();
      expect(subscriptions).toBe(1);
    },
  );
}

testOnOwn(
  'single',
  'a MOVING push does not let WAIT confirm on another socket',
  async (scene, deployment) => {
    const { client, proxy } = await scene.connectThroughProxy({ version: 6, RESP: 3 });
    const { increment } = open(scene, client, {
      ...patient,
      durability: { replicas: 1, timeoutMs: 500 },
    });
    await until(() => increment(['k'], []));
    // Only the user's connection asks for such messages.
    expect(proxy.count('MAINT_NOTIFICATIONS')).toBeLessThanOrEqual(1);
    await deployment.shards[0].replicas[0].freeze();
    const held = proxy.holdReply('EVALSHA');
    const write = codeOf(increment(['k'], []));
    await held;
    const endpoint = `127.0.0.1:${proxy.address.proxies[deployment.primary.port]}`;
    proxy.push(`>4\r\n+MOVING\r\n:1\r\n:5\r\n+${endpoint}\r\n`);
    proxy.resume();
    expect([await write, await codeOf(increment(['k'], []))]).toEqual([
      'NOT_DURABLE',
      'NOT_DURABLE',
    ]);
  },
  { replicas: 1 },
);

testOn(
  'single',
  'an idle connection is kept alive, and replaced if that gets no answer',
  async (scene) => {
    const { client, proxy } = await scene.connectThroughProxy({ version: 6 });
    const { redis } = open(scene, client, patient);
    const connectionId = async () => (await redis.send('k', ['CLIENT', 'ID'])).reply;
    const first = await connectionId();
    await proxy.silenceAfter(/^INFO/i);
    expect(await connectionId()).toBeGreaterThan(first);
  },
);

const REFUSALS = {
  maxclients: {
    cause: /max number of clients.*Raise maxclients/,
    arrange: (client) => client.configSet('maxclients', '1'),
  },
  'a password from auth()': {
    cause: /(NOAUTH|WRONGPASS).*not those of a later auth\(\)/,
    async arrange(client) {
      await client.configSet('requirepass', 'new');
      await client.auth({ password: 'new' });
    },
  },
};

for (const [name, { cause, arrange }] of Object.entries(REFUSALS)) {
  for (const [topology, version] of [
    ['single', 5],
    ['single', 6],
    ['sentinel', 6],
  ]) {
    if (topology === 'sentinel' && name !== 'maxclients') continue;
    testOnOwn(
      topology,
      `with ${name} the error names the cause, on node-redis ${version}`,
      async (scene) => {
        const client = await scene.connect({ version });
        await arrange(client);
        const { redis, increment } = open(scene, client, {
          ...patient,
          durability: { replicas: 1 },
        });
        await expect(increment(['k'], [])).rejects.toMatchObject({
          code: 'UNAVAILABLE',
          message: expect.stringMatching(cause),
        });
        listen(scene, redis);
        const { message } = await until(() =>
          scene.errors.find((error) => /subscribe/.test(error.message)),
        );
        expect([message, await client.get('k')]).toEqual([expect.stringMatching(cause), null]);
        expect(message).not.toMatch(/ACL/);
      },
    );
  }
}

testOnOwn(
  'single',
  'only a channel that the ACL forbids is blamed on the ACL',
  async (scene, { primary }) => {
    await primary.send('ACL', 'SETUSER', 'default', 'resetchannels');
    listen(scene, open(scene, await scene.connect()).redis);
    await until(() => scene.errors.length > 0);
    expect(scene.errors[0].message).toMatch(/NOPERM.*Allow the channel in the ACL/);
  },
);

testOn(
  'single',
  'a connection for blocking reads that has gone silent is replaced',
  async (scene) => {
    const { client, proxy } = await scene.connectThroughProxy();
    const [{ redis }, connections] = [
      open(scene, client),
      scene.use(new Connections({ blocksMs: Infinity })),
    ];
    const read = () =>
      redis.send(scene.prefix, ['GET', scene.prefix], { connections, timeoutMs: 1500 });
    await until(read);
    proxy.silenceExisting();
    expect((await until(read)).reply).toBeNull();
  },
);

testOn(
  'single',
  'our connection ends with the client, and a new one is kept once that has connected again',
  async (scene) => {
    const { client, proxy } = await scene.connectThroughProxy();
    const { redis } = open(scene, client, patient);
    const connectionId = async () => (await redis.send('k', ['CLIENT', 'ID'])).reply;
    await connectionId();
    client.disconnect();
    await until(() => client.status === 'end' && proxy.connectionCount === 0);
    await client.connect();
    expect(await connectionId()).toBe(await connectionId());
  },
  { client: 'ioredis6' },
);
