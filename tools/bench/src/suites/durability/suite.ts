import { randomUUID } from 'node:crypto';
import { createEventStore } from '@x/redis-eventstore';
import { createCounterIds } from '@x/redis-idgen';
import { Deployment, Scene, TOPOLOGIES, type Topology, until } from '@x/testkit';
import type { Bench, Figures, Suite } from '../../bench';
import { opsPerSecond } from '../../measure';
import { EVENT } from '../eventstore/fixtures';

async function withReplica(bench: Bench, topology: Topology): Promise<[Scene, Deployment]> {
  const deployment = await Deployment.start(topology, { replicas: 1 });
  const scene = new Scene(deployment.address);
  bench.defer(() => scene.close().finally(() => deployment.stop()));
  return [scene, deployment];
}

async function appends(bench: Bench, lanes: number): Promise<void> {
  const [scene] = await withReplica(bench, 'single');
  const client = await scene.connect();
  const rateWith = (durability: 'auto' | false) => async (): Promise<Figures> => {
    await using store = createEventStore(client, { name: randomUUID(), durability });
    const versions = Array<number>(lanes).fill(0);
    const append = (lane: number): Promise<unknown> =>
      store.append(lane, [EVENT], { expectedVersion: (versions[lane] as number)++ });
    return { 'appends/s': await opsPerSecond(lanes, 700, append) };
  };
  const contenders = new Map([
    ['the default', rateWith('auto')],
    ['durability: false', rateWith(false)],
  ]);
  bench.print(await bench.interleave(contenders));
}

export const suite: Suite = {
  'append with a replica, 64 in flight': (bench) => appends(bench, 64),
  'append with a replica, one in flight': (bench) => appends(bench, 1),

  async 'the only replica is lost'(bench) {
    const rows = new Map<string, Figures>();
    for (const topology of TOPOLOGIES) {
      for (const fault of ['kill', 'freeze'] as const) {
        const [scene, { shards }] = await withReplica(bench, topology);
        const ids = scene.use(createCounterIds(await scene.connect(), scene.options));
        await ids.next();
        await Promise.all(shards.map(({ replicas }) => replicas[0]?.[fault]()));
        const lostAt = performance.now();
        await until(() => ids.next());
        rows.set(`${topology}, ${fault}`, {
          'refused for, s': (performance.now() - lostAt) / 1000,
        });
      }
    }
    bench.print(rows, { hasRatios: false });
  },
};
