import { aborted, sceneWithClock, testEverywhere, testOn, until } from '@x/testkit/vitest';
import { expect, test } from 'vitest';
import { sagaOf } from './saga';
import {
  DAY,
  defined,
  failureOf,
  inState,
  keyOf,
  never,
  slowWork,
  stepsOf,
  workflowsWith,
  working,
} from './support';

async function listed(workflow, options) {
  const runs = [];
  for await (const run of workflow.list(options)) runs.push(run);
  return runs;
}

testEverywhere(
  'a run keeps its version, and shows that it waits for a worker of it',
  async (scene) => {
    const old = await defined(scene, async () => 'old');
    const current = await working(scene, async () => 'new', { version: 2 });
    await old.start('a');
    expect(await current.start('a')).toEqual({ duplicate: true });
    await current.start('b');
    expect(await current.result('b')).toBe('new');
    expect(await current.status('a')).toMatchObject({
      state: 'running',
      version: 1,
      isWaitingForWorker: true,
    });
    await until(async () => (await current.stats()).versions[0].overdueMs > 0);
    expect((await current.stats()).versions).toMatchObject([
      { version: 1, runs: 1, due: 1, workers: 0 },
      { version: 2, runs: 0, due: 0, overdueMs: 0, workers: 1 },
    ]);
    const worker = await old.work();
    expect(await current.result('a')).toBe('old');
    await worker.close();
    expect((await current.stats()).versions).toMatchObject([{ version: 2 }]);
  },
);

testOn(
  'single',
  'code that does not fit a history runs no step, and the old code goes on',
  async (scene) => {
    const original = async (_, run) => {
      await run.step('one', () => 1, { undo: never });
      return run.waitFor('go');
    };
    const calls = [];
    const call = () => calls.push(1);
    const changes = {
      'asks for the step "new"': (run) => run.step('new', call),
      'asks for the sleep "one"': (run) => run.sleep('one', 1),
      'gives it no undo': (run) => run.step('one', call),
      returns: (run) => run.step('one', call, { undo: call }),
      'throws "Bug"': () => Promise.reject(new Error('Bug')),
      'throws "{ status: 401 }"': () => Promise.reject({ status: 401, key: 'hunter2' }),
    };
    const first = await working(scene, original);
    for (const id in changes) await first.start(id, id);
    for (const id in changes)
      expect((await inState(first, 'waiting', id)).isWaitingForWorker).toBe(false);
    await first.worker.close();
    const changed = await working(scene, (id, run) => changes[id](run));
    for (const id in changes) {
      await changed.send(id, 'go', id);
      const { error } = await inState(changed, 'stuck', id);
      expect(error).toMatchObject({
        code: 'HISTORY_MISMATCH',
        message: expect.stringContaining(id),
      });
    }
    await changed.worker.close();
    expect(calls).toEqual([]);
    await first.work();
    for (const id in changes) {
      await first.retry(id);
      expect(await first.result(id)).toBe(id);
    }
  },
);

testEverywhere('a process with no definition can name, count, page and delete', async (scene) => {
  const workflow = await working(scene, async (n, run) => {
    if (n === 0) throw new Error('No');
    if (n > 1) await run.sleep('nap', DAY);
  });
  const workflows = workflowsWith(scene, await scene.connect());
  const handle = workflows.workflow('w');
  await Promise.all(Array.from({ length: 122 }, (_, n) => workflow.start(`a:${n}`, n)));
  await until(
    async () => (await handle.stats()).counts.running + (await handle.stats()).counts.undoing === 0,
  );
  expect(await workflows.names()).toEqual(['w']);
  expect((await handle.stats()).counts).toMatchObject({
    waiting: 120,
    done: 1,
    failed: 1,
    stuck: 0,
  });
  const all = await listed(handle);
  expect(new Set(all.map(({ id }) => id)).size).toBe(122);
  expect(await listed(handle, { after: all[9].cursor })).toEqual(all.slice(10));
  expect(await listed(handle, { state: 'failed' })).toMatchObject([
    { id: 'a:0', error: { message: 'No' } },
  ]);
  for (const options of [
    { state: 'lost' },
    { after: 'x' },
    { state: 'done', after: all[0].cursor },
  ])
    expect((await failureOf(listed(handle, options))).code).toBe('INVALID_ARGUMENT');
  expect(await Promise.all(all.map(({ id }) => handle.delete(id)))).not.toContain(false);
  expect([await handle.delete('a:0'), await handle.status('a:0')]).toEqual([false, undefined]);
  await workflow.worker.close();
  expect(await scene.keys()).toEqual([`${scene.prefix}workflow:definitions`]);
});

test('a finished run is removed after keepMs, with all that lists it', async (context) => {
  const { scene, clock } = await sceneWithClock(context);
  const workflow = await working(scene, async () => 1);
  for (const id of ['old', 'new']) {
    await workflow.start(id);
    await workflow.result(id);
    clock.jump(4 * DAY);
  }
  expect((await listed(workflow)).map(({ id }) => id)).toEqual(['new']);
  expect((await workflow.stats()).counts.done).toBe(1);
  await expect(workflow.result('old')).rejects.toMatchObject({ code: 'RUN_NOT_FOUND' });
  await until(async () => (await scene.send(['ZCARD', keyOf(scene, 'ended')])) === 1);
  await workflow.worker.close();
  clock.jump(4 * DAY);
  expect(await scene.keys()).toEqual([`${scene.prefix}workflow:definitions`]);
});

