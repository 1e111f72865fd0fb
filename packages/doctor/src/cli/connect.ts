import { readFileSync } from 'node:fs';
import { messageOf, type SupportedClient, withDeadline } from '@x/redis-core';
import { installedLibrary } from './installed';
import type { Library, Settings } from './library';
import { sendServerNames } from './sni';

export const TIMEOUT_MS = 4000;

/** The flags that say where to connect, for `parseArgs`. */
export const TARGET_FLAGS = {
  url: { type: 'string' },
  name: { type: 'string' },
  cacert: { type: 'string' },
  cert: { type: 'string' },
  key: { type: 'string' },
} as const;

export type Target = { readonly [Flag in keyof typeof TARGET_FLAGS]?: string | undefined };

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

function settingsOf(target: Target, retryMs: Settings['retryMs']): Settings {
  const url = parseUrl(target.url ?? (process.env.REDIS_URL || 'redis://127.0.0.1:6379'));
  const [ca, cert, key] = [target.cacert, target.cert, target.key].map((file) =>
    file ? readFileSync(file) : undefined,
  );
  // With a user name, a server that wants no password accepts any, as a Sentinel often must.
  const login =
    url.username || url.password
      ? {
          username: decodeURIComponent(url.username) || 'default',
          // Given no password, node-redis 5 would not log in at all.
          password: decodeURIComponent(url.password) || 'nopass',
        }
      : {};
  const sentinelPassword = process.env.REDIS_SENTINEL_PASSWORD;
  return {
    endpoint: { host: url.hostname.replace(/^\[|\]$/g, ''), port: Number(url.port || 6379) },
    tls: url.protocol === 'rediss:' ? { ca, cert, key } : undefined,
    login,
    firstLogin: sentinelPassword ? { password: sentinelPassword } : login,
    database: Number(url.pathname.slice(1)),
    retryMs,
  };
}

function primaryName(watched: string[][], wanted: string | undefined): string {
  const names = watched.map((fields) => fields[fields.indexOf('name') + 1] as string);
  const name = wanted ?? (names.length === 1 ? names[0] : undefined);
  if (name !== undefined && names.includes(name)) return name;
  throw new Error(
    `Choose a primary with --name. This Sentinel watches: ${names.join(', ') || 'none'}.`,
  );
}

/**
 * Gives a client that is never closed. With `reconnectMs` it reconnects, but only once it has been
 * connected, so that a wrong URL fails at once. The console's command uses this too.
 */
export async function connect(target: Target, reconnectMs?: number): Promise<SupportedClient> {
  const libraryFor = installedLibrary();
  let retryMs: number | undefined;
  try {
    const settings = settingsOf(target, () => retryMs);
    const client = await withDeadline(open(target, settings, libraryFor), TIMEOUT_MS, 'The server');
    retryMs = reconnectMs;
    return client;
  } catch (cause) {
    throw new Error(`Cannot connect: ${messageOf(cause)}`);
  }
}

/** Asks the server at the URL what it is, and gives a client of that kind. */
async function open(
  target: Target,
  settings: Settings,
  libraryFor: (settings: Settings) => Library,
): Promise<SupportedClient> {
  if (settings.tls) sendServerNames();
  const library = libraryFor(settings);
  const seed = await library.plain();
  const info = await seed.send('INFO', 'server').catch((error: unknown) => {
    if (!/NOPERM|unknown command/.test(String(error))) throw error;
  });
  const mode = /_mode:(\w+)/.exec(String(info))?.[1];
  if (mode === 'cluster') return library.cluster();
  if (mode === 'sentinel') {
    const watched = (await seed.send('SENTINEL', 'MASTERS')) as string[][];
    return library.sentinel(primaryName(watched, target.name));
  }
  if (settings.database > 0) await seed.select(settings.database);
  return seed.client;
}
