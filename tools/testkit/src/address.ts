export type Topology = 'single' | 'sentinel' | 'cluster';

export const TOPOLOGIES: readonly Topology[] = ['single', 'sentinel', 'cluster'];
export const SENTINEL_NAME = 'main';
export const HOST = '127.0.0.1';

export const IOREDIS_CLIENTS = ['ioredis5', 'ioredis6', 'iovalkey'] as const;
export const CLIENTS = ['redis5', 'redis6', ...IOREDIS_CLIENTS] as const;

export type IoredisName = (typeof IOREDIS_CLIENTS)[number];
export type ClientName = (typeof CLIENTS)[number];

/** Where a deployment listens. Plain data, so it can be sent to a worker. */
export interface Address {
  readonly topology: Topology;
  /** The data servers. A single deployment's primary is first. */
  readonly ports: readonly number[];
  readonly sentinelPort?: number | undefined;
  /** The port of the proxy in front of each data server. */
  readonly proxies?: Readonly<Record<number, number>>;
  /** The library that connects to it. Default: `X_REDIS_CLIENT`, or `redis6`. */
  readonly client?: ClientName | undefined;
}

/** The client that `X_REDIS_CLIENT` names, if it is set. */
export function chosenClient(): ClientName | undefined {
  const name = process.env.X_REDIS_CLIENT?.replace(/^(?=\d$)/, 'redis');
  const found = CLIENTS.find((each) => each === name);
  if (name && !found) throw new Error(`X_REDIS_CLIENT must be one of ${CLIENTS.join(', ')}`);
  return found;
}

export function socketOf({ proxies }: Address, port: number): { host: string; port: number } {
  return { host: HOST, port: proxies?.[port] ?? port };
}

/** From the address that each server announces to the one that a client should use. */
export function addressMapOf(address: Address): Record<string, { host: string; port: number }> {
  const ports = [...address.ports, ...Object.keys(address.proxies ?? {}).map(Number)];
  return Object.fromEntries(ports.map((port) => [`${HOST}:${port}`, socketOf(address, port)]));
}
