import { createIoredis, serve } from '@x/testkit/worker';
import { Redis, subscribe } from '../../src';

serve({
  /** Leaves a call in flight, whose reply becomes the exit status. Nothing is ever closed. */
  async start(address, key) {
    const client = await createIoredis(address.client, address, {
      lazyConnect: true,
      connectionName: key,
    });
    const redis = new Redis(client, 'p', { commandTimeoutMs: 30_000 });
    await new Promise((onSubscribed) => subscribe(redis, key, { onMessage() {}, onSubscribed }));
    // A lazy Cluster has been connected for its slot map. Its sockets are the user's to answer for.
    if (address.topology === 'cluster') {
      if (client.status !== 'ready') await new Promise((ready) => client.once('ready', ready));
      for (const node of client.nodes()) node.stream?.unref();
    }
    void redis.send(key, ['BLPOP', key, '0']).then(({ reply }) => {
      process.exitCode = Number(reply[1]);
    });
  },
});
