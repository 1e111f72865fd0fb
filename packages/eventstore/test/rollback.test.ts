import { testOn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createEventStore } from '../src';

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
