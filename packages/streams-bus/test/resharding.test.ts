import { beginSlotMove, deferred, testOnOwn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { busOn, collect, fail, lettersOf, never, streamOf, topicOn, untilPending } from './support';

/**
 * While a slot migrates, a script runs only if all its keys exist, and fails at its first command on
 * a key that it has emptied. So each case starts with every key of a group, and then empties one.
 */
async function withEveryKey(scene, cluster, name, options = {}) {
  const topic = (await busOn(scene)).topic(name);
  const stream = `${scene.prefix}streams-bus:{${name}:0}`;
  const group = `${stream}:group:billing`;
  const finish = deferred();
  const subscription = await collect(
    topic,
    { ordered: true, backoffMs: 60_000, retry: ({ message }) => message !== 'dead', ...options },
    ({ payload, attempt }) => {
      if (payload === 'a1') return finish.promise;
      return payload === 'a2' || attempt > 1 ? never() : fail(payload);
    },
  );
  await topic.publishMany(['dead', 'retried', 'a1'], (each) => (each === 'a1' ? { key: 'a' } : {}));
  const keys = ['leases', 'due', 'lines', 'dead'].map((end) => `${group}:${end}`);
  await until(async () => (await scene.send(['EXISTS', ...keys])) === keys.length);
  const migrate = () => beginSlotMove(cluster, stream);
  const untilGone = (end) => until(async () => !(await scene.keys()).includes(`${group}:${end}`));
  return { topic, stream, group, subscription, finish, migrate, untilGone };
}

const CASES = {
  async 'a lone lease is renewed'(start, scene) {
    const { group, migrate } = await start({ leaseMs: 1500 });
    await migrate();
    const endOfLease = () => scene.send(['ZRANGE', `${group}:leases`, 0, 0, 'WITHSCORES']);
    const [, before] = await endOfLease();
    await until(async () => (await endOfLease())[1] > before, 5000);
  },

  async 'the last retry is taken'(start, scene) {
    const { group, subscription, migrate, untilGone } = await start();
    await migrate();
    const [id] = await scene.send(['ZRANGE', `${group}:due`, 0, 0]);
    await scene.send(['ZADD', `${group}:due`, 0, id]);
    await untilGone('due');
    await subscription.close({ drainMs: 0 });
  },

  async 'the only key goes on to its next message'(start) {
    const { topic, subscription, finish, migrate } = await start();
    await topic.publish('a2', { key: 'a' });
    await untilPending(topic, 3);
    await migrate();
    finish.resolve();
    await until(() => subscription.payloads().includes('a2'), 5000);
  },

  async 'the only key ends'(start) {
    const { finish, migrate, untilGone } = await start();
    await migrate();
    finish.resolve();
    await untilGone('lines');
  },

  async 'the last dead letter is removed'(start) {
    const { topic, migrate, untilGone } = await start();
    const [{ id }] = await lettersOf(topic);
    await migrate();
    expect(await topic.deadLetters('billing').remove(id)).toBe(true);
    await Promise.all([untilGone('dead'), untilGone('dead-index')]);
  },

  async 'the last consumer leaves'(start, scene) {
    const { group, subscription, finish, migrate, untilGone } = await start();
    await scene.send(['HSET', `${group}:lines`, 'line:other', '1-0 1-0 1']);
    await migrate();
    finish.resolve();
    await subscription.close();
    await untilGone('leases');
  },

  async 'a lost group is created again'(start, scene) {
    const { stream, migrate, untilGone } = await start();
    await migrate();
    await scene.send(['XGROUP', 'DESTROY', stream, 'billing'], stream);
    await untilGone('due');
  },
};

testOnOwn('cluster', 'no script fails halfway in a migrating slot', async (scene, cluster) => {
  const failures = [];
  await Promise.all(
    Object.entries(CASES).map(([name, run]) =>
      run((options) => withEveryKey(scene, cluster, name, options), scene).catch((error) =>
        failures.push(`${name}: ${error.message}`),
      ),
    ),
  );
  // A failed script is sent again, so only the servers know. They count NOSCRIPT as a failure too.
  const info = (await scene.sendToPrimaries(['INFO', 'all'])).join();
  const sum = (pattern) => [...info.matchAll(pattern)].reduce((total, [, n]) => total + +n, 0);
  const failedScripts = sum(/cmdstat_eval.*failed_calls=(\d+)/g) - sum(/NOSCRIPT:count=(\d+)/g);
  expect({ failures, failedScripts }).toEqual({ failures: [], failedScripts: 0 });
});

testOnOwn(
  'cluster',
  "a process's first publish does not wait for a migrating slot",
  async (scene, cluster) => {
    await (await topicOn(scene)).publish('before');
    await beginSlotMove(cluster, streamOf(scene));
    const topic = await topicOn(scene);
    await topic.publish('during');
    expect(await scene.send(['XLEN', streamOf(scene)], streamOf(scene))).toBe(2);
  },
);
