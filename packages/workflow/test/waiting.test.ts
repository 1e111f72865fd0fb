import { sceneWithClock, testEverywhere, testOn, until } from '@x/testkit/vitest';
import { expect, test } from 'vitest';
import {
  DAY,
  defined,
  failureOf,
  inState,
  keyOf,
  slowWork,
  stepsOf,
  workflowsWith,
  working,
} from './support';

test("sleeps, timeouts and backoffs hold no worker, and go by the server's clock", async (context) => {
  const { scene, clock } = await sceneWithClock(context);
  const left = [];
  const pauses = {
    sleep: (run) => run.sleep('p', DAY),
    wait: (run) => run.waitFor('p', { timeoutMs: DAY }),
    backoff: (run) =>
      run.step('p', ({ attempt }) => attempt > 1 || Promise.reject(), { backoffMs: DAY }),
  };
  const body = (name, run) => pauses[name](run).finally(() => left.push(name));
  const workflow = await working(scene, body, {}, { concurrency: 1 });
  for (const name in pauses) await workflow.start(name, name);
  for (const name in pauses) {
    const [{ dueAt, startedAt }] = (await inState(workflow, 'waiting', name)).steps;
    expect(dueAt - startedAt).toBeGreaterThanOrEqual(DAY);
    expect(await scene.send(['ZSCORE', keyOf(scene, 'due:1'), name])).toBe(String(dueAt));
  }
  expect(left).toEqual([]);
  clock.jump(DAY + 1000);
  expect(await Promise.all(Object.keys(pauses).map((name) => workflow.result(name)))).toEqual([
    undefined,
    undefined,
    true,
  ]);
  expect(left.sort()).toEqual(['backoff', 'sleep', 'wait']);
});

test('the time at which Redis got a signal decides, however late a worker comes', async (context) => {
  const { scene, clock } = await sceneWithClock(context);
  const body = async (isRace, run) => {
    const first = await (isRace
      ? Promise.race([run.sleep('timeout', DAY), run.waitFor('paid')])
      : run.waitFor('paid', { timeoutMs: DAY }));
    await run.sleep('replay', 50);
    return first;
  };
  const workflow = await working(scene, body);
  const ids = ['early', 'early race', 'late', 'late race'];
  for (const id of ids) await workflow.start(id, id.endsWith('race'));
  for (const id of ids) await inState(workflow, 'waiting', id);
  await workflow.worker.close();
  for (const id of ids) {
    if (id === 'late') clock.jump(2 * DAY);
    await workflow.send(id, 'paid', 'yes');
  }
  await workflow.work();
  expect(await Promise.all(ids.map((id) => workflow.result(id)))).toEqual([
    'yes',
    'yes',
    undefined,
    undefined,
  ]);
  expect((await workflow.status('late')).steps[0].timedOut).toBe(true);
});

testEverywhere('early signals are kept in order, and a request id counts once', async (scene) => {
  const workflow = await defined(
    scene,
    async (_, run) => [
      await run.waitFor('first', { signalName: 'vote' }),
      await run.waitFor('second', { signalName: 'vote' }),
    ],
    { version: 3 },
  );
  const handle = workflowsWith(scene, await scene.connect()).workflow('w');
  await expect(handle.send('a', 'vote', 0)).rejects.toMatchObject({ code: 'RUN_NOT_FOUND' });
  await workflow.start('a');
  expect(await handle.send('a', 'vote', 1, { requestId: 7 })).toEqual({ duplicate: false });
  expect(await handle.send('a', 'vote', 9, { requestId: '7' })).toEqual({ duplicate: true });
  await handle.send('a', 'vote', 2);
  await workflow.work();
  expect(await handle.result('a')).toEqual([1, 2]);
  expect(await handle.send('a', 'vote', 1, { requestId: 7 })).toEqual({ duplicate: true });
  await expect(handle.send('a', 'vote', 3)).rejects.toMatchObject({ code: 'RUN_ENDED' });
});

testOn(
  ['single', 'cluster'],
  'a run does not go to sleep on a signal that it has not seen',
  async (scene) => {
    const { client, proxy } = await scene.connectThroughProxy();
    // With no pub/sub, only the write that would put it to sleep can tell the owner.
    proxy.answerWithError(([name]) => (/^subscribe$/i.test(name) ? 'ERR no' : undefined));
    const other = await defined(scene, () => undefined);
    const workflow = workflowsWith(scene, client).define('w', async (_, run) => {
      await run.step('ask', () => other.send('a', 'paid', 'yes'));
      return run.waitFor('paid');
    });
    await workflow.work();
    await workflow.start('a');
    expect(await other.result('a', { timeoutMs: 20_000 })).toBe('yes');
  },
);

testOn('single', 'a signal and a sleep reach a run while its step is running', async (scene) => {
  const slow = slowWork();
  const workflow = await working(scene, async (_, run) => {
    const step = run.step('slow', slow);
    await run.sleep('nap', 10);
    const signal = await run.waitFor('go');
    await run.step('end it', () => slow.resolve(signal));
    return step;
  });
  await workflow.start('a');
  await until(async () => stepsOf(await workflow.status('a')).includes('wait go waiting'));
  await workflow.send('a', 'go', 'went');
  expect(await workflow.result('a')).toBe('went');
});

testOn(
  'single',
  'skipDelay ends a delay, before or after the run has reached it',
  async (scene) => {
    const workflow = await working(scene, async (_, run) => {
      await run.sleep('nap', DAY);
      await run.step('flaky', ({ attempt }) => attempt > 2 || Promise.reject(), { backoffMs: DAY });
      return run.waitFor('paid', { timeoutMs: DAY });
    });
    await workflow.start('a');
    await inState(workflow, 'waiting');
    expect((await failureOf(workflow.result('a', { timeoutMs: 5 }))).code).toBe('RESULT_TIMEOUT');
    for (const name of ['paid', 'flaky', 'nap']) await workflow.skipDelay('a', name);
    expect(await workflow.result('a')).toBeUndefined();
  },
);

testOn('single', 'a run takes 1,000 signals, and can still be cancelled then', async (scene) => {
  const workflow = await defined(scene, () => undefined);
  await workflow.start('a');
  await Promise.all(Array.from({ length: 1000 }, () => workflow.send('a', 's')));
  await expect(workflow.send('a', 's')).rejects.toMatchObject({ code: 'TOO_LARGE', limit: 1000 });
  expect(await workflow.cancel('a')).toBe(true);
});
