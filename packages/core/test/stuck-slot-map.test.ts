import { beginSlotMove, testOnOwn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { primariesOf, Redis } from '../src';

const PATIENT = { commandTimeoutMs: 30_000 };
const READS_SLOTS = 'CLUSTER SLOTS';

/** A client whose next reading of the slot map gets no answer, and which needs a new map for "k". */
async function aboutToStick(scene, cluster) {
  const { client, proxy } = await scene.connectThroughProxy();
  const redis = new Redis(client, 'p', PATIENT);
  await scene.send(['SET', 'k', 'kept']);
  await (await beginSlotMove(cluster, 'k')).finish();
  const read = async () => (await redis.send('k', ['GET', 'k'])).reply;
  return { client, proxy, read, stuck: proxy.silenceAfter(READS_SLOTS) };
}

for (const library of ['redis5', 'redis6']) {
  testOnOwn(
    'cluster',
    "a silent reading of the slot map that we started does not stop the caller's own commands",
    async (scene, cluster) => {
      const { client, read, stuck } = await aboutToStick(scene, cluster);
      expect((await Promise.all([read(), stuck]))[0]).toBe('kept');
      expect(await client.get('k')).toBe('kept');
    },
    { client: library },
  );

  testOnOwn(
    'cluster',
    'calls follow a failover while the client waits for a slot map that never comes',
    async (scene, cluster) => {
      const { client, proxy, read, stuck } = await aboutToStick(scene, cluster);
      client.get('k').catch(String);
      await stuck;
      const shard = await cluster.shardOf('k');
      await until(async () => (await shard.replicas[0].send('DBSIZE')) === 1);
      await cluster.failover(shard);
      expect(await read()).toBe('kept');

      // The map that comes at last names the dead primary.
      proxy.resume();
      const owner = () => client.slots[slot].master.port;
      const slot = await shard.primary.send('CLUSTER', 'KEYSLOT', 'k');
      await until(async () => (await read()) === 'kept' && owner() === shard.primary.port);
    },
    { replicas: 1, client: library },
  );

  testOnOwn(
    'cluster',
    "calls follow a failover although all the client's connections are silent",
    async (scene, cluster) => {
      const { client, proxy } = await scene.connectThroughProxy();
      const [first, second] = [1, 2].map(() => new Redis(client, 'p', PATIENT));
      const shard = await cluster.shardOf('k');
      await shard.primary.send('SET', 'k', 'kept');
      await cluster.stopReplication(shard);
      proxy.silenceExisting();
      await cluster.failover(shard);
      expect((await first.send('k', ['GET', 'k'])).reply).toBe('kept');

      // Another object of the client needs no failure of its own to know of the new primary.
      const names = [...(await primariesOf(second)).keys()];
      expect(names).toContain(`127.0.0.1:${shard.primary.port}`);
    },
    { replicas: 1, client: library },
  );
}
