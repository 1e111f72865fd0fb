import { setTimeout as sleep } from 'node:timers/promises';
import { beginSlotMove, type Deployment, type SlotMove, type Topology, until } from '@x/testkit';
import type { Crew, Hand } from './crew';
import { now } from './history';
import { groupBy } from './workload';

export interface Stage {
  readonly deployment: Deployment;
  readonly crew: Crew;
  /** The times in which Redis acknowledged writes that it then lost. */
  readonly lossy: [from: number, to: number][];
  pick<Item>(items: readonly Item[]): Item;
}

export interface Fault {
  readonly name: string;
  /** Default: every topology. */
  readonly only?: Topology;
  readonly isOncePerRun?: true;
  /** Injects it, and heals what does not heal by itself. */
  inject(stage: Stage): Promise<unknown>;
}

/** Longer than the limit for a hang, so that a call with no deadline would show. */
const SILENCE_MS = 3600;
/** Longer than every lease. */
const FREEZE_MS = 1200;

const anyHand = ({ crew, pick }: Stage): Hand => pick(crew.hands);

function toPrimaries({ deployment }: Stage, ...command: string[]): Promise<unknown> {
  return Promise.all(deployment.shards.map(({ primary }) => primary.send(...command)));
}

async function failOver({ deployment, lossy, pick }: Stage): Promise<void> {
  const shard = pick(deployment.shards);
  const from = now();
  await deployment.stopReplication(shard);
  await sleep(400);
  await deployment.failover(shard);
  lossy.push([from, now()]);
  await deployment.addReplica(shard);
}

export const FAULTS: readonly Fault[] = [
  {
    name: 'SIGKILL of a worker',
    inject: (stage) => stage.crew.kill(anyHand(stage)).then(() => stage.crew.hire()),
  },
  {
    name: 'SIGSTOP of a worker',
    async inject(stage) {
      const { worker } = anyHand(stage);
      await worker.freeze();
      await sleep(FREEZE_MS);
      worker.thaw();
    },
  },
  {
    name: 'dropped replies',
    async inject(stage) {
      for (let n = 0; n < 6; n++) {
        await anyHand(stage).proxy.dropReply(/^(EVALSHA|SET|RPUSH|ZADD) /);
        await sleep(50);
      }
    },
  },
  { name: 'cut connections', inject: async (stage) => anyHand(stage).proxy.cut() },
  {
    name: 'silent connections',
    async inject(stage) {
      const { proxy } = anyHand(stage);
      proxy.silence();
      await sleep(SILENCE_MS);
      proxy.resume();
    },
  },
  { name: 'SCRIPT FLUSH', inject: (stage) => toPrimaries(stage, 'SCRIPT', 'FLUSH') },
  {
    name: 'a full server',
    async inject(stage) {
      await toPrimaries(stage, 'CONFIG', 'SET', 'maxmemory', '1');
      await sleep(700);
      await toPrimaries(stage, 'CONFIG', 'SET', 'maxmemory', '0');
    },
  },
  {
    name: 'a restart from AOF',
    only: 'single',
    inject: ({ deployment }) => deployment.primary.restart(),
  },
  { name: 'Sentinel failover', only: 'sentinel', isOncePerRun: true, inject: failOver },
  { name: 'Cluster failover', only: 'cluster', isOncePerRun: true, inject: failOver },
  {
    name: 'live resharding',
    only: 'cluster',
    async inject({ deployment, pick }) {
      const key = await until(async () =>
        pick(await pick(deployment.shards).primary.send<string[]>('KEYS', '*')),
      );
      const move = await beginSlotMove(deployment, key);
      await move.moveKeys(1);
      await sleep(400);
      await move.finish();
    },
  },
  {
    // Until a key moves, scripts still run on the source, where a key that they empty counts as moved.
    name: 'resharding before its first key',
    only: 'cluster',
    async inject({ deployment, pick }) {
      const lists = deployment.shards.map(({ primary }) => primary.send<string[]>('KEYS', '*'));
      const byPackage = groupBy((await Promise.all(lists)).flat(), (key) => key.split(':')[1]);
      const bySlot = new Map<unknown, string>();
      for (const key of byPackage.map(pick)) {
        bySlot.set(await deployment.primary.send('CLUSTER', 'KEYSLOT', key), key);
      }
      const moves: SlotMove[] = [];
      for (const key of bySlot.values()) moves.push(await beginSlotMove(deployment, key));
      await sleep(700);
      for (const move of moves) await move.finish();
    },
  },
];
