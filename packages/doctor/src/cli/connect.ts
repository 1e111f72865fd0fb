import { readFileSync } from 'node:fs';
import type { RedisClient } from '@x/redis-core';
import { createClient, createCluster, createSentinel } from 'redis';
import type { Target } from './arguments';

type Connectable = RedisClient & {
  on(event: 'error', listener: () => void): unknown;
  connect(): Promise<unknown>;
};

function parseUrl(text: string): URL {
  const url = URL.parse(text.includes('://') ? text : `redis://${text}`);
  if (
    url?.hostname &&
    /^rediss?:$/.test(url.protocol) &&
    /^(\/\d*)?$/.test(url.pathname) &&
    !/%(?![\da-f]{2})/i.test(url.username + url.password) &&
    !url.hash
  )
    return url;
  throw new Error(
    'The URL must be redis[s]://[user:password@]host[:port][/database], with a password percent-encoded.',
  );
}

async function open<Client extends Connectable>(client: Client): Promise<Client> {
  // A failure also rejects whatever is in flight, which is where it is reported.
  client.on('error', () => undefined);
  await client.connect();
  return client;
}

function primaryName(watched: string[][], wanted: string | undefined): string {
  const names = watched.map((fields) => fields[fields.indexOf('name') + 1] as string);
  const name = wanted ?? (names.length === 1 ? names[0] : undefined);
  if (name !== undefined && names.includes(name)) return name;
  throw new Error(
    `Choose a primary with --name. This Sentinel watches: ${names.join(', ') || 'none'}.`,
  );
}

/** Asks the server at the URL what it is, and gives a client of that kind. It is never closed. */
export async function connect(target: Target): Promise<RedisClient> {
  const url = parseUrl(target.url);
  const endpoint = { host: url.hostname.replace(/^\[|\]$/g, ''), port: Number(url.port || 6379) };
  const [ca, cert, key] = [target.cacert, target.cert, target.key].map(
    (file) => file && readFileSync(file),
  );
  const tls = url.protocol === 'rediss:' ? { tls: true as const, ca, cert, key } : {};
  const socket = { ...tls, reconnectStrategy: false as const };
  // With a user name, a server that wants no password accepts any, as a Sentinel often must.
  const credentials =
    url.username || url.password
      ? {
          username: decodeURIComponent(url.username) || 'default',
          password: decodeURIComponent(url.password),
        }
      : {};
  const sentinelPassword = process.env.REDIS_SENTINEL_PASSWORD;
  const first = sentinelPassword ? { password: sentinelPassword } : credentials;
  const common = { RESP: 2 as const, disableClientInfo: true };

  const seed = await open(
    createClient({ ...common, ...first, socket: { ...socket, ...endpoint } }),
  );
  const info = await seed.sendCommand(['INFO', 'server']).catch((error: unknown) => {
    if (!/NOPERM|unknown command/.test(String(error))) throw error;
  });
  const mode = /_mode:(\w+)/.exec(String(info))?.[1];
  const database = Number(url.pathname.slice(1));
  if (mode === 'cluster') {
    const defaults = { ...credentials, socket };
    // Connecting to all at once would fail if one is down, which is a finding.
    return open(
      createCluster({
        ...common,
        rootNodes: [{ socket: endpoint }],
        defaults,
        minimizeConnections: true,
      }),
    );
  }
  if (mode === 'sentinel') {
    const name = primaryName(await seed.sendCommand(['SENTINEL', 'MASTERS']), target.name);
    return open(
      createSentinel({
        ...common,
        name,
        sentinelRootNodes: [endpoint],
        sentinelClientOptions: { ...first, socket },
        nodeClientOptions: { ...credentials, socket, database },
      }),
    );
  }
  if (database > 0) await seed.select(database);
  return seed;
}
