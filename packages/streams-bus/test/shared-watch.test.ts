import { testOn, testOnOwn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createBus } from '../src';
import { topicOn } from './support';

const lengthOf = async (topic) => (await topic.stats()).length;

testOnOwn(
  'single',
  'dropped buses are freed, and their schedules go on',
  async (scene, { primary }) => {
    const worker = await scene.worker(new URL('./workers/dropped.ts', import.meta.url), [
      '--expose-gc',
    ]);
    await worker.call('plan', scene.address, scene.prefix, 10);
    await until(async () => (await worker.call('countHeld')) === 1);
    await worker.call('closeFirst');
    await primary.send('FLUSHALL');
    const topic = await topicOn(scene);
    await until(
      async () => (await lengthOf(topic)) >= 30 && (await topic.schedules()).length === 10,
    );
  },
);

testOnOwn(
  'single',
  'a bus that closes leaves its watch to the others',
  async (scene, { primary }) => {
    const client = await scene.connect();
    const heard = [];
    const buses = ['closed', 'second', 'third'].map((name) =>
      scene.use(
        createBus(client, {
          ...scene.options,
          onError: ({ code }) => heard.push(`${name} ${code}`),
        }),
      ),
    );
    for (const bus of buses) await bus.topic('orders').schedule('s', { everyMs: 50, payload: 1 });
    await buses[0].close();
    await primary.send('FLUSHALL');
    await until(() => heard.length >= 2);
    expect(heard.sort()).toEqual(['second SCHEDULES_LOST', 'third SCHEDULES_LOST']);
  },
);

testOn('single', 'buses with other prefixes have watches of their own', async (scene) => {
  const client = await scene.connect();
  const topics = ['a:', 'b:'].map((end) =>
    scene.use(createBus(client, { ...scene.options, prefix: scene.prefix + end })).topic('orders'),
  );
  for (const topic of topics) await topic.publish(1, { delayMs: 200 });
  for (const topic of topics) await until(async () => (await lengthOf(topic)) === 1);
});
