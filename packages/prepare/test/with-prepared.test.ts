import { aborted, deferred, testOn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { XRedisError } from '../src';
import { keyOf, namesOn } from './support';

const failWith = (error) => () => Promise.reject(error);

testOn('single', 'the key is reserved for good before the callback runs', async (scene) => {
  const names = await namesOn(scene);
  await names.prepare('a', 'mine', { requestId: 'r', ttlMs: 60_000 });
  const ttl = () => scene.send(['PTTL', keyOf(scene, 'a')]);
  expect(await names.withPrepared('a', 'mine', ttl, { requestId: 'r' })).toBe(-1);
  await expect(names.withPrepared('a', 'mine', expect.unreachable)).rejects.toMatchObject({
    code: 'KEY_TAKEN',
    key: 'a',
  });
});

testOn('single', 'a failure keeps the key, unless nothing was written', async (scene) => {
  const names = await namesOn(scene);
  const unknown = new XRedisError('OUTCOME_UNKNOWN', '');
  const rollbackIf = (error) => error === 'refused' || error === unknown;
  const errors = [
    [new Error('timed out after the commit'), 'mine'],
    ['refused', undefined],
    [new XRedisError('VERSION_CONFLICT', ''), undefined],
    [new XRedisError('WAIT_TIMEOUT', ''), 'mine'],
    [new XRedisError('UNAVAILABLE', ''), undefined],
    [unknown, 'mine'],
    [new XRedisError('NOT_DURABLE', ''), 'mine'],
    [new Error('wrapped', { cause: new AggregateError([unknown]) }), 'mine'],
  ];
  for (const [key, [error, left]] of errors.entries()) {
    await expect(names.withPrepared(key, 'mine', failWith(error), { rollbackIf })).rejects.toBe(
      error,
    );
    expect(await names.get(key)).toBe(left);
  }
});

testOn('single', 'a failed attempt keeps the key that its twin has used', async (scene) => {
  const names = await namesOn(scene);
  const attempt = (work) =>
    names.withPrepared('a', 'mine', work, { requestId: 'r', rollbackIf: () => true });
  const [started, finish] = [deferred(), deferred()];
  const slow = attempt(() => {
    started.resolve();
    return finish.promise;
  });
  await started.promise;
  expect(await attempt(() => 'done')).toBe('done');
  finish.reject('first failed');
  await expect(slow).rejects.toBe('first failed');
  await expect(attempt(failWith('third failed'))).rejects.toBe('third failed');
  expect(await names.get('a')).toBe('mine');
});

testOn('single', "close aborts the callback's signal, and it still rolls back", async (scene) => {
  const names = await namesOn(scene);
  const running = names.withPrepared(
    'a',
    1,
    async ({ signal }) => {
      void names.close({ drainMs: 0 });
      throw await aborted(signal);
    },
    { rollbackIf: () => true },
  );
  await expect(running).rejects.toMatchObject({ code: 'CLOSED' });
  await expect(names.get('a')).rejects.toMatchObject({ code: 'CLOSED' });
  expect(await scene.keys()).toEqual([]);
});

testOn('single', "a request with another's id does not get their key", async (scene) => {
  const [names, request] = [await namesOn(scene), { requestId: 'r' }];
  await names.prepare('a', { user: 'alice', n: 1 }, request);
  const mismatch = { code: 'REQUEST_MISMATCH' };
  await expect(names.prepare('a', { user: 'bob', n: 1 }, request)).rejects.toMatchObject(mismatch);
  await expect(names.withPrepared('a', 'bob', expect.unreachable, request)).rejects.toMatchObject(
    mismatch,
  );
  expect(await names.prepare('a', { n: 1, user: 'alice' }, request)).toBe(true);
});
