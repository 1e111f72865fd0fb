import { createEventStore } from '@x/redis-eventstore';
import { connect, serve } from '@x/testkit/worker';

serve({
  async dieOn(address, prefix, poison) {
    const store = createEventStore(await connect(address), {
      name: 'order',
      partitions: 1,
      prefix,
    });
    const handler = ({ type }) => type === poison && process.kill(process.pid, 'SIGKILL');
    await store.subscribe('list', handler, { leaseMs: 1000 });
  },
});
