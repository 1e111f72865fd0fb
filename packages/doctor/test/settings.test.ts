import { rmSync } from 'node:fs';
import { testEverywhere, testOn, testOnOwn, until } from '@x/testkit/vitest';
import { expect, test } from 'vitest';
import { diagnose } from '../src';
import { examine } from '../src/checks/examine';
import { findingOf, levelsOf } from './support';

testOnOwn(
  'single',
  'each wrong setting is found, for the uses that it harms, and its remedy mends it',
  async (scene) => {
    const client = await scene.connect();
    const rdb = { appendonly: 'no', save: '300 100 3600 1' };
    const cases = [
      ['eviction-policy', { 'maxmemory-policy': 'allkeys-lru' }, 'eventstore', 'fail', 'cache'],
      ['eviction-policy', { 'maxmemory-policy': 'volatile-lru' }, 'lock', 'fail', 'eventstore'],
      ['memory-headroom', { maxmemory: 0 }, 'cache', 'warn'],
      ['memory-headroom', { maxmemory: 1 }, 'cache', 'fail'],
      [
        'stop-writes-on-bgsave-error',
        { ...rdb, 'stop-writes-on-bgsave-error': 'no' },
        'feed',
        'warn',
        'cache',
      ],
      ['crash-loss', { ...rdb, appendfsync: 'always' }, 'idgen', 'fail', 'cache', /up to 3600 s/],
      ['crash-loss', { appendfsync: 'everysec' }, 'eventstore', 'warn', 'snapshot', /up to 2 s/],
      ['crash-loss', { appendfsync: 'no' }, 'streams-bus', 'fail'],
      ['crash-loss', { appendfsync: 'no' }, 'lua', 'warn', 'rate-limit'],
      ['eviction-policy', { 'maxmemory-policy': 'volatile-lru' }, 'rate-limit', 'warn', 'cache'],
      [
        'no-appendfsync-on-rewrite',
        { 'no-appendfsync-on-rewrite': 'yes' },
        'prepare',
        'warn',
        'cache',
      ],
      ['aof-load-truncated', { 'aof-load-truncated': 'no' }, 'eventstore', 'warn'],
      ['min-replicas-to-write', { 'min-replicas-to-write': 1 }, 'cache', 'fail'],
    ];
    for (const [id, settings, use, level, unharmed, summary = /./] of cases) {
      for (const setting of Object.entries(settings))
        await scene.send(['CONFIG', 'SET', ...setting]);
      const finding = await findingOf(client, id, [use]);
      expect(finding, id).toMatchObject({
        level,
        summary: expect.stringMatching(summary),
        risk: expect.any(String),
      });
      if (unharmed)
        expect(await findingOf(client, id, [unharmed]), id).toMatchObject({ level: 'ok' });
      await scene.send(finding.remedy.split(' '));
      expect(await findingOf(client, id, [use]), id).toMatchObject({ level: 'ok' });
    }
  },
);

testOnOwn(
  'single',
  'evictions, a failed save and a failed rewrite are found',
  async (scene, { primary }) => {
    const client = await scene.connect();
    await scene.send(['SET', 'victim', 1]);
    for (const setting of [
      ['maxmemory-policy', 'allkeys-lru'],
      ['maxmemory', 1],
    ])
      await scene.send(['CONFIG', 'SET', ...setting]);
    rmSync(primary.dir, { recursive: true });
    const levels = async () => levelsOf(await diagnose(client, { uses: ['lock'] }));
    await scene.send(['BGSAVE']);
    await until(async () => (await levels())['rdb-status'] === 'fail');
    await scene.send(['BGREWRITEAOF']).catch(() => undefined);
    await until(async () => (await levels())['aof-status'] === 'fail');
    expect(await levels()).toMatchObject({ 'evicted-keys': 'warn' });
  },
);

testEverywhere('it visits every node, only reads, and leaves no connection', async (scene) => {
  const { client, proxy } = await scene.connectThroughProxy();
  const before = proxy.connectionCount;
  proxy.commands.length = 0;
  const { findings, level } = await diagnose(client, { uses: ['eventstore', 'cache'] });
  expect(findings.filter(({ id }) => id === 'version')).toHaveLength(scene.address.ports.length);
  expect([level, findings.filter((finding) => finding.level === 'unknown')]).toEqual(['fail', []]);
  const harmless =
    /^(PING|HELLO|CLIENT|INFO|CONFIG GET|CLUSTER (INFO|SLOTS)|TIME|WAIT 0|EVAL return|EVALSHA 0|subscribe)/i;
  expect(proxy.commands.filter((command) => !harmless.test(command.join(' ')))).toEqual([]);
  await until(() => proxy.connectionCount === before);
});

