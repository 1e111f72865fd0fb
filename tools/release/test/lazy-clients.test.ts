import { createIoredis, testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createEventStore } from '../../../packages/eventstore/src';
import { createBus } from '../../../packages/streams-bus/src';

const TOPICS = {
  bus: (scene, client) => scene.use(createBus(client, scene.options)).topic('t'),
  'event store': (scene, client) =>
    scene.use(createEventStore(client, { ...scene.options, name: 'n' })),
};

for (const [name, create] of Object.entries(TOPICS)) {
  testOn(
    'single',
    `a subscription of the ${name} connects a lazy client, whose socket keeps the process alive`,
    async (scene) => {
      const client = await createIoredis('ioredis6', scene.address, { lazyConnect: true });
      scene.defer(() => client.disconnect());
      await create(scene, client).subscribe('s', () => undefined);
      expect(client.status).not.toBe('wait');
      await until(() => client.status === 'ready');
    },
    { client: 'ioredis6' },
  );
}
