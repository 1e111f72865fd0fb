import { connect, serve } from '@x/testkit/worker';
import { createBus } from '../../src';

let client;
let group;
let first;
const handlers = [];

serve({
  async request(address, prefix) {
    client = await connect(address);
    group = createBus(client, { prefix }).topic('orders').group('billing');
    await group.request(1);
  },
  /** Only the first bus is kept. A bus holds its `onError`, which so shows whether it was freed. */
  async plan(address, prefix, count) {
    client = await connect(address);
    for (let n = 0; n < count; n++) {
      const onError = () => undefined;
      handlers.push(new WeakRef(onError));
      const bus = createBus(client, { prefix, onError });
      first ??= bus;
      await bus.topic('orders').publish(n, { delayMs: 86_400_000 });
      await bus.topic('orders').schedule(n, { everyMs: 100, payload: n });
    }
  },
  countHeld() {
    globalThis.gc();
    return handlers.filter((handler) => handler.deref()).length;
  },
  closeFirst: () => first.close(),
  drop() {
    group = undefined;
    globalThis.gc();
    return true;
  },
});
