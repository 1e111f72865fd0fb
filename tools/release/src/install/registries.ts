import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { runServer } from 'verdaccio';

/** A package registry on loopback. */
export interface Registry {
  readonly url: string;
  /** The paths that it has been asked for. */
  readonly requests: readonly string[];
  stop(): void;
}

async function listen(server: Server): Promise<Registry> {
  const requests: string[] = [];
  server.prependListener('request', ({ url = '' }) => requests.push(url));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    requests,
    stop: () => server.close().closeAllConnections(),
  };
}

export function startEmptyRegistry(): Promise<Registry> {
  return listen(createServer((_, response) => response.writeHead(404).end()));
}

/** Takes packages of our scope from anyone. It has no uplink, so it passes no request on. */
export async function startVerdaccio(storage: string): Promise<Registry> {
  const config = {
    storage,
    self_path: storage,
    uplinks: {},
    packages: { '@x/*': { access: '$all', publish: '$all' } },
    web: { enable: false },
    log: { type: 'stdout', level: 'fatal' },
  };
  return listen(await runServer(config as never));
}
