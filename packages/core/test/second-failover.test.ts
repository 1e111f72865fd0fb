import { once } from 'node:events';
import { createServer } from 'node:net';
import { beginSlotMove, connect, disconnect, testOnOwn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { Redis } from '../src';

for (const library of ['redis5', 'redis6', 'ioredis5']) {
  testOnOwn(
    ['sentinel', 'cluster'],
    'a primary that was never reached does not hide the next',
    async (scene, deployment) => {
      const deadEnd = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
      scene.defer(() => deadEnd.close());
      await once(deadEnd, 'listening');
      const shard = await deployment.shardOf('k');
      await shard.primary.send('SET', 'k', 'kept');
      await deployment.stopReplication(shard);
      const proxies = { [shard.replicas[0].port]: deadEnd.address().port };
      const client = await connect({ ...deployment.address, proxies }, { client: library });
      scene.defer(() => disconnect(client));
      const redis = new Redis(client, { name: 'p' }, { commandTimeoutMs: 40_000 });

      const tried = once(deadEnd, 'connection');
      await deployment.failover(shard);
      const read = redis.send('k', ['GET', 'k']);
      await tried;
      await deployment.addReplica(shard);
      await deployment.failover(shard);
      expect((await read).reply).toBe('kept');

      await shard.primary.send('CLIENT', 'KILL', 'TYPE', 'normal');
      expect((await redis.send('k', ['GET', 'k'])).reply).toBe('kept');
      if (deployment.topology !== 'cluster') return;
      await (await beginSlotMove(deployment, 'k')).finish();
      expect((await redis.send('k', ['GET', 'k'])).reply).toBe('kept');
    },
    { replicas: 1, client: library },
  );
}
