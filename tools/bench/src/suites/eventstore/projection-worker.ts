import { createEventStore } from '@x/redis-eventstore';
import { type Address, connect, serve } from '@x/testkit/worker';
import { UNTIMED } from '../../clients';

const api = serve({
  async subscribe(address: Address): Promise<void> {
    const client = await connect(address, { version: 6, ...UNTIMED });
    await createEventStore(client, { name: 'order' }).subscribe('list', () => undefined);
  },
});

export type ProjectionWorker = typeof api;