testOn('single', 'a worker executes no more runs at once than its concurrency', async (scene) => {
  let [running, most] = [0, 0];
  const work = async () => {
    most = Math.max(most, ++running);
    await until(() => most >= 3);
    await scene.send(['PING']);
    running--;
  };
  const workflow = await working(scene, (_, run) => run.step('one', work), {}, { concurrency: 3 });
  await Promise.all(
    Array.from({ length: 30 }, (_, n) => workflow.start(n).then(() => workflow.result(n))),
  );
  expect(most).toBe(3);
});

testOn('single', 'close records the running step, and hands the run on at once', async (scene) => {
  const slow = slowWork();
  const bodyOf = (one, name) => async (_, run) => [
    await run.step('one', one),
    await run.step('two', () => name),
  ];
  const workflows = workflowsWith(scene, await scene.connect());
  const first = workflows.define('w', bodyOf(slow, 'first'));
  await first.work({ leaseMs: DAY });
  await first.start('a');
  await slow.started;
  const waiting = failureOf(first.result('a'));
  const closing = workflows.close();
  slow.resolve('first');
  await closing;
  expect([(await waiting).code, (await failureOf(first.start('b'))).code]).toEqual([
    'CLOSED',
    'CLOSED',
  ]);
  expect(await (await working(scene, bodyOf(never, 'second'))).result('a')).toEqual([
    'first',
    'second',
  ]);
  expect(scene.errors).toEqual([]);
});

testOn(
  'single',
  'a step that close aborts has not failed, and ten such make the run stuck',
  async (scene) => {
    let attempts = 0;
    const work = ({ signal }) =>
      ++attempts > 10 ? 'done' : aborted(signal).then((reason) => Promise.reject(reason));
    const workflow = await defined(scene, (_, run) => run.step('one', work, { maxAttempts: 1 }));
    await workflow.start('a');
    for (let n = 1; n <= 10; n++) {
      const worker = await workflow.work();
      await until(() => attempts === n);
      await worker.close({ drainMs: 0 });
      // As the end of its lease would.
      const header = JSON.parse(await scene.send(['LINDEX', keyOf(scene, 'run:a'), 0]));
      await scene.send([
        'LSET',
        keyOf(scene, 'run:a'),
        0,
        JSON.stringify({ ...header, leaseUntil: 1 }),
      ]);
      await scene.send(['ZADD', keyOf(scene, 'due:1'), 1, 'a']);
    }
    await workflow.work();
    expect((await inState(workflow, 'stuck')).error.code).toBe('STEP_INTERRUPTED');
    await workflow.retry('a');
    expect(await workflow.result('a')).toBe('done');
  },
);

testOn('single', "another's keys are left as they are", async (scene) => {
  const workflow = await defined(scene, never);
  await scene.send(['RPUSH', keyOf(scene, 'run:a'), '{"format":2}']);
  await expect(workflow.start('a')).rejects.toMatchObject({ code: 'CORRUPT_DATA' });
  await scene.send(['SET', keyOf(scene, 'live'), 'x']);
  await expect(workflow.start('b')).rejects.toMatchObject({
    code: 'CORRUPT_DATA',
    key: keyOf(scene, 'live'),
  });
  expect(await workflow.status('b')).toBeUndefined();
});

testOn('single', 'a step that meets a closed object during close has not failed', async (scene) => {
  const slow = slowWork();
  const workflows = workflowsWith(scene, await scene.connect());
  const bodyOf = (work) => (_, run) => run.step('one', work, { maxAttempts: 1 });
  const first = workflows.define(
    'w',
    bodyOf((context) => slow(context).then(() => first.start('b'))),
  );
  await first.work();
  await first.start('a');
  await slow.started;
  const closing = workflows.close();
  slow.resolve();
  await closing;
  expect(
    await (
      await working(
        scene,
        bodyOf(() => 'again'),
      )
    ).result('a'),
  ).toBe('again');
});

testOn(['single', 'cluster'], 'stats has the runs that retry, until they stop', async (scene) => {
  const flaky = ({ attempt }) => (attempt === 1 ? Promise.reject(new Error('Down')) : 1);
  const body = async (_, run) => {
    await run.step('hold', () => 1, { undo: (_, context) => flaky(context) });
    await run.step('charge', flaky);
    await run.waitFor('never');
  };
  const workflow = await working(scene, body, { backoffMs: DAY });
  const retrying = async () => (await workflow.stats()).retrying;
  const hasStep = (id, step) =>
    until(async () => stepsOf(await workflow.status(id)).includes(step));
  for (const id of ['a:{é}', 'b', 'c']) {
    await workflow.start(id);
    await inState(workflow, 'waiting', id);
  }
  expect(await retrying()).toEqual({ runs: 3, longestId: 'a:{é}' });
  await workflow.skipDelay('a:{é}', 'charge');
  await hasStep('a:{é}', 'wait never waiting');
  expect(await retrying()).toEqual({ runs: 2, longestId: 'b' });
  await workflow.delete('b');
  await workflow.cancel('c');
  await hasStep('c', 'undo hold waiting');
  expect(await retrying()).toEqual({ runs: 1, longestId: 'c' });
  await workflow.skipDelay('c', 'hold');
  await inState(workflow, 'cancelled', 'c');
  expect(await retrying()).toEqual({ runs: 0, longestId: undefined });
});

test("a dead process's lease does not wait for a clock that has stepped back", async (context) => {
  const { scene, clock } = await sceneWithClock(context);
  const worker = await scene.worker(new URL('./workers/saga.ts', import.meta.url));
  await worker.call('start', scene.address, scene.prefix, undefined, 'two');
  await worker.kill();
  clock.jump(-DAY);
  const saga = await working(
    scene,
    sagaOf(() => 'second'),
  );
  await inState(saga, 'done');
  expect(await saga.result('a')).toEqual(['first', 'second', 'second']);
});
