import { connect, serve } from '@x/testkit/worker';
import { createBus } from '../../src';

let client;
let group;

serve({
  async request(address, prefix) {
    client = await connect(address);
    group = createBus(client, { prefix }).topic('orders').group('billing');
    await group.request(1);
  },
  drop() {
    group = undefined;
    globalThis.gc();
    return true;
  },
});
