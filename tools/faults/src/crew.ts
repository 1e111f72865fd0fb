import { type Deployment, FaultProxy, type Scene, type Worker } from '@x/testkit';
import type { Assignment, FaultWorker } from './worker';

export interface Hand {
  readonly worker: Worker<FaultWorker>;
  /** All its connections to the data servers go through this. */
  readonly proxy: FaultProxy;
  /** Its way to the Sentinel, if there is one. */
  readonly sentinelProxy: FaultProxy;
}

/** The worker processes of a run. */
export class Crew {
  readonly hands: Hand[] = [];
  readonly #scene: Scene;
  readonly #deployment: Deployment;
  readonly #assignment: Omit<Assignment, 'address' | 'worker'>;
  #hired = 0;

  constructor(
    scene: Scene,
    deployment: Deployment,
    assignment: Omit<Assignment, 'address' | 'worker'>,
  ) {
    this.#scene = scene;
    this.#deployment = deployment;
    this.#assignment = assignment;
  }

  async hire(): Promise<void> {
    const name = `w${++this.#hired}`;
    const { servers, shards, address } = this.#deployment;
    const primaries = shards.map(({ primary }) => primary);
    const ports = [...new Set([...primaries, ...servers])]
      .filter(({ isRunning }) => isRunning)
      .map(({ port }) => port);
    const proxyOf = async (...targets: number[]): Promise<FaultProxy> =>
      this.#scene.use(await FaultProxy.start({ ...address, ports: targets }));
    const sentinels = address.sentinelPort ? [address.sentinelPort] : [];
    const proxy = await proxyOf(...ports, ...this.#assignment.voterPorts);
    const sentinelProxy = await proxyOf(...sentinels);
    const [sentinelPort] = sentinels.map((port) => sentinelProxy.address.proxies?.[port]);
    const worker = await this.#scene.worker<FaultWorker>(new URL('./worker.ts', import.meta.url));
    await worker.call('start', {
      ...this.#assignment,
      address: { ...proxy.address, ports, sentinelPort },
      worker: name,
    });
    this.hands.push({ worker, proxy, sentinelProxy });
  }

  async kill(hand: Hand): Promise<void> {
    this.hands.splice(this.hands.indexOf(hand), 1);
    await hand.worker.kill();
    hand.proxy.close();
    hand.sentinelProxy.close();
  }

  all<T>(ask: (hand: Hand) => Promise<T>): Promise<T[]> {
    return Promise.all(this.hands.map(ask));
  }
}
