import { connect, serve } from '@x/testkit/worker';
import { createRateLimiter } from '../../src';

let client;
let ref;

serve({
  async use(address, prefix) {
    client = await connect(address);
    // Every part of a limiter that has a timer or a connection also has its `onError`.
    const onError = () => undefined;
    ref = new WeakRef(onError);
    const limiter = createRateLimiter(client, {
      prefix,
      onError,
      name: 'a',
      limit: 1,
      windowMs: 50,
    });
    await limiter.take('a');
    await limiter.acquire('a');
  },
  isFreed() {
    globalThis.gc();
    return ref.deref() === undefined;
  },
});
