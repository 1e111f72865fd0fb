import { AsyncLocalStorage } from 'node:async_hooks';
import { tracingChannel } from 'node:diagnostics_channel';
import { setTimeout as sleep } from 'node:timers/promises';
import { aborted, testEverywhere, testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { DAY, defined, failureOf, inState, never, slowWork, stepsOf, working } from './support';

const numbers = {
  '~standard': {
    validate: async (value) =>
      typeof value === 'number' ? { value } : { issues: [{ message: 'no number' }] },
  },
};

testEverywhere(
  'a run starts once, and a replay reads what the first execution read',
  async (scene) => {
    const [calls, seen] = [[], []];
    const workflow = await working(scene, async (input, run) => {
      const made = await run.step('make {1}', () => {
        calls.push('make');
        return { at: new Date(5), big: 7n, text: '"\\\0😀', url: { toJSON: () => 'json' } };
      });
      const throws = () => {
        calls.push('throw');
        throw Object.assign(new RangeError('Declined', { cause: 'why' }), { code: 'card' });
      };
      const error = await run.step(2, throws, { maxAttempts: 1 }).catch((each) => each);
      seen.push([
        input,
        made,
        await run.step('none', () => undefined),
        { ...error, stack: error.stack },
      ]);
      await run.waitFor('go');
      return made;
    });
    const id = 'Zoë {7}: 用户';
    expect(await workflow.start(id, new Set([1]))).toEqual({ duplicate: false });
    expect(await workflow.start(id, 'other')).toEqual({ duplicate: true });
    await inState(workflow, 'waiting', id);
    await workflow.send(id, 'go');
    const made = { at: new Date(5), big: 7n, text: '"\\\0😀', url: 'json' };
    expect(await workflow.result(id)).toEqual(made);
    expect(calls).toEqual(['make', 'throw']);
    expect(seen).toEqual([seen[0], seen[0]]);
    const error = {
      name: 'RangeError',
      code: 'card',
      cause: 'why',
      stack: expect.stringContaining('steps.test'),
    };
    expect(seen[0]).toMatchObject([new Set([1]), made, undefined, error]);
    expect(await workflow.start(id, 'again')).toEqual({ duplicate: true });
  },
);

testOn(
  'single',
  'steps run side by side, and a race has the same winner on a replay',
  async (scene) => {
    const [slow, winners] = [slowWork(), []];
    const workflow = await working(scene, async (_, run) => {
      const steps = [
        run.step('slow', slow),
        run.step('fast', () => slow.started.then(() => 'fast')),
      ];
      winners.push(await Promise.race(steps));
      const all = await Promise.all(steps);
      await run.waitFor('go');
      return all;
    });
    await workflow.start('a');
    await until(() => winners.length > 0);
    slow.resolve('slow');
    await inState(workflow, 'waiting');
    await workflow.send('a', 'go');
    expect(await workflow.result('a')).toEqual(['slow', 'fast']);
    expect(winners).toEqual(['fast', 'fast']);
  },
);

testOn('single', 'a step is retried with one key, as far as its options say', async (scene) => {
  const [attempts, backoffs] = [[], []];
  const workflow = await working(scene, async (_, run) => {
    const flaky = ({ attempt, idempotencyKey }) => {
      attempts.push(idempotencyKey);
      if (attempt < 3) throw new Error('redis://u:hunter2@host is down');
    };
    await run.step('flaky', flaky, { backoffMs: (attempt) => backoffs.push(attempt) });
    const hangs = ({ signal }) => aborted(signal);
    const late = run.step('late', hangs, { timeoutMs: 5, maxAttempts: 2, backoffMs: 0 });
    const { code } = await failureOf(late);
    await run.step('final', () => Promise.reject(code), { retry: () => false });
  });
  await workflow.start('a');
  expect(await failureOf(workflow.result('a'))).toMatchObject({
    code: 'WORKFLOW_FAILED',
    state: 'failed',
    cause: { message: 'STEP_TIMEOUT' },
  });
  expect([attempts.length, new Set(attempts).size, backoffs]).toEqual([3, 1, [1, 2]]);
  expect((await workflow.status('a')).steps).toMatchObject([
    { state: 'done', attempts: 3, error: { message: 'redis://u:***@host is down' } },
    { state: 'failed', attempts: 2 },
    { state: 'failed', attempts: 1 },
  ]);
  expect(scene.errors.filter(({ code }) => code === 'STEP_FAILED')).toHaveLength(5);
  await workflow.delete('a');
  await workflow.start('a');
  await failureOf(workflow.result('a'));
  expect(new Set(attempts).size).toBe(2);
});

testOn('single', 'a step that nobody awaits is finished before its run is', async (scene) => {
  const workflow = await working(scene, async (_, run) => {
    void run.step('forgotten', () => Promise.reject(new Error('No')), {
      maxAttempts: 2,
      backoffMs: 1,
    });
    void run.sleep('nap', DAY);
    await run.sleep('short', 0);
    return 1;
  });
  await workflow.start('a');
  expect(await workflow.result('a')).toBe(1);
  expect(stepsOf(await workflow.status('a'))).toEqual([
    'step forgotten failed',
    'sleep nap abandoned',
    'sleep short done',
  ]);
});

testOn('single', 'a name used twice, or step 1,001, fails the run and says so', async (scene) => {
  const workflow = await working(scene, async (count, run) => {
    await Promise.all(Array.from({ length: count }, (_, n) => run.step(n, () => n)));
    await run.sleep(count === 1 ? 0 : 'last', 0);
  });
  for (const count of [1, 999, 1000]) await workflow.start(count, count);
  await expect(workflow.result(1)).rejects.toThrow(/name must be used once in a run.*'0'/);
  await workflow.result(999);
  await expect(workflow.result(1000)).rejects.toThrow(/"last" is step 1001.*limit is 1000/);
});

testOn(
  'single',
  'a result that cannot be stored leaves the run stuck until it can',
  async (scene) => {
    const results = { large: 'x'.repeat(1500), odd: () => 1 };
    const body = async (kind, run) => {
      await run.step('one', () => 'x'.repeat(1500));
      return (await run.step('two', () => results[kind])).length;
    };
    const small = await working(scene, body, { maxValueBytes: 2500 });
    for (const kind in results) await small.start(kind, kind);
    expect(await failureOf(small.result('large'))).toMatchObject({
      state: 'stuck',
      cause: { code: 'TOO_LARGE' },
    });
    await expect(small.result('odd')).rejects.toThrow(/stuck.*result of "two" cannot be stored/);
    await expect(small.send('large', 's', results.large)).rejects.toMatchObject({
      code: 'TOO_LARGE',
    });
    await small.worker.close();
    const roomy = await working(scene, body);
    expect(await roomy.retry('large')).toBe(true);
    expect(await roomy.result('large')).toBe(1500);
    expect(await roomy.retry('large')).toBe(false);
    expect(await roomy.cancel('odd')).toBe(true);
    await inState(roomy, 'cancelled', 'odd');
  },
);

testOn('single', 'inputs, signals and results go through their schemas', async (scene) => {
  const body = async (input, run) => {
    const signal = await run.waitFor('n', { schema: numbers });
    return signal === 0 ? 'text' : run.step('add', () => input + signal, { schema: numbers });
  };
  const workflow = await working(scene, body, { schema: numbers, resultSchema: numbers });
  for (const input of ['1', undefined])
    await expect(workflow.start('a', input)).rejects.toMatchObject({ argument: 'input' });
  for (const signal of [2, 0, 'x']) {
    await workflow.start(signal, 1);
    await workflow.send(signal, 'n', signal);
  }
  expect(await workflow.result(2)).toBe(3);
  await expect(workflow.result(0)).rejects.toThrow(/stuck.*no number/);
  await expect(workflow.result('x')).rejects.toThrow(/failed.*signal for "n".*no number/);
});

testOn(
  'single',
  'an await of something else works alone, and is refused beside a step',
  async (scene) => {
    const bodies = {
      async alone(run) {
        await sleep(1);
        await Promise.all([run.step('one', () => 1), run.step('two', () => 2)]);
        await sleep(1);
        await run.sleep('nap', 20);
      },
      nested: (run) => run.step('outer', () => run.step('inner', never)),
      late: (run) => Promise.all([run.waitFor('go'), gate().then(() => run.step('one', never))]),
    };
    const gate = slowWork();
    const workflow = await working(scene, (name, run) => bodies[name](run));
    for (const name in bodies) await workflow.start(name, name);
    await workflow.result('alone');
    await inState(workflow, 'waiting', 'late');
    gate.resolve();
    for (const name of ['nested', 'late'])
      await expect(workflow.result(name)).rejects.toThrow(/stuck.*awaits only/);
  },
);

testOn(
  'single',
  "a step has its start's trace, and not its async context",
  async (scene) => {
    const [storage, parents] = [new AsyncLocalStorage(), []];
    const start = (call) => {
      if (call.operation === 'start') call.traceContext = { traceparent: 'parent' };
      if (call.operation === 'step') parents.push(...call.parents);
    };
    const channel = tracingChannel('x-redis:workflow').start;
    channel.subscribe(start);
    scene.defer(() => channel.unsubscribe(start));
    const workflow = await defined(scene, (_, run) => run.step('one', () => storage.getStore()));
    await storage.run('tenant', () => workflow.work().then(() => workflow.start('a')));
    expect(await workflow.result('a')).toBeUndefined();
    expect(parents).toEqual([{ traceparent: 'parent' }]);
    storage.disable();
  },
  { alone: true },
);
