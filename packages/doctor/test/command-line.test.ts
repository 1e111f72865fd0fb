import { IOREDIS_CLIENTS, startTlsProxy, testOn, testOnOwn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { doctor } from './support';

// Many processes that start at once can starve each other past the doctor's time to connect.
const ALONE = { alone: true };

const nodesOf = ({ stdout }) => new Set(JSON.parse(stdout).findings.map(({ node }) => node));

testOn(
  'sentinel',
  'a Sentinel leads to its primary and replicas',
  async ({ address }) => {
    const env = { REDIS_URL: `redis://127.0.0.1:${address.sentinelPort}` };
    const [json, text] = await Promise.all([
      doctor(['--for', 'eventstore, lock', '--json'], env),
      doctor(['--for', 'cache'], env),
    ]);
    expect([json.status, nodesOf(json)]).toEqual([
      1,
      new Set(address.ports.map((port) => `127.0.0.1:${port}`)),
    ]);
    expect(text).toMatchObject({
      status: 0,
      stderr: '',
      stdout: expect.stringMatching(/\n {2}warn +memory-headroom: .*\n.*\n +Mend: CONFIG SET/),
    });
  },
  ALONE,
);

testOnOwn('cluster', 'uncovered slots and a dead primary fail', async (_, { primary, shards }) => {
  await primary.send('CLUSTER', 'DELSLOTS', 0);
  await shards[2].primary.kill();
  const { status, stdout } = await doctor(['--url', primary.url, '--for', 'cache', '--json']);
  const failures = JSON.parse(stdout).findings.filter(({ level }) => level === 'fail');
  expect([status, failures.map(({ id, node }) => [id, node])]).toEqual([
    1,
    expect.arrayContaining([
      ['slot-coverage', `127.0.0.1:${primary.port}`],
      ['reachable', `127.0.0.1:${shards[2].primary.port}`],
    ]),
  ]);
});

testOn('cluster', 'streams shows every group, over all primaries', async (scene) => {
  const [a, b, c] = [...'abc'].map((name) => scene.prefix + name);
  for (const key of [a, b, c]) await scene.send(['XADD', key, '1000-0', 'f', 1]);
  await scene.send(['XADD', a, '*', 'f', 2]);
  await scene.send(['XGROUP', 'CREATE', a, 'bill\x1bing', 0], a);
  await scene.send(['XREADGROUP', 'GROUP', 'bill\x1bing', 'one', 'COUNT', 1, 'STREAMS', a, '>'], a);
  const { stdout, stderr } = await doctor([
    '--url',
    `127.0.0.1:${scene.address.ports[0]}`,
    'streams',
    `${scene.prefix}[ab]`,
  ]);
  expect(stderr).toBe('');
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => line.trim().split(/ {2,}/)),
  ).toEqual([
    ['stream', 'length', 'group', 'lag', 'pending', 'oldest pending'],
    [
      a,
      '2',
      'bill%1Bing',
      expect.stringMatching(/^[1?]$/),
      '1',
      expect.stringMatching(/^\d{10}\.\d s$/),
    ],
    [b, '1', '-', '-', '-', '-'],
  ]);
});

testOnOwn(
  'single',
  'it exits with 2 when it cannot connect, and never prints a password',
  async (_, { primary }) => {
    const as = (password) => primary.url.replace('//', `//:${password}@`);
    const [right, ...refused] = await Promise.all([
      doctor(['--url', as('s3cr%40t'), '--for', 'cache']),
      doctor(['--url', as('s3cr3t'), '--for', 'cache']),
      doctor(['--url', as('s3cr/#t'), '--for', 'cache']),
      doctor(['--url', primary.url, '--for', as('s3cr3t')]),
      doctor([as('s3cr3t')], { REDIS_URL: primary.url }),
    ]);
    await primary.freeze();
    refused.push(await doctor(['--url', as('s3cr3t'), 'streams']));
    expect([right.status, ...refused.map(({ status }) => status)]).toEqual([0, 2, 2, 2, 2, 2]);
    expect(JSON.stringify([right, refused])).not.toContain('s3cr');
    expect(refused[0].stderr).toMatch(/^Cannot connect: WRONGPASS/);
  },
  { ...ALONE, isOneShard: false, config: ['requirepass s3cr@t'] },
);

for (const client of ['redis6', ...IOREDIS_CLIENTS]) {
  testOnOwn(
    'single',
    `it speaks TLS, names the host and checks the certificate, with ${client} alone`,
    async (scene, { primary }) => {
      const { port, cert, key, names } = await startTlsProxy(scene, primary.port);
      const run = (host, ...more) =>
        doctor(
          [
            '--url',
            `rediss://${host}:${port}`,
            '--for',
            'cache',
            '--json',
            '--cert',
            cert,
            '--key',
            key,
            ...more,
          ],
          {},
          client,
        );
      expect(nodesOf(await run('localhost', '--cacert', cert))).toEqual(
        new Set([`localhost:${port}`]),
      );
      expect(new Set(names.splice(0))).toEqual(new Set(['localhost']));
      const [byAddress, untrusted] = await Promise.all([
        run('127.0.0.1', '--cacert', cert),
        run('127.0.0.1'),
      ]);
      expect([nodesOf(byAddress), new Set(names)]).toEqual([
        new Set([`127.0.0.1:${port}`]),
        new Set([false]),
      ]);
      expect(untrusted).toMatchObject({
        status: 2,
        stderr: expect.stringContaining('certificate'),
      });
    },
    { ...ALONE, isOneShard: false },
  );
}

for (const client of IOREDIS_CLIENTS) {
  testOn(
    ['sentinel', 'cluster'],
    `it finds every server, with ${client} alone`,
    async ({ address: { ports, sentinelPort } }) => {
      const url = `127.0.0.1:${sentinelPort ?? ports[0]}`;
      expect(nodesOf(await doctor(['--url', url, '--for', 'cache', '--json'], {}, client))).toEqual(
        new Set(ports.map((port) => `127.0.0.1:${port}`)),
      );
    },
    ALONE,
  );
}

testOn('single', 'with no client it says what to install', async ({ address }) => {
  const args = ['--url', `127.0.0.1:${address.ports[0]}`, '--for', 'cache'];
  expect(await doctor(args, {}, null)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^This command needs a Redis client.*npm install redis/),
  });
});

testOnOwn(
  'single',
  'it checks as the user in the URL, who may have no password',
  async (_, { primary }) => {
    await primary.send('ACL', 'SETUSER', 'app', 'on', 'nopass', 'allchannels', '+@all', '-eval');
    const as = (user) =>
      doctor(['--url', primary.url.replace('//', `//${user}@`), '--for', 'cache']);
    const [app, unencoded] = await Promise.all([as('app'), as('app:100%')]);
    expect(app.stdout).toMatch(/fail +scripts/);
    expect(unencoded).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('percent-encoded'),
    });
  },
);
