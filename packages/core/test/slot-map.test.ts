import { beginSlotMove, testOnOwn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { open } from './support';

const PATIENT = { commandTimeoutMs: 30_000 };

for (const library of ['redis5', 'redis6', 'ioredis6']) {
  testOnOwn(
    'cluster',
    'calls follow a failover while the client waits for a slot map that never comes',
    async (scene, cluster) => {
      const { client, proxy } = await scene.connectThroughProxy();
      const { redis } = open(scene, client, PATIENT);
      await scene.send(['SET', 'k', 'kept']);
      await (await beginSlotMove(cluster, 'k')).finish();
      const stuck = proxy.silenceAfter(/^CLUSTER SLOTS/i);
      client.get('k').catch(String);
      await stuck;
      const shard = await cluster.shardOf('k');
      await until(async () => (await shard.replicas[0].send('DBSIZE')) === 1);
      await cluster.failover(shard);
      expect((await redis.send('k', ['GET', 'k'])).reply).toBe('kept');
    },
    { replicas: 1, client: library },
  );

  testOnOwn(
    'cluster',
    'calls follow a failover although every connection is silent',
    async (scene, cluster) => {
      const { client, proxy } = await scene.connectThroughProxy();
      const [first, second] = [1, 2].map(() => open(scene, client, PATIENT).redis);
      const shard = await cluster.shardOf('k');
      await first.send('k', ['SET', 'k', 'kept'], { ifUnknown: '' });
      await cluster.stopReplication(shard);
      proxy.silenceExisting();
      await cluster.failover(shard);
      expect((await first.send('k', ['GET', 'k'])).reply).toBe('kept');
      // Another object of the client needs no failure of its own to know of the new primary.
      expect(second.addressOf('k')).toBe(`127.0.0.1:${proxy.address.proxies[shard.primary.port]}`);
    },
    { replicas: 1, client: library },
  );
}
