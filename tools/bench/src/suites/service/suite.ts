import { Deployment, type Worker } from '@x/testkit';
import type { Bench, Figures, Suite } from '../../bench';
import type { Endpoint } from '../../clients';
import { delayedUrl, requestsPerSecond } from './load';
import type { LibraryOf, Operation } from './operations';
import type { ServiceWorker } from './worker';

type Setup<Library = string> = Omit<Endpoint, 'url'> & { readonly library: Library };

interface Field<Name extends Operation> {
  readonly title: string;
  /** The fastest on loopback is first, and only that one runs on the other endpoints. */
  readonly peers: Record<string, Setup<LibraryOf<Name>>>;
}

const FIELDS: { [Name in Operation]: Field<Name> } = {
  hit: {
    title: 'cache hit',
    peers: {
      'async-cache-dedupe': { library: 'dedupe', onIoredis: true },
      bentocache: { library: 'bentocache', onIoredis: true },
      'cache-manager': { library: 'cacheManager' },
      cacheable: { library: 'cacheable' },
    },
  },
  publish: { title: 'publish', peers: { BullMQ: { library: 'bullmq', onIoredis: true } } },
  append: { title: 'append', peers: {} },
  withLock: {
    title: 'withLock',
    peers: {
      'redis-semaphore': { library: 'redisSemaphore', onIoredis: true },
      verrou: { library: 'verrou', onIoredis: true },
    },
  },
  visit: { title: 'unique visitor', peers: {} },
  take: {
    title: 'rate limit',
    peers: {
      'rate-limit-redis': { library: 'rateLimitRedis' },
      'rate-limit-redis on ioredis': { library: 'rateLimitRedis', onIoredis: true },
      'rate-limiter-flexible': { library: 'flexible', onIoredis: true },
    },
  },
};

interface Shape {
  readonly hasEveryPeer: boolean;
  endpointOf(bench: Bench): Promise<Endpoint>;
  measure(worker: Worker<ServiceWorker>, port: number): Promise<Figures>;
}

const loopback = async ({ server }: Bench): Promise<Endpoint> => ({ url: server.url });

async function cluster(bench: Bench): Promise<Endpoint> {
  const deployment = await Deployment.start('cluster');
  bench.defer(() => deployment.stop());
  return { url: deployment.primary.url, isCluster: true };
}

const overHttp: Shape['measure'] = async (_, port) => ({
  'calls/s': await requestsPerSecond(port),
});

const SHAPES: Record<string, Shape> = {
  'a call a request': { hasEveryPeer: true, endpointOf: loopback, measure: overHttp },
  'one call in flight': {
    hasEveryPeer: true,
    endpointOf: loopback,
    measure: async (worker) => ({ 'calls/s': await worker.call('oneAtATime', 500) }),
  },
  'a call a request, 1 ms away': {
    hasEveryPeer: false,
    endpointOf: async (bench) => ({ url: await delayedUrl(bench) }),
    measure: overHttp,
  },
  'a call a request, on a Cluster': { hasEveryPeer: false, endpointOf: cluster, measure: overHttp },
};

/** Whatever else runs on ioredis does so with and without auto-pipelining. */
function setupsOf(operation: Operation, { hasEveryPeer }: Shape): [string, Setup][] {
  const peers = Object.entries<Setup>(FIELDS[operation].peers).slice(
    0,
    hasEveryPeer ? undefined : 1,
  );
  const others: [string, Setup][] = [
    ['bare', { library: 'bare' }],
    ['bare on ioredis', { library: 'bare', onIoredis: true }],
    ...peers,
  ];
  return [
    ['x-redis', { library: 'ours' }],
    ['x-redis on ioredis', { library: 'ours', onIoredis: true }],
    ...others.flatMap(([label, setup]): [string, Setup][] =>
      setup.onIoredis
        ? [
            [label, setup],
            [`${label}, auto-pipelined`, { ...setup, autoPipelining: true }],
          ]
        : [[label, setup]],
    ),
  ];
}

/** Each contender has a process of its own, so that none shapes the compiled code of another. */
async function compare(bench: Bench, operation: Operation, shape: Shape): Promise<void> {
  const endpoint = await shape.endpointOf(bench);
  const contenders = new Map<string, () => Promise<Figures>>();
  for (const [label, { library, ...setup }] of bench.chosen(setupsOf(operation, shape))) {
    const worker = await bench.worker<ServiceWorker>(new URL('./worker.ts', import.meta.url));
    const name = `c${contenders.size}`;
    const port = await worker.call('open', operation, library, { ...endpoint, ...setup }, name);
    contenders.set(label, () => shape.measure(worker, port));
  }
  bench.print(await bench.interleave(contenders));
}

export const suite: Suite = Object.fromEntries(
  Object.entries(SHAPES).flatMap(([title, shape]) =>
    (Object.keys(FIELDS) as Operation[]).map((operation) => [
      `${title}: ${FIELDS[operation].title}`,
      (bench: Bench) => compare(bench, operation, shape),
    ]),
  ),
);
