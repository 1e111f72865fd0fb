import { aborted, testEverywhere, testOn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { sagaOf } from './saga';
import {
  DAY,
  defined,
  failureOf,
  inState,
  never,
  slowWork,
  stepsOf,
  workflowsWith,
  working,
} from './support';

testEverywhere(
  'undos run last first, and one that keeps failing holds the run until retry',
  async (scene) => {
    const log = [];
    let isBroken = true;
    const act = (name, _, result) => {
      log.push(result ? `${name} of ${result}` : name);
      if (name === 'undo two' && isBroken) throw new Error('Down');
      return name.toUpperCase();
    };
    const saga = await working(scene, sagaOf(act), { maxAttempts: 2, backoffMs: 5 });
    await saga.start('a', 'fail');
    await expect(saga.result('a')).rejects.toThrow(/stuck.*undo of "two" failed: Down/);
    expect(log.splice(0)).toEqual([
      'one',
      'two',
      'three',
      'undo three of THREE',
      'undo two of TWO',
      'undo two of TWO',
    ]);
    expect(await saga.cancel('a')).toBe(false);
    isBroken = false;
    expect(await saga.retry('a')).toBe(true);
    expect(await failureOf(saga.result('a'))).toMatchObject({
      state: 'failed',
      cause: { message: 'No' },
    });
    expect(log).toEqual(['undo two of TWO', 'undo one of ONE']);
    expect(stepsOf(await saga.status('a')).slice(3)).toEqual([
      'undo three done',
      'undo two done',
      'undo one done',
    ]);
  },
);

testOn('single', 'a cancel undoes a sleeping run, and runs no catch or finally', async (scene) => {
  const log = [];
  const workflow = await working(scene, async (_, run) => {
    const hold = await run.step('one', () => ({ id: 1 }), { undo: (each) => log.push(each) });
    hold.id = 2;
    await run.sleep('nap', DAY).finally(() => log.push('finally'));
  });
  await workflow.start('a');
  await inState(workflow, 'waiting');
  expect([await workflow.cancel('a'), await workflow.cancel('a')]).toEqual([true, true]);
  expect(await failureOf(workflow.result('a'))).toMatchObject({
    code: 'WORKFLOW_FAILED',
    state: 'cancelled',
  });
  expect(log).toEqual([{ id: 1 }]);
  expect(await workflow.cancel('unknown')).toBe(false);
});

testOn(
  'single',
  'a cancel aborts a step with no undo, and lets one with an undo finish',
  async (scene) => {
    const [kept, plain, undone] = [slowWork(), slowWork(), []];
    const workflow = await working(scene, async (_, run) => {
      await Promise.all([
        run.step('kept', kept, { undo: (each) => undone.push(each) }),
        run.step('plain', plain),
      ]);
      await run.step('next', never);
    });
    await workflow.start('a');
    const { signal } = await plain.started;
    await workflow.cancel('a');
    expect((await aborted(signal)).state).toBe('cancelled');
    expect((await kept.started).signal.aborted).toBe(false);
    await expect(workflow.send('a', 's')).rejects.toMatchObject({ code: 'RUN_ENDED' });
    for (const work of [plain, kept]) work.resolve('hold');
    expect(stepsOf(await inState(workflow, 'cancelled'))).toEqual([
      'step kept done',
      'step plain done',
      'undo kept done',
    ]);
    expect(undone).toEqual(['hold']);
  },
);

for (const [last, expected] of [
  ['three', ['one', 'two', 'three', 'undo three', 'undo two', 'undo one']],
  ['one', ['one', 'undo one']],
]) {
  testOn(
    'single',
    `a cancel that the owner has not heard of holds after step ${last}`,
    async (scene) => {
      const { client, proxy } = await scene.connectThroughProxy();
      proxy.answerWithError(([name]) => (/^subscribe$/i.test(name) ? 'ERR no' : undefined));
      const log = [];
      const other = await defined(scene, never);
      const act = async (name) => log.push(name) && name === last && other.cancel('a');
      const saga = workflowsWith(scene, client).define('w', sagaOf(act));
      await saga.work();
      await saga.start('a');
      expect((await failureOf(other.result('a'))).state).toBe('cancelled');
      expect(log).toEqual(expected);
    },
  );
}

testOn(
  'single',
  'when one branch fails, the step of another is awaited and undone',
  async (scene) => {
    const [slow, undone] = [slowWork(), []];
    const workflow = await working(scene, (_, run) =>
      Promise.all([
        run
          .step('slow', slow, { undo: (each) => undone.push(each) })
          .then(() => run.step('next', never)),
        run.step('bad', () => Promise.reject(new Error('No')), {
          maxAttempts: 1,
          undo: () => undone.push('bad'),
        }),
      ]),
    );
    await workflow.start('a');
    await inState(workflow, 'undoing');
    slow.resolve('hold');
    expect(stepsOf(await inState(workflow, 'failed'))).toEqual([
      'step slow done',
      'step bad failed',
      'undo slow done',
    ]);
    expect(undone).toEqual(['hold']);
  },
);
