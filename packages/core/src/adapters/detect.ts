import { isPromiseLike } from '../data/arguments';
import { sharedError } from '../data/errors';
import type { Adapter, SupportedClient } from './adapter';
import { ioredisAdapter } from './ioredis';
import { behindView, nodeRedisAdapter } from './node-redis';

const adapters = new WeakMap<object, Adapter>();

/** The one adapter of the user's client and of every view of it, or UNSUPPORTED_CLIENT. */
export function adapterOf(given: SupportedClient): Adapter {
  const client = behindView(Object(given));
  const adapter = adapters.get(client) ?? nodeRedisAdapter(client) ?? ioredisAdapter(client);
  if (adapter) {
    adapters.set(client, adapter);
    return adapter;
  }
  throw sharedError(
    'UNSUPPORTED_CLIENT',
    `Expected what createClient, createCluster or createSentinel of node-redis 5 or 6 returns, or a Redis or a Cluster of ioredis or iovalkey. ${describe(given)}`,
    {},
  );
}

/** Never shows the value, since a URL or an options object may hold a password. */
function describe(given: unknown): string {
  if (given === undefined || given === null) return `This is ${given}: create the client first.`;
  if (isPromiseLike(given)) return 'This is a promise: await it first.';
  if (typeof given === 'function')
    return `This is the function ${given.name || '(anonymous)'}: pass the client that it makes.`;
  if (typeof given !== 'object') return `This is a ${typeof given}: create a client from it first.`;
  const className = namedClassOf(given);
  return className === 'Object'
    ? 'This is a plain object: the client comes first, and then the options.'
    : `This is an instance of ${className}. A pool, a legacy client, a pipeline and node-redis 4 are not supported.`;
}

/** node-redis makes its objects from subclasses that are all called "Class". */
function namedClassOf(value: object): string {
  for (let each = Object.getPrototypeOf(value); each; each = Object.getPrototypeOf(each)) {
    const name: unknown = Object.hasOwn(each, 'constructor') && each.constructor?.name;
    if (typeof name === 'string' && name !== '' && name !== 'Class') return name;
  }
  return 'Object';
}
