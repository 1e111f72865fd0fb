/** A goal for one figure of a case's table. */
export interface Target {
  /** Default: the first column. */
  readonly figure?: string;
  /** Every row that matches must meet it. Default: the first row. */
  readonly of?: RegExp;
  /** Makes the bound a multiple of the best of these rows. Without it the bound is the figure itself. */
  readonly against?: RegExp;
  readonly atLeast?: number;
  readonly atMost?: number;
}

const OURS = /^x-redis/;
const CACHE_PEERS = /^(bentocache|cache-manager|cacheable|async-cache-dedupe)/;
const LOCK_PEERS = /^(redlock|redis-semaphore|verrou)/;
const LIMITER_PEERS = /^(rate-limiter-flexible|rate-limit-redis)/;
const SEMAPHORE = /^redis-semaphore/;
const INSTRUCTIONS = 'thousands of instructions';
const P99 = 'p99 wait, ms';

/** Each client is held against the bare command on that client. */
function ofBare(atLeast: number): Target[] {
  return [
    { of: /^x-redis$/, against: /^bare$/, atLeast },
    { of: /^x-redis on ioredis/, against: /^bare on ioredis/, atLeast },
  ];
}

/** By suite, and by the title of the case. */
export const TARGETS: Record<string, Record<string, readonly Target[]>> = {
  cost: {
    'one call in flight': [
      { of: /^withLock/, atMost: 14 },
      { of: /^(cache hit|rate limit|publish|append)/, atMost: 8 },
      { of: /^withLock/, figure: INSTRUCTIONS, atMost: 85 },
      { of: /^(rate limit|publish)/, figure: INSTRUCTIONS, atMost: 55 },
      { of: /^append/, figure: INSTRUCTIONS, atMost: 125 },
    ],
  },
  service: {
    'a call a request: cache hit': [
      ...ofBare(1.05),
      { of: OURS, against: CACHE_PEERS, atLeast: 1 },
    ],
    'a call a request: publish': [...ofBare(0.85), { of: OURS, against: /^BullMQ/, atLeast: 2 }],
    'a call a request: append': ofBare(0.65),
    'a call a request: withLock': [{ of: OURS, against: LOCK_PEERS, atLeast: 1.1 }],
    'a call a request: rate limit': [{ of: OURS, against: LIMITER_PEERS, atLeast: 1 }],
    'a call a request: unique visitor': ofBare(1),
    'one call in flight: cache hit': ofBare(0.9),
    'one call in flight: publish': ofBare(0.75),
    'one call in flight: append': ofBare(0.5),
    'one call in flight: withLock': [{ of: OURS, against: LOCK_PEERS, atLeast: 0.9 }],
    'one call in flight: rate limit': [{ of: OURS, against: LIMITER_PEERS, atLeast: 0.9 }],
    'a call a request, on a Cluster: cache hit': ofBare(1.1),
    'a call a request, on a Cluster: append': ofBare(0.75),
    'a call a request, on a Cluster: withLock': [{ of: OURS, against: LOCK_PEERS, atLeast: 1.1 }],
    'a call a request, on a Cluster: rate limit': [
      { of: OURS, against: LIMITER_PEERS, atLeast: 1.1 },
    ],
  },
  lock: {
    '8 processes x 1 buyer on one name': [
      { of: OURS, against: SEMAPHORE, atLeast: 0.9 },
      { of: OURS, figure: 'longest wait, ms', atMost: 150 },
    ],
    '8 processes x 1 buyer, resting 1 ms': [
      { of: OURS, against: SEMAPHORE, atLeast: 1.3 },
      { of: OURS, figure: 'longest wait, ms', atMost: 150 },
    ],
    '4 processes x 16 tasks on one name': [
      { against: /^(redlock|redis-semaphore)/, atLeast: 1.5 },
      { against: /^verrou/, atLeast: 1 },
      { figure: P99, against: LOCK_PEERS, atMost: 0.1 },
    ],
    'uncontended, 64 in flight': [{ of: OURS, against: LOCK_PEERS, atLeast: 1 }],
    '10,000 locks held': [
      { against: LOCK_PEERS, atMost: 0.02 },
      { of: OURS, figure: 'heap a lock, B', atMost: 2048 },
    ],
    'semaphore of 8, 4 processes x 16 tasks': [
      { against: SEMAPHORE, atLeast: 1 },
      { figure: P99, against: SEMAPHORE, atMost: 0.2 },
    ],
    'semaphore, uncontended, 64 at once': [{ against: SEMAPHORE, atLeast: 1 }],
    'quorum of 3, 4 processes x 16 tasks': [
      { against: /^redlock/, atLeast: 1 },
      { figure: P99, against: /^redlock/, atMost: 0.2 },
    ],
    'quorum of 3, uncontended, 64 at once': [{ against: /^redlock/, atLeast: 1 }],
  },
  idgen: {
    'counter, 64 in flight': [{ against: /^bare client/, atLeast: 2 }],
    'segment, await next()': [{ against: /^a bare/, atLeast: 0.7 }],
    'segment, steady load': [{ atMost: 0 }],
    'segment, tryNext()': [{ against: /sapphire/, atLeast: 5 }],
    snowflake: [{ of: OURS, against: /limit/, atLeast: 0.9 }],
  },
  cache: {
    'Redis hit, 200 B, 64 in flight': [{ against: CACHE_PEERS, atLeast: 2 }],
    'local hit, a copy each': [{ against: CACHE_PEERS, atLeast: 4 }],
    'local hit, one shared object': [{ against: CACHE_PEERS, atLeast: 3 }],
    'cold key, 4 processes x 250 callers': [{ atMost: 1 }],
    'Redis frozen': [{ atMost: 350 }],
    'Bloom filter, a million keys': [
      { against: /optimum/, atMost: 1.2 },
      { figure: 'bytes', against: /optimum/, atMost: 1.2 },
    ],
  },
  'streams-bus': {
    'publish, 64 in flight': [
      { against: /^bare/, atLeast: 0.8 },
      { against: /^BullMQ/, atLeast: 4 },
    ],
    'consume, concurrency 64': [
      { against: /^bare/, atLeast: 0.7 },
      { against: /^BullMQ/, atLeast: 7 },
      { against: /moleculer/, atLeast: 1 },
      { of: /^x-redis, ordered$/, against: /^BullMQ/, atLeast: 4 },
      { of: /^x-redis, perKey/, against: /^BullMQ/, atLeast: 3 },
    ],
    "one message behind another key's 100,000": [
      { atMost: 100 },
      { figure: 'turns', of: /^published/, atMost: 10 },
    ],
    'four consumers of one partition': [{ against: /^one/, atLeast: 3.5 }],
    '100,000 keys that wait on their rate': [
      { against: /^10 /, atMost: 1.1 },
      { figure: 'live heap, MB', against: /^10 /, atMost: 1.1 },
      { figure: 'longest command, ms', atMost: 10 },
    ],
    'idle groups and consumers': [
      { of: /^500 groups/, against: /^50 groups/, atMost: 1.5 },
      { figure: 'bytes/s each', of: /^200 consumers/, against: /^20 consumers/, atMost: 1.5 },
    ],
    'idle topic, publish to handler': [{ figure: 'p99, ms', against: /^bare/, atMost: 2 }],
    'heap with a backlog': [{ against: /^10,000/, atMost: 1.1 }],
    'delayed publish, 64 in flight': [{ against: /^BullMQ/, atLeast: 3 }],
    '100,000 fall due at once': [
      { against: /^BullMQ/, atLeast: 5 },
      { figure: 'longest command, ms', atMost: 10 },
    ],
    'lateness on an idle topic': [{ of: OURS, atMost: 20 }],
    'a million delayed messages waiting': [
      { against: /^10 /, atMost: 1.1 },
      { figure: 'idle commands/s', against: /^10 /, atMost: 1 },
    ],
    'request, one in flight': [{ against: /^BullMQ/, atLeast: 2 }],
    'request, 64 in flight': [{ against: /^BullMQ/, atLeast: 5 }],
  },
  durability: {
    'append with a replica, 64 in flight': [{ against: /false/, atLeast: 0.85 }],
    'the only replica is lost': [{ of: /./, atMost: 15 }],
  },
  eventstore: {
    'append, 64 in flight': [{ against: /^bare/, atLeast: 0.4 }],
    'read 10,000 events': [{ against: /^bare/, atLeast: 0.7 }],
    'subscription catch-up, 30,000 events': [{ of: OURS, against: /^bare/, atLeast: 0.4 }],
    'Redis memory an event': [
      { of: /^3 /, atMost: 650 },
      { of: /^50 /, atMost: 450 },
    ],
    'load through a snapshot': [{ against: /^1,000/, atLeast: 0.9 }],
    'idle store, append to waitFor': [{ figure: 'p99, ms', atMost: 5 }],
    'export and import, 100,000 events': [{ of: /port$/, against: /^catch-up/, atLeast: 0.5 }],
    'export into import, 100,000 and a million events': [
      { against: /^100,000/, atLeast: 0.8 },
      { of: /events/, figure: 'live heap, MB', atMost: 10 },
    ],
  },
  feed: {
    'nearby, 100,000 places within 10 km': [{ against: /^GEOSEARCH/, atMost: 0.1 }],
    'scroll, pages of 20': [
      { against: /^bare/, atLeast: 0.6 },
      { of: /deep/, against: /top/, atLeast: 0.9 },
      { of: /ties|removed/, against: /top/, atLeast: 1 / 3 },
    ],
    'fan-out': [
      { against: /^pipelined/, atLeast: 1 },
      { of: OURS, figure: 'longest command, ms', atMost: 10 },
    ],
    'timeline with 5 merged authors': [{ atMost: 3 }],
  },
  postgres: {
    'archive a million events, four to an aggregate': [
      { figure: 'events/s', atLeast: 20_000 },
      { figure: 'memory left, %', atMost: 10 },
      { figure: 'bytes an aggregate', atMost: 120 },
      { figure: 'live heap, MB', atMost: 10 },
      { figure: 'longest command, ms', atMost: 10 },
    ],
    'catch-up, 30,000 events': [{ against: /Redis/, atLeast: 0.5 }],
    'append to recent aggregates, 64 in flight': [{ against: /^without/, atLeast: 0.95 }],
    'append with fsync, 64 in flight': [{ against: /^Emmett/, atLeast: 5 }],
    'projection with fsync, 5,000 events': [{ of: OURS, against: /^Emmett/, atLeast: 3 }],
  },
  'rate-limit': {
    '64 in flight, over 1,000 ids': [{ of: OURS, against: LIMITER_PEERS, atLeast: 2 }],
    'a flood from one refused id': [{ of: OURS, against: LIMITER_PEERS, atLeast: 20 }],
    "Redis's bytes for an id": [{ figure: 'busy for a whole window', atMost: 1024 }],
  },
  workflow: {
    'three short steps with fsync, 32 in flight': [{ of: OURS, against: /^DBOS/, atLeast: 8 }],
    'three short steps with fsync, one in flight': [{ of: OURS, against: /^DBOS/, atLeast: 2 }],
    'a million sleeping runs': [
      { of: /^a million/, figure: 'bytes a run in Redis', atMost: 1024 },
      { of: /^a million/, figure: 'live heap, MB', against: /^ten/, atMost: 1.1 },
      { of: /^a million/, figure: 'idle commands/s', against: /^ten/, atMost: 1.1 },
    ],
    'a long run with fsync': [{ of: /1,000/, against: /^100 /, atMost: 1.1 }],
  },
  console: {
    'a thousand topics and a million dead letters': [
      { of: /tab/, figure: 'first answer, ms', atMost: 1000 },
      { of: /^overview, ten/, against: /^overview, one/, atMost: 1.25 },
    ],
  },
  scale: {
    'the event store with large events and long logs, under a 256 MB heap': [
      { of: /^catch up/, figure: 'live memory, MB', atMost: 64 },
    ],
    'a cold getOrLoadMany, in a heap of 256 MB': [{ of: /keys/, atMost: 2048 }],
  },
  overload: {
    '400 publishes of 10 KB a second into a link of 2 MB/s, by 4 s': [
      { figure: 'period 5', atLeast: 720 },
      { figure: 'locks lost', atMost: 0 },
    ],
    '5,000 publishes of 10 KB to a frozen server': [{ figure: 'heap kept, MB', atMost: 16 }],
    '100,000 publishes in one tick': [{ atLeast: 100_000 }],
    '1,000 cache sets and hits of 10 KB in one tick, at 100 Mbit/s': [
      { figure: 'loads', atMost: 0 },
    ],
    '20,000 cache sets in one tick': [{ figure: 'bypasses', atMost: 0 }],
  },
};
