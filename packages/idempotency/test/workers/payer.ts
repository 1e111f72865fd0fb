import { connect, serve } from '@x/testkit/worker';
import { createIdempotency } from '../../src';

let finish;
let running;

serve({
  /** Resolves once the work has begun. */
  async start(address, options, key) {
    const payments = createIdempotency(await connect(address), { ...options, onError() {} });
    await new Promise((started) => {
      const work = () =>
        new Promise((resolve) => {
          finish = resolve;
          started();
        });
      running = payments.run(key, work).catch(({ code, result }) => ({ code, result }));
    });
  },
  finish(value) {
    finish(value);
    return running;
  },
});
