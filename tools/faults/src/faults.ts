import { setTimeout as sleep } from 'node:timers/promises';
import {
  beginSlotMove,
  type Deployment,
  type Server,
  type Shard,
  type SlotMove,
  type Topology,
  until,
} from '@x/testkit';
import { now } from './history';
import type { ProxiedWorker, WorkerPool } from './worker-pool';
import { groupBy } from './workload';

/** What a fault can act on, and where it notes what the checkers must allow for. */
export interface FaultContext {
  readonly deployment: Deployment;
  readonly pool: WorkerPool;
  /** The independent servers of the quorum lock. */
  readonly voters: readonly Server[];
  /** Keys whose writes were refused as UNAVAILABLE. */
  readonly refusedKeys: Set<string>;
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
  inject(context: FaultContext): Promise<unknown>;
}

/** Longer than the limit for a hang, so that a call with no deadline would show. */
const SILENCE_MS = 4600;
/** Longer than every lease. */
const FREEZE_MS = 1200;

const anyWorker = ({ pool, pick }: FaultContext): ProxiedWorker => pick(pool.workers);

function toPrimaries({ deployment }: FaultContext, ...command: string[]): Promise<unknown> {
  return Promise.all(deployment.shards.map(({ primary }) => primary.send(...command)));
}

async function failOver({ deployment, lossy, pick }: FaultContext): Promise<void> {
  const shard = pick(deployment.shards);
  const from = now();
  await deployment.stopReplication(shard);
  await sleep(400);
  await deployment.failover(shard);
  lossy.push([from, now()]);
  await deployment.addReplica(shard);
}

/** The address moves to the promoted replica, and the connections to the demoted primary stay. */
async function switchOver({ deployment, pool, lossy }: FaultContext): Promise<void> {
  const from = now();
  const demoted = deployment.primary;
  await deployment.switchOver();
  for (const { proxy } of pool.workers) proxy.redirect(demoted.port, deployment.primary.port);
  // Nothing is lost, but until a package first writes, it reads what is now a replica.
  await sleep(500);
  lossy.push([from, now()]);
}

/** One worker cannot hear the Sentinel, and goes on with the old primary while the others use the new. */
async function split(context: FaultContext): Promise<void> {
  const { deployment, lossy } = context;
  const [shard, { sentinelProxy }] = [deployment.shards[0] as Shard, anyWorker(context)];
  const [from, old] = [now(), shard.primary];
  sentinelProxy.silence();
  await deployment.stopReplication(shard);
  await deployment.promote(shard);
  await deployment.addReplica(shard);
  const writesOf = async (server: Server): Promise<number> =>
    (await server.send<[string, number]>('ROLE'))[1];
  const before = await Promise.all([old, shard.primary].map(writesOf));
  await sleep(FREEZE_MS);
  const after = await Promise.all([old, shard.primary].map(writesOf));
  if (!after.every((offset, n) => offset > (before[n] as number)))
    throw new Error(
      `The split did not have two primaries that took writes: ${before}, then ${after}`,
    );
  sentinelProxy.resume();
  await old.kill();
  lossy.push([from, now()]);
}

export const FAULTS: readonly Fault[] = [
  {
    name: 'SIGKILL of a worker',
    inject: (context) => context.pool.kill(anyWorker(context)).then(() => context.pool.spawn()),
  },
  {
    name: 'SIGSTOP of a worker',
    async inject(context) {
      const { worker } = anyWorker(context);
      await worker.freeze();
      await sleep(FREEZE_MS);
      worker.thaw();
    },
  },
  {
    name: 'dropped replies',
    async inject(context) {
      for (let n = 0; n < 6; n++) {
        await anyWorker(context).proxy.dropReply(/^(EVALSHA|SET|RPUSH|ZADD) /);
        await sleep(50);
      }
    },
  },
  { name: 'cut connections', inject: async (context) => anyWorker(context).proxy.cut() },
  {
    name: 'silent connections',
    async inject(context) {
      const { proxy } = anyWorker(context);
      proxy.silence();
      await sleep(SILENCE_MS);
      proxy.resume();
    },
  },
  {
    name: 'a narrow link',
    async inject(context) {
      const { proxy } = anyWorker(context);
      proxy.throttle(20_000);
      await sleep(1500);
      proxy.unthrottle();
    },
  },
  {
    name: 'overload',
    async inject(context) {
      const { proxy, worker } = anyWorker(context);
      proxy.throttle(1_000_000);
      for (const key of await worker.call('flood', 600)) context.refusedKeys.add(key);
      proxy.unthrottle();
    },
  },
  {
    name: 'a frozen and a restarted voter',
    async inject({ voters, pick }) {
      const frozen = pick(voters);
      await frozen.freeze();
      await sleep(FREEZE_MS);
      frozen.thaw();
      await pick(voters).restart();
    },
  },
  { name: 'SCRIPT FLUSH', inject: (context) => toPrimaries(context, 'SCRIPT', 'FLUSH') },
  {
    name: 'a full server',
    async inject(context) {
      await toPrimaries(context, 'CONFIG', 'SET', 'maxmemory', '1');
      await sleep(700);
      await toPrimaries(context, 'CONFIG', 'SET', 'maxmemory', '0');
    },
  },
  {
    name: 'a restart from AOF',
    only: 'single',
    inject: ({ deployment }) => deployment.primary.restart(),
  },
  { name: 'a failover behind one address', only: 'single', isOncePerRun: true, inject: switchOver },
  { name: 'two primaries after a split', only: 'sentinel', isOncePerRun: true, inject: split },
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
