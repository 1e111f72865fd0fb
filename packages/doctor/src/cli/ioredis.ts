import type * as Ioredis from 'ioredis';
import type { Library, Settings } from './library';

async function open<Client extends Ioredis.Redis | Ioredis.Cluster>(
  client: Client,
): Promise<Client> {
  // The reason for a failure comes only as an event.
  const failed = new Promise((_, reject) => client.on('error', reject));
  await Promise.race([failed, client.connect()]);
  // ioredis 5 is ready before the server has answered its AUTH.
  if (!client.isCluster) await Promise.race([failed, client.ping().catch(() => undefined)]);
  return client;
}

/** iovalkey has the same interface. */
export function ioredisLibrary(
  { Redis, Cluster }: typeof Ioredis,
  { endpoint, tls, login, firstLogin, database, retryMs }: Settings,
): Library {
  // The ready check would wait for a server that is loading or a cluster that is down: a finding.
  const startup = { lazyConnect: true, enableReadyCheck: false };
  const common = {
    ...startup,
    protocol: 2 as const,
    disableClientInfo: true,
    retryStrategy: () => retryMs() ?? null,
    family: 0,
    ...(tls && { tls }),
  };
  return {
    async plain() {
      const client = await open(new Redis({ ...common, ...firstLogin, ...endpoint }));
      return {
        client,
        send: (name, ...args) => client.call(name, args),
        select: (index) => client.select(index),
      };
    },
    cluster: () =>
      open(
        new Cluster([endpoint], {
          ...startup,
          redisOptions: { ...common, ...login },
          slotsRefreshTimeout: 4000,
          // A certificate names the host, not its address.
          dnsLookup: (host, done) => done(null, host),
        }),
      ),
    sentinel: (name) =>
      open(
        new Redis({
          ...common,
          ...login,
          name,
          db: database,
          sentinels: [endpoint],
          sentinelUsername: firstLogin.username ?? '',
          sentinelPassword: firstLogin.password ?? '',
          ...(tls && { sentinelTLS: tls, enableTLSForSentinelMode: true }),
        }),
      ),
  };
}
