import { type Deployment, FaultProxy, type Scene, type Worker } from '@x/testkit';
import type { Assignment, FaultWorker } from './worker';

/** A worker process, and the proxies through which faults reach it. */
export interface ProxiedWorker {
  readonly worker: Worker<FaultWorker>;
  /** All its connections to the data servers go through this. */
  readonly proxy: FaultProxy;
  /** Its way to the Sentinel, if there is one. */
  readonly sentinelProxy: FaultProxy;
}

/** The worker processes of a run. */
export class WorkerPool {
  readonly workers: ProxiedWorker[] = [];
  readonly #scene: Scene;
  readonly #deployment: Deployment;
  readonly #assignment: Omit<Assignment, 'address' | 'worker'>;
  #spawned = 0;

  constructor(
    scene: Scene,
    deployment: Deployment,
    assignment: Omit<Assignment, 'address' | 'worker'>,
  ) {
    this.#scene = scene;
    this.#deployment = deployment;
    this.#assignment = assignment;
  }

  async spawn(): Promise<void> {
    const name = `w${++this.#spawned}`;
    const { servers, shards, address, nextPorts } = this.#deployment;
    const primaries = shards.map(({ primary }) => primary);
    const ports = [...new Set([...primaries, ...servers])]
      .filter(({ isRunning }) => isRunning)
      .map(({ port }) => port);
    const proxyOf = async (...targets: number[]): Promise<FaultProxy> =>
      this.#scene.use(await FaultProxy.start({ ...address, ports: targets }));
    const sentinels = address.sentinelPort ? [address.sentinelPort] : [];
    const proxy = await proxyOf(...ports, ...nextPorts, ...this.#assignment.voterPorts);
    const sentinelProxy = await proxyOf(...sentinels);
    const [sentinelPort] = sentinels.map((port) => sentinelProxy.address.proxies?.[port]);
    const worker = await this.#scene.worker<FaultWorker>(new URL('./worker.ts', import.meta.url));
    await worker.call('start', {
      ...this.#assignment,
      address: { ...proxy.address, ports, sentinelPort },
      worker: name,
    });
    this.workers.push({ worker, proxy, sentinelProxy });
  }

  async kill(proxied: ProxiedWorker): Promise<void> {
    this.workers.splice(this.workers.indexOf(proxied), 1);
    await proxied.worker.kill();
    proxied.proxy.close();
    proxied.sentinelProxy.close();
  }

  all<T>(ask: (proxied: ProxiedWorker) => Promise<T>): Promise<T[]> {
    return Promise.all(this.workers.map(ask));
  }
}
