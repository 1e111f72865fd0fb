import {
  connect,
  disconnect,
  startTwemproxy,
  testEverywhere,
  testOn,
  testOnOwn,
} from '@x/testkit/vitest';
import { expect } from 'vitest';
import { diagnose } from '../src';
import { findingOf, levelsOf } from './support';

async function connectAs(scene, ...rules) {
  const username = `u${rules.join('').replace(/\W/g, '')}`;
  await scene.sendToPrimaries(['ACL', 'SETUSER', username, 'on', '>pw', '+@all', ...rules]);
  return { node: { username, password: 'pw' } };
}

testEverywhere('each primary is probed with a key that it serves', async (scene) => {
  const { client, proxy } = await scene.connectThroughProxy();
  await diagnose(client, { uses: ['lock'] });
  for (const call of ['TIME', 'PUBLISH']) {
    const keyed = proxy.count(new RegExp(`^EVAL return redis.call\\('${call}'.* 1 xr:lock:`, 'i'));
    expect(keyed).toBe(scene.address.topology === 'cluster' ? 3 : 1);
  }
});

testOnOwn('single', 'what a script may not call is found by calling it', async (scene) => {
  const levelsAs = async (...rules) => {
    const client = await scene.connect(await connectAs(scene, 'allchannels', ...rules));
    const { scripts, wait, slots, ...rest } = levelsOf(
      await diagnose(client, { uses: ['cache', 'lock'] }),
    );
    return [scripts, rest['time-in-scripts'], rest['pub-sub'], wait, slots].join(' ');
  };
  expect(await levelsAs('~*')).toBe('ok ok ok ok ok');
  expect(await levelsAs('~*', '-time')).toBe('ok fail ok ok ok');
  expect(await levelsAs('~*', '-publish')).toBe('ok ok fail ok ok');
  expect(await levelsAs('~*', '-wait')).toBe('ok ok ok warn ok');
  // An ACL line may give the doctor no key.
  expect(await levelsAs('resetkeys')).toBe('ok ok ok ok ok');
  expect(await levelsAs('resetkeys', '-time')).toBe('ok fail ok ok ok');
});

testOnOwn(
  'single',
  'one server with the rule of slots is fine',
  async (scene) => {
    expect(await findingOf(await scene.connect(), 'slots', ['lock'])).toMatchObject({
      level: 'ok',
      summary: expect.stringContaining('keep to one slot'),
    });
  },
  { isOneShard: true },
);

testOnOwn(
  'cluster',
  'a plain client on one node of a Cluster fails',
  async (scene, { primary }) => {
    for (const keys of ['~*', 'resetkeys']) {
      const options = await connectAs(scene, keys);
      const client = await connect({ topology: 'single', ports: [primary.port] }, options);
      scene.defer(() => disconnect(client));
      expect(await findingOf(client, 'slots', ['idgen'])).toMatchObject({ level: 'fail' });
    }
  },
);

testOn(
  'single',
  'twemproxy is named as the cause',
  async (scene) => {
    const address = await startTwemproxy(scene, { hashTags: true });
    const client = await connect(address, {
      client: scene.address.client,
      RESP: 2,
      node: { disableClientInfo: true },
    });
    scene.defer(() => disconnect(client));
    await expect(diagnose(client, { uses: ['lock'] })).rejects.toThrow(
      /on INFO, as twemproxy does/,
    );
  },
  { alone: true },
);
