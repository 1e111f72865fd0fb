import { beginSlotMove, testEverywhere, testOn, testOnOwn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { sagaOf } from './saga';
import {
  defined,
  failureOf,
  inState,
  keyOf,
  never,
  slowWork,
  workflowsWith,
  working,
} from './support';

async function hangingIn(scene, name, input) {
  const worker = await scene.worker(new URL('./workers/saga.ts', import.meta.url));
  return { worker, key: await worker.call('start', scene.address, scene.prefix, input, name) };
}

async function successor(scene) {
  const [log, keys] = [[], []];
  const act = (name, { idempotencyKey }) => log.push(name) && keys.push(idempotencyKey) && 'second';
  return { log, keys, saga: await working(scene, sagaOf(act)) };
}

testEverywhere(
  'after SIGKILL only the interrupted step runs again, with its key',
  async (scene) => {
    const { worker, key } = await hangingIn(scene, 'two');
    await worker.kill();
    const { saga, log, keys } = await successor(scene);
    expect(await saga.result('a')).toEqual(['first', 'second', 'second']);
    expect([log, keys[0], keys[1] === key]).toEqual([['two', 'three'], key, false]);
  },
);

testOn('cluster', 'the undos go on after SIGKILL', async (scene) => {
  const { worker, key } = await hangingIn(scene, 'undo two', 'fail');
  await worker.kill();
  const { saga, log, keys } = await successor(scene);
  expect((await failureOf(saga.result('a'))).state).toBe('failed');
  expect([log, keys[0]]).toEqual([['undo two', 'undo one'], key]);
});

testOn('single', 'a step that a crash hid from a cancel is finished and undone', async (scene) => {
  await (await hangingIn(scene, 'two')).worker.kill();
  await (await defined(scene, never)).cancel('a');
  const { saga, log } = await successor(scene);
  expect((await failureOf(saga.result('a'))).state).toBe('cancelled');
  expect(log).toEqual(['two', 'undo two', 'undo one']);
});

testOn(['single', 'cluster'], 'a frozen process that wakes up does nothing more', async (scene) => {
  const { worker } = await hangingIn(scene, 'two');
  await worker.freeze();
  const { saga } = await successor(scene);
  await saga.result('a');
  const before = await saga.status('a');
  worker.thaw();
  await worker.call('finish');
  expect([await saga.status('a'), worker.events]).toEqual([before, ['one', 'two']]);
});

testOn('single', 'Redis refuses an owner that still believes in its lease', async (scene) => {
  const [stale, fresh] = [slowWork(), slowWork()];
  const bodyOf = (work) => (_, run) => run.step('one', work);
  const first = await working(scene, bodyOf(stale), {}, { leaseMs: 600_000, concurrency: 1 });
  await first.start('a');
  await stale.started;
  const second = await working(scene, bodyOf(fresh));
  const due = keyOf(scene, 'due:1');
  // A claim that comes late finds the lease, and leaves the run alone.
  const leaseUntil = await scene.send(['ZSCORE', due, 'a']);
  await scene.send(['ZADD', due, 1, 'a']);
  await until(async () => (await scene.send(['ZSCORE', due, 'a'])) === leaseUntil);
  // As when the server's clock jumps.
  const header = JSON.parse(await scene.send(['LINDEX', keyOf(scene, 'run:a'), 0]));
  await scene.send([
    'LSET',
    keyOf(scene, 'run:a'),
    0,
    JSON.stringify({ ...header, leaseUntil: 1 }),
  ]);
  await scene.send(['ZADD', due, 1, 'a']);
  await fresh.started;
  stale.resolve('stale');
  await until(() => scene.errors.some(({ code }) => code === 'RUN_LOST'));
  fresh.resolve('fresh');
  expect(await second.result('a')).toBe('fresh');
});

testEverywhere('with the reply of each kind of write lost, all is recorded once', async (scene) => {
  const { client, proxy } = await scene.connectThroughProxy();
  const [calls, drops] = [[], []];
  const workflow = workflowsWith(scene, client, { commandTimeoutMs: 30_000 }).define(
    'w',
    async (id, run) => {
      const act = (name) => () =>
        id === 'a' && drops.push(proxy.dropReply(`"name":"${name}"`)) && calls.push(name);
      await run.step('one', act('one'));
      const signal = await run.waitFor('go');
      const extra = await run.waitFor('extra', { signalName: 'go', timeoutMs: 0 });
      await run.step('two', act('two'));
      return [signal, extra];
    },
  );
  await workflow.work();
  await workflow.start('warm', 'warm');
  await workflow.send('warm', 'go');
  await workflow.result('warm');
  drops.push(proxy.dropReply('"t":"input"'));
  expect(await workflow.start('a', 'a')).toEqual({ duplicate: false });
  await inState(await defined(scene, never), 'waiting');
  drops.push(proxy.dropReply('"t":"signal"'));
  expect(await workflow.send('a', 'go', 1)).toEqual({ duplicate: false });
  expect(await workflow.result('a')).toEqual([1, undefined]);
  await Promise.all(drops);
  expect(calls).toEqual(['one', 'two']);
  expect((await workflow.status('a')).steps.map(({ attempts }) => attempts)).toEqual([1, 1, 1, 1]);
});

testOn(
  'single',
  'a result is recorded once Redis is back, and no step starts before',
  async (scene) => {
    const { client, proxy } = await scene.connectThroughProxy();
    const [slow, calls] = [slowWork(), []];
    const workflow = workflowsWith(scene, client, { commandTimeoutMs: 1000 }).define(
      'w',
      async (_, run) => [
        await run.step('one', (context) => calls.push('one') && slow(context)),
        await run.step('two', () => calls.push('two')),
      ],
    );
    const other = await defined(scene, never);
    await until(() => workflow.work());
    await other.start('a');
    await slow.started;
    proxy.refuse();
    slow.resolve('kept');
    await until(() => scene.errors.length >= 2);
    expect(calls).toEqual(['one']);
    proxy.resume();
    expect(await other.result('a')).toEqual(['kept', 2]);
  },
);

testOnOwn(
  'sentinel',
  'no step starts on a record that the replica lacks',
  async (scene, deployment) => {
    const [slow, calls] = [slowWork(), []];
    const saga = await working(
      scene,
      sagaOf((name, context) => calls.push(name) && (name === 'two' ? slow(context) : name)),
    );
    await saga.start('a');
    await slow.started;
    await deployment.stopReplication();
    slow.resolve('two');
    await until(() => scene.errors.some(({ code }) => code === 'NOT_DURABLE'));
    expect(calls).toEqual(['one', 'two']);
    await deployment.failover();
    expect(await until(() => saga.result('a'))).toEqual(['one', 'two', 'three']);
    expect(calls).toEqual(['one', 'two', 'three']);
  },
  { replicas: 1 },
);

testOnOwn(
  'sentinel',
  'no signal is refused for an end that the replica lacks',
  async (scene, deployment) => {
    const hasty = workflowsWith(scene, await scene.connect(), { durability: false });
    const workflow = hasty.define('w', (_, run) => run.waitFor('paid'));
    const sender = await defined(scene, never);
    await workflow.work();
    await sender.start('a');
    await deployment.stopReplication();
    await workflow.cancel('a');
    await inState(workflow, 'cancelled');
    expect((await failureOf(sender.send('a', 'paid'))).code).toBe('NOT_DURABLE');
  },
  { replicas: 1 },
);

testOnOwn('cluster', 'a run goes on after its slot has moved', async (scene, cluster) => {
  const [slow, calls] = [slowWork(), []];
  const saga = await working(
    scene,
    sagaOf((name, context) => calls.push(name) && slow(context)),
  );
  await saga.start('a');
  await slow.started;
  const move = await beginSlotMove(cluster, keyOf(scene, 'live'));
  await move.moveKeys(2);
  slow.resolve(1);
  await move.finish();
  expect(await saga.result('a')).toEqual([1, 1, 1]);
  expect(calls).toEqual(['one', 'two', 'three']);
});