testOn('sentinel', 'a primary with replicas and no files fails', async (scene) => {
  expect(levelsOf(await diagnose(await scene.connect(), { uses: ['lock'] }))).toMatchObject({
    'unpersisted-primary': 'fail',
    'min-replicas-to-write': 'warn',
    replicas: 'ok',
    role: 'ok',
  });
});

testOnOwn(
  'single',
  'what a service withholds is unknown, and what it refuses is named',
  async (scene) => {
    const as = async (...rules) => {
      const username = `u${rules.join('').replace(/\W/g, '')}`;
      await scene.send([
        'ACL',
        'SETUSER',
        username,
        'on',
        '>pw',
        '~*',
        'allchannels',
        '+@all',
        ...rules,
      ]);
      const client = await scene.connect({ node: { username, password: 'pw' } });
      return levelsOf(await diagnose(client, { uses: ['lock'] }));
    };
    const unknown = (levels) => Object.keys(levels).filter((id) => levels[id] === 'unknown');
    const managed = await as('-config');
    expect(managed).toMatchObject({ 'eviction-policy': 'ok', scripts: 'ok', 'pub-sub': 'ok' });
    expect(unknown(managed)).toEqual([
      'crash-loss',
      'stop-writes-on-bgsave-error',
      'no-appendfsync-on-rewrite',
      'aof-load-truncated',
      'min-replicas-to-write',
    ]);
    const blind = await as('-config', '-info', '-time', '-evalsha', 'resetchannels');
    expect(Object.keys(blind).filter((id) => blind[id] !== 'unknown')).toEqual([
      'latency',
      'scripts',
      'pub-sub',
      'wait',
      'slots',
    ]);
    expect(blind).toMatchObject({ scripts: 'fail', 'pub-sub': 'warn' });
  },
  { config: ['appendonly yes'] },
);

// No test can give a real server a wrong clock or an old version, so these start from its answers.
test.for([
  ['version', { info: { redis_version: '6.0.20' } }, 'fail'],
  ['version', { info: { redis_version: '10.0.0' } }, 'ok'],
  ['min-replicas-in-scripts', { info: { redis_version: '6.2.6', connected_slaves: '1' } }, 'warn'],
  [
    'min-replicas-in-scripts',
    { info: { redis_version: '7.0.0', connected_slaves: '1' } },
    undefined,
  ],
  ['clock-skew', { skewMs: -1500 }, 'warn'],
  ['latency', { latencyMs: 25 }, 'warn'],
  ['role', { info: { role: 'slave' } }, 'fail'],
  [
    'replica-lag',
    { info: { connected_slaves: '1', slave0: 'ip=::1,port=1,state=online,offset=9,lag=11' } },
    'warn',
  ],
  [
    'replica-lag',
    { info: { connected_slaves: '1', slave0: 'ip=::1,port=1,state=online,offset=9,lag=1' } },
    'ok',
  ],
  [
    'memory-headroom',
    { info: { used_memory: '79', maxmemory: '100', maxmemory_policy: 'noeviction' } },
    'ok',
  ],
  [
    'memory-headroom',
    { info: { used_memory: '80', maxmemory: '100', maxmemory_policy: 'noeviction' } },
    'warn',
  ],
])('%s of %j is %s', ([id, facts, level]) => {
  const findings = examine('node', 'primary', { info: {}, config: {}, ...facts }, ['lock']);
  expect(levelsOf({ findings })[id]).toBe(level);
});

testOn('single', 'bad uses are refused, and a silent server is unavailable', async (scene) => {
  const { client, proxy } = await scene.connectThroughProxy();
  for (const uses of [[], ['locks'], 'lock']) {
    await expect(diagnose(client, { uses })).rejects.toMatchObject({ argument: 'uses' });
  }
  proxy.silence();
  await expect(diagnose(client, { uses: ['lock'], commandTimeoutMs: 200 })).rejects.toMatchObject({
    code: 'UNAVAILABLE',
  });
});

testOnOwn(
  'single',
  'a server that is busy or full is not mistaken for one with a strict ACL',
  async (scene, { primary }) => {
    const [client, runaway] = [await scene.connect(), await scene.connect({ version: 6 })];
    await primary.send('CONFIG', 'SET', 'maxmemory', 1);
    // Only some versions refuse to subscribe when full.
    expect((await findingOf(client, 'pub-sub', ['cache'])).remedy ?? '').not.toContain('ACL');
    await primary.send('CONFIG', 'SET', 'maxmemory', 0);

    runaway.sendCommand(['EVAL', 'while true do end', '0']).catch(() => undefined);
    await until(async () => /BUSY/.test(await primary.send('PING').catch(String)));
    const outcome = await diagnose(client, { uses: ['lock'] }).catch((error) => error);
    await primary.send('SCRIPT', 'KILL');
    expect(outcome).toMatchObject({
      code: 'UNAVAILABLE',
      message: expect.stringContaining('BUSY'),
    });
  },
  { config: ['lua-time-limit 10'] },
);
