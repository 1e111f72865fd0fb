import { testEverywhere, testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { Redis } from '../src';

for (const fault of ['cut', 'silenceExisting']) {
  testEverywhere(`a subscription reports the gap and carries on after ${fault}`, async (scene) => {
    const { client, proxy } = await scene.connectThroughProxy();
    const heard = [];
    const subscription = new Redis(client, { name: 'p' }, {}).subscribe(scene.prefix, {
      onMessage: (message) => heard.push(message),
      onSubscribed: () => heard.push('subscribed'),
    });
    scene.use(subscription);
    await until(() => heard.length === 1);
    proxy[fault]();
    await until(() => heard.length === 2);
    await scene.send(['PUBLISH', scene.prefix, 'hello']);
    await until(() => heard.length === 3);
    expect(heard).toEqual(['subscribed', 'subscribed', 'hello']);
  });
}

testOn('single', 'a sharded subscription is asked for once, even of Redis 6', async (scene) => {
  const { client, proxy } = await scene.connectThroughProxy();
  const listener = { sharded: true, onMessage() {}, onSubscribed() {} };
  scene.use(new Redis(client, { name: 'p' }, {}).subscribe(scene.prefix, listener));
  await until(() => proxy.count(/^(ssubscribe|ping)/i) >= 3);
  expect(proxy.count(/^ssubscribe/i)).toBe(1);
});
