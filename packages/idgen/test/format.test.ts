import { loadFixture, testOn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createBatchIds, createCounterIds, createSerialNumbers, createSnowflake } from '../src';

// Never change a fixture: add one for a new format.
for (const commit of ['fd3c894', 'c81cbc2']) {
  testOn('cluster', `what ${commit} stored opens whole`, async (scene) => {
    await loadFixture(scene, import.meta.url, commit);
    const client = await scene.connect();
    expect(await scene.use(createCounterIds(client, scene.options)).next('order')).toBe(4);
    expect(await scene.use(createBatchIds(client, scene.options)).next('Zoë:{7}')).toBe(8);
    const options = { ...scene.options, name: 'Zoë {1}:a' };
    await expect(
      scene.use(createSnowflake(client, { ...options, workerBits: 9 })).next(),
    ).rejects.toMatchObject({ code: 'FORMAT_MISMATCH' });
    expect(await scene.use(createSnowflake(client, options)).next()).toBeGreaterThan(
      1766909587408539648n,
    );
  });
}

testOn(
  'single',
  'the serial numbers that c81cbc2 stored go on',
  async (scene) => {
    await loadFixture(scene, import.meta.url, 'c81cbc2');
    for (const [period, date] of [
      ['day', '20240310'],
      ['month', '202403'],
    ]) {
      // The count is copied to tomorrow too, in case midnight comes during the test.
      for (const time of [Date.now(), Date.now() + 86_400_000]) {
        const now = new Date(time).toISOString().replaceAll('-', '').slice(0, date.length);
        await scene.send([
          'COPY',
          ...[date, now].map((each) => `${scene.prefix}idgen:serial:${period}:${each}`),
        ]);
      }
      const numbers = scene.use(
        createSerialNumbers(await scene.connect(), { ...scene.options, name: period, period }),
      );
      expect((await numbers.next()).slice(date.length)).toBe('000003');
    }
  },
  { isUnsharded: true },
);
