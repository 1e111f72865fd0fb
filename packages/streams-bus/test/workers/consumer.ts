import { appendFileSync } from 'node:fs';
import { connect, disconnect, emit, serve } from '@x/testkit/worker';
import { createBus } from '../../src';

let client;
let bus;

serve({
  /** Dies of the payload `poison`. `log` gets each attempt, even one that the process dies in. */
  async subscribe(address, prefix, { log, hang, ...options }) {
    client = await connect(address);
    bus = createBus(client, { prefix, onError: () => undefined });
    const handle = async ({ payload, attempt }) => {
      if (log) appendFileSync(log, `${payload}#${attempt}\n`);
      emit(payload);
      if (payload === 'poison') process.kill(process.pid, 'SIGKILL');
      if (payload === 'last') await bus.close({ drainMs: 0 }).then(() => disconnect(client));
      if (hang) await new Promise(() => undefined);
    };
    const topic = bus.topic('orders');
    if (!options.maxSize) return void (await topic.subscribe('billing', handle, options));
    const handleAll = async (messages) => {
      for (const message of messages) await handle(message);
    };
    await topic.subscribeBatch('billing', handleAll, options);
  },
  async request(address, prefix, payload, options) {
    bus = createBus(await connect(address), { prefix, onError: () => undefined });
    return bus.topic('orders').group('billing').request(payload, options);
  },
  /** So that only the subscription keeps the process alive. */
  unref: () => void (client.stream ?? client).unref(),
  disconnect: () => disconnect(client),
});
