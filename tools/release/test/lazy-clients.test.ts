import { testOn } from '@x/testkit/vitest';
import { expect } from 'vitest';

for (const name of ['bus', 'event store']) {
  testOn(
    'single',
    `a subscription of the ${name} keeps the process alive, and leaves a lazy client alone`,
    async (scene) => {
      const worker = await scene.worker(new URL('./workers/lazy.ts', import.meta.url));
      await worker.call('subscribe', name, scene.address, scene.prefix);
      expect(await worker.finish()).toBe(42);
    },
    { client: 'ioredis6' },
  );
}
