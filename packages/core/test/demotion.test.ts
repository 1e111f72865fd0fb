import { testOnOwn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { codeOf, open } from './support';

const patient = { commandTimeoutMs: 20_000 };
const durable = { ...patient, durability: { replicas: 1, timeoutMs: 15_000 } };

/** Which server answers a plain read. */
const roleSeenBy = async (redis) => (await redis.send('k', ['ROLE'])).reply[0];

for (const library of ['redis6', 'ioredis6']) {
  testOnOwn(
    'single',
    `reads and subscriptions follow a durable write away from a demoted primary, on ${library}`,
    async (scene, deployment) => {
      const { client, proxy } = await scene.connectThroughProxy({ client: library });
      const { redis, increment } = open(scene, client, durable);
      const [{ primary, replicas }] = deployment.shards;
      const [promoted] = replicas;
      let subscribed = 0;
      scene.use(redis.subscribe('news', { onMessage() {}, onSubscribed: () => subscribed++ }));
      await increment(['k'], []);
      expect(await roleSeenBy(redis)).toBe('master');
      await until(() => subscribed > 0);

      await deployment.switchOver();
      // The address still leads to the demoted server, so a read that moved now would stay there.
      const sent = proxy.count('EVALSHA');
      const writing = increment(['k'], []);
      await until(() => proxy.count('EVALSHA') >= sent + 2);
      expect(await roleSeenBy(redis)).toBe('slave');
      proxy.redirect(primary.port, promoted.port);
      await writing;

      expect(await roleSeenBy(redis)).toBe('master');
      await until(async () => (await promoted.send('PUBSUB', 'CHANNELS')).includes('news'));
      await until(() => subscribed > 1);
    },
    { replicas: 1 },
  );
}

testOnOwn(
  'single',
  "a first read after a demotion does not use the user's connection",
  async (scene, deployment) => {
    const { client, proxy } = await scene.connectThroughProxy({ version: 6 });
    const { redis, increment } = open(scene, client, durable);
    const [{ primary, replicas }] = deployment.shards;
    await increment(['k'], []);
    await deployment.switchOver();
    proxy.redirect(primary.port, replicas[0].port);
    await increment(['k'], []);
    expect(await roleSeenBy(redis)).toBe('master');
  },
  { replicas: 1 },
);

testOnOwn(
  'single',
  'the call that meets a demoted primary behind one address succeeds',
  async (scene, deployment) => {
    const { client, proxy } = await scene.connectThroughProxy();
    const { increment } = open(scene, client, patient);
    const durable = open(scene, client, {
      ...patient,
      durability: { replicas: 1, timeoutMs: 15_000 },
    });
    const [{ primary, replicas }] = deployment.shards;
    await Promise.all([increment(['k'], []), durable.increment(['k'], [])]);
    await deployment.switchOver();
    proxy.redirect(primary.port, replicas[0].port);
    expect(await increment(['k'], [])).toEqual({ reply: ['ok', 3], resent: false });
    expect((await durable.increment(['k'], [])).reply).toEqual(['ok', 4]);
  },
  { replicas: 1 },
);

for (const library of ['redis6', 'ioredis6']) {
  testOnOwn(
    'single',
    `reads do not go back to a demoted primary while the new one is down, on ${library}`,
    async (scene, deployment) => {
      const { client, proxy } = await scene.connectThroughProxy({ client: library });
      const { redis, increment } = open(scene, client, patient);
      const [{ primary, replicas }] = deployment.shards;
      const [promoted] = replicas;
      await increment(['k'], []);
      await deployment.switchOver();
      proxy.redirect(primary.port, promoted.port);
      await increment(['k'], []);
      await promoted.kill();
      expect(await codeOf(redis.send('k', ['GET', 'k'], { timeoutMs: 1500 }))).toBe('UNAVAILABLE');
    },
    { replicas: 1 },
  );
}
