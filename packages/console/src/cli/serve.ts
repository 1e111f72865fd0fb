import { hash, randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { SupportedClient } from '@x/redis-core';
import { createConsole } from '../console';
import type { StoreOptions } from '../system/stores';
import { type Flags, redactOf } from './arguments';

/** Any port will do, since a tunnel may have another. A name that an attacker resolves here will not. */
const LOOPBACK = new Set(['127.0.0.1', 'localhost', '[::1]']);

const digestOf = (text: string): Buffer => hash('sha256', text, 'buffer');

/** Serves the page on loopback, and gives the text that says where. */
export async function serve(
  client: SupportedClient,
  options: StoreOptions,
  flags: Flags,
): Promise<string> {
  // In the path, because a cookie would also go to every other port of this host.
  const path = `/${randomBytes(24).toString('base64url')}/`;
  const allowWrites = flags['allow-writes'] ?? false;
  const handler = createConsole(client, {
    ...options,
    allowWrites,
    redact: redactOf(flags),
    authorize(request) {
      const { hostname, pathname } = new URL(request.url);
      return LOOPBACK.has(hostname) && timingSafeEqual(digestOf(pathname), digestOf(path));
    },
  });
  const server = createServer(handler.node).listen(Number(flags.port ?? 0), '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}${path}`;
  if (flags.json) return JSON.stringify({ url, allowWrites });
  const mode = allowWrites ? 'Writes are allowed.' : 'It is read-only without --allow-writes.';
  return `${url}\n${mode} Whoever has this address is let in. Ctrl-C stops it.`;
}
