import { testOn, testOnOwn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createEventStore } from '../src';
import { ANY, all, caughtUp, eventsOf, keyOf, storeBehindProxy, storeOn } from './support';

testOn('single', 'a rollback in the middle of a read is not taken for damage', async (scene) => {
  const { client, proxy } = await scene.connectThroughProxy();
  const options = { ...scene.options, name: 'order', commandTimeoutMs: 20_000 };
  const store = scene.use(createEventStore(client, options));
  const base = `${scene.prefix}eventstore:{order:0}`;
  await store.append('a', [{ type: 'Kept' }, { type: 'Lost' }], { expectedVersion: 0 });

  const held = proxy.holdReply(/^XRANGE/);
  const reading = store.readAll()[Symbol.asyncIterator]().next();
  await held;
  const [[lastId]] = await scene.send(['XREVRANGE', `${base}:log`, '+', '-', 'COUNT', 1]);
  await scene.send(['XDEL', `${base}:log`, lastId]);
  await scene.send(['RPOP', `${base}:events:a`]);
  proxy.resume();
  await expect(reading).rejects.toMatchObject({
    code: 'UNAVAILABLE',
    message: expect.stringContaining('rolled it back'),
  });
});

const lossy = { durability: false };
const writes = {
  append: (store) => store.append('b', eventsOf('resent'), ANY),
  erase: (store) => store.erase('b', { force: true }),
};

for (const [name, write] of Object.entries(writes)) {
  testOnOwn(
    'sentinel',
    `an ${name} that is resent to its old offset does not hide a rollback`,
    async (scene, sentinel) => {
      const [reader, writer] = [
        await storeBehindProxy(scene, lossy),
        await storeBehindProxy(scene, lossy),
      ];
      await writer.store.append('b', eventsOf('kept'), ANY);
      const seen = [];
      const subscription = await reader.store.subscribe('list', ({ data }) => seen.push(data), {
        leaseMs: 600_000,
        onRewind: () => undefined,
      });
      await caughtUp(subscription);
      await sentinel.stopReplication();
      await reader.store.append('a', eventsOf('lost'), ANY);
      const dropped = writer.proxy.dropReply(keyOf(scene, 'events:b'), { refuse: true });
      const written = write(writer.store);
      await dropped;
      await caughtUp(subscription);
      const { resumeToken: after } = (await all(reader.store.export())).at(-1);

      // The reader must not look until the resent write is back at offset 3, behind another event.
      reader.proxy.refuse();
      await sentinel.failover();
      const store = await storeOn(scene);
      await store.append('a', eventsOf('new'), ANY);
      writer.proxy.resume();
      await written;
      await store.append('a', eventsOf('last'), ANY);
      reader.proxy.resume();

      await until(() => seen.includes('last'));
      expect(seen).toContain('new');
      await expect(all(store.export({ after }))).rejects.toMatchObject({ code: 'CURSOR_LOST' });
    },
  );
}
