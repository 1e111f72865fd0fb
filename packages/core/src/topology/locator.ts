import { type Adapter, addressOf, type Endpoint } from '../adapters/adapter';
import type { Doubt } from '../connection/server';

/** Asks the servers which primary has which slots. Under Sentinel there is only the slot 0. */
export type Locator = (doubt?: Doubt) => Promise<[first: number, last: number, Endpoint][]>;

/** Where we can reach an address that a server has named. With no host, it is on that of `asked`. */
export function translate(adapter: Adapter, named: Endpoint, asked?: Endpoint): Endpoint {
  const endpoint = { host: named.host || asked?.host || '', port: named.port };
  const [map, address] = [adapter.addressMap?.(), addressOf(endpoint)];
  return (typeof map === 'function' ? map(address) : map?.[address]) || endpoint;
}
