import { testOn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createPrepareKeys } from '../src';

testOn('single', 'each unknown option is reported once, and the call goes on', async (scene) => {
  const names = scene.use(
    createPrepareKeys(await scene.connect(), { ...scene.options, name: 'n', codex: JSON }),
  );
  for (const key of ['a', 'b']) {
    expect(await names.prepare(key, 1, { ttl: 5 })).toBe(true);
    await names.reprepare(key, 1, 2, { ttlMS: 5 });
    await names.withPrepared(key + key, 1, () => 1, { requestID: 5 });
  }
  expect(scene.errors).toMatchObject(
    [
      ['codex', 'codec'],
      ['ttl', 'ttlMs'],
      ['ttlMS', 'ttlMs'],
      ['requestID', 'requestId'],
    ].map(([option, nearest]) => ({ code: 'UNKNOWN_OPTION', option, nearest })),
  );
});
