import { setTimeout as sleep } from 'node:timers/promises';
import { type Server, type Shard, until } from '@x/testkit';
import { anyWorker, type Fault, type FaultContext, FREEZE_MS } from './fault';
import { now } from './history';

/** A busy connection counts the replicas once a second. Until then a new one protects nothing. */
const COUNTED_MS = 2500;
/** Past the time for which writes are refused after the last replica has gone. */
const ALONE_MS = 14_000;
/** No server listens there. */
const CLOSED_PORT = 1;

async function addReplica({ deployment }: FaultContext, shard: Shard): Promise<void> {
  await deployment.addReplica(shard);
  await sleep(COUNTED_MS);
}

async function failOver(context: FaultContext): Promise<void> {
  const { deployment, lossy, pick } = context;
  const [shard, from] = [pick(deployment.shards), now()];
  await deployment.stopReplication(shard);
  await sleep(400);
  await deployment.failover(shard);
  lossy.push([from, now()]);
  await addReplica(context, shard);
}

/** Each time, the replica that is promoted is the one of two that has missed the last writes. */
async function failOverTwice(context: FaultContext): Promise<void> {
  const { deployment, lossy, pick } = context;
  const shard = pick(deployment.shards);
  for (let round = 0; round < 2; round++) {
    await addReplica(context, shard);
    const [lagging, other] = shard.replicas as [Server, Server];
    const from = now();
    await other.send('CONFIG', 'SET', 'replica-priority', 0);
    await deployment.updateSentinel(shard);
    await lagging.send('CONFIG', 'SET', 'masterauth', 'no');
    // Writes wait a second for both replicas before they go on with one, so this must be quicker.
    await lagging.send('CLIENT', 'KILL', 'TYPE', 'master');
    await sleep(100);
    await shard.primary.kill();
    await deployment.promote(shard);
    lossy.push([from, now()]);
    await other.send('CONFIG', 'SET', 'replica-priority', 100);
    await deployment.replicate(shard);
  }
  // A Sentinel's failover cannot end if the next fault kills a replica that it still has to move.
  await deployment.updateSentinel(shard);
  await sleep(COUNTED_MS);
}

/** The address moves to the promoted replica, and the connections to the demoted primary stay. */
async function switchOver({ deployment, pool, lossy }: FaultContext): Promise<void> {
  const [from, demoted] = [now(), deployment.primary];
  await deployment.switchOver();
  for (const { proxy } of pool.workers) proxy.redirect(demoted.port, deployment.primary.port);
  // Nothing is lost, but until a process has noticed, it reads what is now a replica.
  await sleep(500);
  lossy.push([from, now()]);
}

async function leaveAndJoin(context: FaultContext, awayMs: number): Promise<void> {
  const shard = context.pick(context.deployment.shards);
  for (const replica of shard.replicas.splice(0)) await replica.kill();
  await sleep(awayMs);
  await addReplica(context, shard);
}

/** One worker goes on with the old primary, which hears nothing of the new one that the others use. */
async function split(context: FaultContext): Promise<void> {
  const { deployment, lossy, pick } = context;
  const [shard, { proxy, sentinelProxy }] = [pick(deployment.shards), anyWorker(context)];
  const [from, old] = [now(), shard.primary];
  const others =
    deployment.topology === 'cluster' ? deployment.servers.filter((each) => each !== old) : [];
  sentinelProxy.silence();
  for (const { port } of others) proxy.redirect(port, CLOSED_PORT);
  await deployment.stopReplication(shard);
  if (others.length > 0) await leaveCluster(old);
  await deployment.promote(shard);
  await deployment.addReplica(shard);
  const writesOf = async (server: Server): Promise<number> =>
    (await server.send<[string, number]>('ROLE'))[1];
  const before = await Promise.all([old, shard.primary].map(writesOf));
  await sleep(FREEZE_MS);
  await until(async () => {
    const after = await Promise.all([old, shard.primary].map(writesOf));
    return after.every((offset, n) => offset > (before[n] as number));
  });
  sentinelProxy.resume();
  for (const { port } of others) proxy.redirect(port, port);
  await old.kill();
  lossy.push([from, now()]);
  await sleep(COUNTED_MS);
}

/** It keeps serving its slots, and ignores what the other nodes tell it. */
async function leaveCluster(server: Server): Promise<void> {
  // Valkey would pass each FORGET on to the others, which ends the Cluster.
  if ((await server.send('INFO', 'server')).includes('valkey_version'))
    return server.send('DEBUG', 'DROP-CLUSTER-PACKET-FILTER', -2);
  await server.send('CONFIG', 'SET', 'cluster-require-full-coverage', 'no');
  const nodes = (await server.send('CLUSTER', 'NODES')).trim().split('\n');
  const ids = nodes.filter((line) => !line.includes('myself')).map((line) => line.slice(0, 40));
  await Promise.all(ids.map((id) => server.send('CLUSTER', 'FORGET', id)));
}

export const REPLICATION_FAULTS: readonly Fault[] = [
  {
    name: 'a replica that leaves, and one that joins',
    inject: (context) => leaveAndJoin(context, 500),
  },
  {
    name: 'no replica for long',
    isOncePerRun: true,
    inject: (context) => leaveAndJoin(context, ALONE_MS),
  },
  { name: 'a failover behind one address', only: 'single', isOncePerRun: true, inject: switchOver },
  ...(['sentinel', 'cluster'] as const).flatMap((only): Fault[] => [
    { name: 'a failover', only, isOncePerRun: true, inject: failOver },
    { name: 'two failovers with two replicas', only, isOncePerRun: true, inject: failOverTwice },
    { name: 'two primaries after a split', only, isOncePerRun: true, inject: split },
  ]),
];
