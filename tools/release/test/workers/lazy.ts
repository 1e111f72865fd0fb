import { createIoredis, serve } from '@x/testkit/worker';
import { createEventStore } from '../../../../packages/eventstore/src';
import { createBus } from '../../../../packages/streams-bus/src';

serve({
  /** Exits with 42 if it is still alive a second after the test has let go of it. */
  async subscribe(name, address, prefix) {
    const client = await createIoredis('ioredis6', address, { lazyConnect: true });
    const source =
      name === 'bus'
        ? createBus(client, { prefix }).topic('t')
        : createEventStore(client, { prefix, name: 'n' });
    await source.subscribe('s', () => undefined);
    process.once('disconnect', () =>
      setTimeout(() => process.exit(client.status === 'wait' ? 42 : 1), 1000).unref(),
    );
  },
});
