import { testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { collect, fail, lettersOf, strand, streamOf, topicBehindProxy, topicOn } from './support';

testOn('single', 'a dead letter stores no property that could be a secret', async (scene) => {
  const config = { headers: { Authorization: 'Bearer hunter2', 'X-Odd-Name': 'hunter2' } };
  const refused = Object.assign(new Error('refused'), {
    code: 'E401',
    config,
    password: 'hunter2',
  });
  const thrown = [
    new Error('outer', { cause: refused }),
    new Error('outer', { cause: { status: 401, apiKey: 'hunter2' } }),
    { message: 'plain', cookie: 'hunter2' },
    new Error('Cannot reach postgres://app:hunter2@db/shop'),
    new Error('Refused {"password":"hunter2","n":1}', {
      cause: 'TokenExpiredError: sent Bearer hunter2hunter2',
    }),
  ];
  const topic = await topicOn(scene);
  await collect(topic, { maxAttempts: 1 }, ({ payload }) => Promise.reject(thrown[payload]));
  await topic.publishMany([0, 1, 2, 3, 4]);
  await until(async () => (await lettersOf(topic)).length === 5);
  const stored = await scene.send(['XRANGE', `${streamOf(scene)}:group:billing:dead`, '-', '+']);
  expect(JSON.stringify(stored)).not.toContain('hunter2');
  expect(await lettersOf(topic)).toMatchObject([
    { cause: expect.stringMatching(/^Error: refused.*code: E401/s) },
    { cause: '{ status: 401 }' },
    { error: '{ message: plain }' },
    { error: 'Cannot reach postgres://app:***@db/shop' },
    { error: 'Refused {"password":***,"n":1}', cause: 'TokenExpiredError: sent Bearer ***' },
  ]);
});

testOn('sentinel', 'every write that a caller awaits waits for the replica', async (scene) => {
  const direct = await topicOn(scene);
  const subscription = await collect(direct, { maxAttempts: 1 }, () => fail());
  const letterIds = (await direct.publishMany([1, 2, 3])).map(({ id }) => id);
  await until(async () => (await lettersOf(direct)).length === 3);
  await subscription.close();
  await strand(scene, direct, ['stuck']);
  const { topic, proxy } = await topicBehindProxy(scene);
  const [group, letters] = [topic.group('billing'), topic.deadLetters('billing')];
  const writes = {
    publish: () => topic.publish(1),
    publishMany: () => topic.publishMany([1]),
    delay: () => topic.publish(1, { delayMs: 600_000, requestId: 'later' }),
    cancel: () => topic.cancel({ requestId: 'later' }),
    schedule: () => topic.schedule('s', { cron: '0 0 1 1 *', payload: 1 }),
    unschedule: () => topic.unschedule('s'),
    replay: () => letters.replay(letterIds[0]),
    remove: () => letters.remove(letterIds[1]),
    replayAll: () => letters.replayAll(),
    async deadLetter() {
      for await (const { id } of group.pending()) await group.deadLetter(id);
    },
    pause: () => group.pause(),
    seek: () => group.seek('now'),
    resume: () => group.resume(),
    delete: () => group.delete(),
  };
  for (const [name, write] of Object.entries(writes)) {
    proxy.commands.length = 0;
    await write();
    expect(proxy.count(/^WAIT 1 /i), name).toBeGreaterThan(0);
  }
});
