import { createIoredis, serve } from '@x/testkit/worker';
import { Redis } from '../../src';

serve({
  /** Leaves a call in flight, whose reply becomes the exit status. Nothing is ever closed. */
  async start(address, key) {
    const client = await createIoredis(address.client, address, {
      lazyConnect: true,
      connectionName: key,
    });
    const redis = new Redis(client, { name: 'p' }, { commandTimeoutMs: 30_000 });
    await new Promise((onSubscribed) => redis.subscribe(key, { onMessage() {}, onSubscribed }));
    void redis.send(key, ['BLPOP', key, '0']).then(({ reply }) => {
      process.exitCode = Number(reply[1]);
    });
  },
});
