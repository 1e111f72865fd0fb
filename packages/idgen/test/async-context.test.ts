import { AsyncLocalStorage } from 'node:async_hooks';
import { testOn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createBatchIds } from '../src';

testOn(
  'single',
  "a floor function is in its caller's context only if that caller waits",
  async (scene) => {
    const [tenants, seen] = [new AsyncLocalStorage(), []];
    const floor = () => seen.push(tenants.getStore());
    const ids = scene.use(createBatchIds(await scene.connect(), { ...scene.options, floor }));
    await tenants.run('acme', async () => {
      await ids.next('awaited');
      ids.tryNext('background');
      await ids.warm(['background']);
    });
    expect(seen).toEqual(['acme', undefined]);
  },
);
