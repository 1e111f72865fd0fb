import {
  beginSlotMove,
  deferred,
  testEverywhere,
  testOn,
  testOnOwn,
  until,
} from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createBus } from '../src';
import {
  busOn,
  codesOf,
  collect,
  range,
  streamOf,
  topicBehindProxy,
  topicOn,
  untilPending,
} from './support';

async function bothKinds(topic, options = {}) {
  const groups = await Promise.all([
    collect(topic, { leaseMs: 1500, ...options, ordered: false }),
    collect(topic, { leaseMs: 1500, ...options, group: 'ordered', ordered: true }),
  ]);
  const receive = (payload) =>
    until(() => groups.every((each) => each.payloads().includes(payload)));
  const pass = async (payload, from = topic) => {
    await until(() => from.publish(payload, { key: 'k', requestId: payload }));
    await receive(payload);
  };
  return { groups, receive, pass };
}

testOnOwn('sentinel', 'it carries on after a failover', async (scene, deployment) => {
  const { pass, groups } = await bothKinds(await topicOn(scene));
  await pass('before');
  await deployment.stopReplication();
  await deployment.failover();
  await pass('after');
  expect([...new Set(groups[1].payloads())]).toEqual(['before', 'after']);
});

testOnOwn(
  'sentinel',
  'a debounced payload never comes under an id that was handled before a failover',
  async (scene, deployment) => {
    const topic = (await busOn(scene, { durability: false })).topic('orders');
    const jobs = await collect(topic);
    const publish = (payload, ms) => topic.publish(payload, { debounce: { id: 'doc', ms } });
    await publish('v1', 600_000);
    await deployment.stopReplication();
    await publish('v2', 1);
    await jobs.count(1);
    await deployment.failover();
    await until(() => publish('v3', 1));
    await jobs.count(2);
    expect(jobs.payloads().slice(0, 2)).toEqual(['v2', 'v3']);
    expect(jobs.seen[1].id).not.toBe(jobs.seen[0].id);
    expect(await topic.delayed()).toEqual([]);
  },
);

testOnOwn(
  'sentinel',
  'a job whose delivery a failover undid is aborted',
  async (scene, deployment) => {
    const topic = (await busOn(scene, { durability: false })).topic('orders');
    const [group, reason] = [topic.group('billing'), deferred()];
    const jobs = await collect(topic, {}, (_, { signal }) => {
      signal.addEventListener('abort', () => reason.resolve(signal.reason));
      return reason.promise;
    });
    await group.pause();
    const { id } = await topic.publish('long');
    await deployment.stopReplication();
    await group.resume();
    await jobs.count(1);
    await deployment.failover();
    await until(() => group.cancel(id));
    expect(await reason.promise).toMatchObject({ code: 'LEASE_LOST' });
  },
);

testOnOwn(
  'cluster',
  'it carries on after a slot migration, and after a failover',
  async (scene, deployment) => {
    const topic = await topicOn(scene);
    const { pass, groups } = await bothKinds(topic);
    await pass('before');
    const move = await beginSlotMove(deployment, streamOf(scene));
    await move.moveKeys(2);
    const during = pass('during');
    await move.finish();
    await during;

    const shard = await deployment.shardOf(streamOf(scene));
    await deployment.stopReplication(shard);
    await deployment.failover(shard);
    await pass('after');
    expect([...new Set(groups[1].payloads())]).toEqual(['before', 'during', 'after']);
  },
  { replicas: 1 },
);

testOnOwn(
  'single',
  'it carries on after a restart that loses everything',
  async (scene, { primary }) => {
    const { pass, groups } = await bothKinds(await topicOn(scene), { from: 'now' });
    await pass('before');
    await primary.restart();
    await pass('after');
    expect(groups.map((each) => each.payloads().join())).toEqual(['before,after', 'before,after']);
  },
);

testOn(
  ['single', 'cluster'],
  'a lost group is created again where it first started',
  async (scene) => {
    const topic = await topicOn(scene);
    const stream = streamOf(scene);
    await topic.publish('too early');
    const { groups, receive } = await bothKinds(topic, { from: 'now' });
    const destroy = `
    for _, group in ipairs(ARGV) do redis.call('XGROUP', 'DESTROY', KEYS[1], group) end
    redis.call('XADD', KEYS[1], '*', 'payload', '"meanwhile"')`;
    await scene.send(['EVAL', destroy, 1, stream, 'billing', 'ordered'], stream);
    await receive('meanwhile');
    expect(groups.map((each) => each.payloads())).toEqual([['meanwhile'], ['meanwhile']]);
  },
);

testEverywhere('it carries on when its connections go silent for good', async (scene) => {
  const { topic, proxy } = await topicBehindProxy(scene, {}, { commandTimeoutMs: 2000 });
  const other = await topicOn(scene);
  const { pass } = await bothKinds(topic);
  await pass('before', other);
  proxy.silenceExisting();
  await pass('after', other);
  await Promise.all([untilPending(other, 0), untilPending(other, 0, 'ordered')]);
});

testOn(
  'single',
  'a broken partition is retried with back-off, while the others go on',
  async (scene) => {
    const topic = await topicOn(scene, { partitions: 2 });
    const subscription = await collect(topic);
    const brokenAt = performance.now();
    await scene.send(['SET', streamOf(scene, 1), 'text']);
    await scene.send(['XADD', streamOf(scene, 0), '*', 'payload', '0']);
    const failures = () => codesOf(scene).filter((code) => code === 'CORRUPT_DATA').length;
    await until(() => failures() > 0);
    await scene.send(['XADD', streamOf(scene, 0), '*', 'payload', '1']);
    await Promise.all([subscription.count(2), until(() => failures() >= 6)]);
    // The waits are at least 25, 50, 100 ms and so on, in each of two loops.
    expect(failures()).toBeLessThan(2 * Math.log2((performance.now() - brokenAt) / 25 + 1) + 3);

    await scene.send(['DEL', streamOf(scene, 1)]);
    await scene.send(['XADD', streamOf(scene, 1), '*', 'payload', '2']);
    await subscription.count(3);
    expect(subscription.payloads()).toEqual(range(3));
  },
);

testOnOwn(
  'single',
  'subscribe rejects when a permission is missing',
  async (scene, { primary }) => {
    for (const command of ['xgroup', 'xreadgroup', 'xack', 'evalsha']) {
      await primary.send('ACL', 'SETUSER', command, 'on', '>secret', '~*', '+@all', `-${command}`);
      const client = await scene.connect({ node: { username: command, password: 'secret' } });
      const topic = scene.use(createBus(client, scene.options)).topic('orders');
      await expect(collect(topic)).rejects.toMatchObject({
        code: 'UNAVAILABLE',
        message: expect.stringMatching(new RegExp(command, 'i')),
      });
    }
    expect((await (await busOn(scene)).topic('orders').stats()).groups).toEqual([]);
  },
);
