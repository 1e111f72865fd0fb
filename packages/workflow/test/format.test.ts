import { loadFixture, testOn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { defined, failureOf } from './support';

// Add a fixture for a new format, and never change this one.
testOn(['single', 'cluster'], 'runs in format 1 go on from where they were', async (scene) => {
  await loadFixture(scene, import.meta.url, 'format-1');
  const [keys, undone] = [[], []];
  const workflow = await defined(scene, async (id, run) => {
    const reserve = ({ idempotencyKey }) => keys.push(idempotencyKey) && new Date(6);
    const hold = await run.step('reserve', reserve, { undo: (each) => undone.push([id, each]) });
    if (id === 'stuck') throw new Error('No');
    if (id === 'sleeping' || id === 'cancelled') await run.sleep('nap', 1);
    return [hold, id === 'signalled' ? await run.waitFor('paid') : undefined];
  });
  expect(await workflow.stats()).toMatchObject({
    counts: { running: 1, waiting: 2, undoing: 1, stuck: 1, done: 1 },
    versions: [{ version: 1, runs: 5, due: 4 }],
  });
  expect(await workflow.start('done', 'again')).toEqual({ duplicate: true });
  expect(await workflow.send('signalled', 'paid', 1, { requestId: 'r' })).toEqual({
    duplicate: true,
  });
  await expect(workflow.result('stuck')).rejects.toThrow('The undo of "reserve" failed: Down');
  await workflow.retry('stuck');
  await workflow.work();
  const hold = new Date(5);
  expect(await workflow.result('done')).toEqual([hold, undefined]);
  expect(await workflow.result('sleeping')).toEqual([hold, undefined]);
  expect(await workflow.result('signalled')).toEqual([hold, 950n]);
  expect(await workflow.result('interrupted')).toEqual([new Date(6), undefined]);
  expect((await failureOf(workflow.result('stuck'))).state).toBe('failed');
  expect((await failureOf(workflow.result('cancelled'))).state).toBe('cancelled');
  expect(keys).toEqual(['bOdH1VjN-qMAI8f-izWmZ1dzyUcSdSe6hU608CcKLho']);
  expect(undone.sort()).toEqual([
    ['cancelled', hold],
    ['stuck', hold],
  ]);
});
