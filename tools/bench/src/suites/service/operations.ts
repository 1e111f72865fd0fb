import { createVisitors } from '@x/redis-activity';
import { createEventStore } from '@x/redis-eventstore';
import { connectTo, type Endpoint } from '../../clients';
import { LIBRARIES as CACHES } from '../cache/contenders';
import { KEYS, shopOf } from '../cache/fixtures';
import { EVENT } from '../eventstore/fixtures';
import { LIBRARIES as LOCKS } from '../lock/contenders';
import { HIGH_LIMIT, LIBRARIES as LIMITERS } from '../rate-limit/contenders';
import { LIBRARIES as BUSES, message } from '../streams-bus/contenders';

/** What a service does for its `n`th request. */
export type Call = (n: number) => Promise<unknown>;

/** `name` keeps its keys apart from the other contenders'. */
type Open<Library> = (library: Library, endpoint: Endpoint, name: string) => Promise<Call>;

/** Far more than there are requests in flight, so that no two of those have one name. */
const NAMES = 1000;

const hit: Open<keyof typeof CACHES> = async (library, endpoint, name) => {
  let isWarm = false;
  const read = await CACHES[library]({ ...endpoint, library, name }, async (key) => {
    if (isWarm) throw new Error(`"${key}" was not a hit`);
    return shopOf(key);
  });
  for (const key of KEYS) await read(key);
  // A peer may store its last value after it has answered.
  for (const key of KEYS.slice(-10)) await read(key);
  isWarm = true;
  return (n) => read(KEYS[n % KEYS.length] as string);
};

const publish: Open<keyof typeof BUSES> = async (library, endpoint, name) => {
  const topic = await BUSES[library](endpoint, name);
  return (n) => topic.publish(message(n));
};

const append: Open<'ours' | 'bare'> = async (library, endpoint, name) => {
  const { client, send } = await connectTo(endpoint);
  const store = createEventStore(client, { name, partitions: endpoint.isCluster ? 128 : 1 });
  const bare = (key: string): Promise<unknown> =>
    send(key, ['XADD', key, '*', 'e', JSON.stringify(EVENT)]);
  return library === 'bare'
    ? (n) => bare(`${name}:${n % NAMES}`)
    : (n) => store.append(n % NAMES, [EVENT], { expectedVersion: Math.floor(n / NAMES) });
};

const withLock: Open<keyof typeof LOCKS> = async (library, endpoint, name) => {
  const { run } = await LOCKS[library]({ ...endpoint, library, callback: true });
  const nothing = async (): Promise<void> => undefined;
  return (n) => run(`${name}:${n % NAMES}`, nothing);
};

const take: Open<keyof typeof LIMITERS> = async (library, endpoint, name) => {
  const takeOne = await LIMITERS[library]({ ...endpoint, name, limit: HIGH_LIMIT });
  return (n) => takeOne(`user-${n % NAMES}`);
};

const visit: Open<'ours' | 'bare'> = async (library, endpoint, name) => {
  const { client, send } = await connectTo(endpoint);
  const visitors = createVisitors(client, { name, timeZone: 'Asia/Shanghai' });
  return library === 'bare'
    ? (n) => send(name, ['PFADD', name, `user-${n}`])
    : (n) => visitors.add(`user-${n}`);
};

export const OPERATIONS = { hit, publish, append, withLock, take, visit };

export type Operation = keyof typeof OPERATIONS;
export type LibraryOf<Name extends Operation> = Parameters<(typeof OPERATIONS)[Name]>[0];
