import { setTimeout as sleep } from 'node:timers/promises';
import { Scene, until } from '@x/testkit';
import type { FaultContext } from './fault';
import { FLOOD_KEYS } from './flood';
import type { ProxiedWorker } from './worker-pool';
import type { Workload } from './workload';

const STEP_TIMEOUT_MS = 60_000;

function within(ms: number, work: Promise<unknown>): Promise<boolean> {
  return Promise.race([work.then(() => true), sleep(ms, false, { ref: false })]);
}

/** Ends the workers step by step, and gives what failed to recover, to end or to clean up. */
export async function shutDown(
  { pool, deployment, refusedKeys }: FaultContext,
  workloads: readonly Workload[],
  leakMs: number,
): Promise<string[]> {
  const operations = workloads.flatMap((workload) => workload.operations);
  const stuck = await pool.all(({ worker }) => worker.call('stuck', operations));
  const violations = stuck.flat().map((op) => `no recovery: ${op} still fails`);
  const primaries = {
    ...deployment.address,
    ports: deployment.shards.map(({ primary }) => primary.port),
  };

  async function finish(step: string, work: Promise<unknown>): Promise<void> {
    const ended = work.catch((error) => violations.push(`${step} failed: ${error}`));
    if (!(await within(STEP_TIMEOUT_MS, ended)))
      violations.push(`a hang past the deadline: ${step}`);
  }
  await finish(
    'stop',
    pool.all(({ worker }) => worker.call('stop')),
  );
  const [first] = pool.workers as [ProxiedWorker];
  await finish('recordFinalState', first.worker.call('recordFinalState', primaries));
  await finish(
    'close',
    pool.all(({ worker }) => worker.call('close')),
  );

  async function end({ worker, proxy }: ProxiedWorker): Promise<void> {
    // The worker's own client has one connection to each primary, unless it says otherwise.
    const isClean = async (): Promise<boolean> =>
      proxy.connectionCount <= ((await worker.call('connectedNodes')) ?? deployment.shards.length);
    await until(isClean, leakMs).catch(() =>
      violations.push(`a leaked connection: ${proxy.connectionCount} are open after close`),
    );
    await worker.call('disconnect');
    if (!(await within(leakMs, worker.finish())))
      violations.push('a leaked timer or socket: a worker does not exit');
    else if ((await worker.exited) !== 0) violations.push('a worker crashed after close');
  }
  await pool.all(end);

  const scene = new Scene(primaries);
  const keys = (await scene.sendToPrimaries<string[]>(['KEYS', '*'])).flat();
  const helpers = keys.filter(
    (key) =>
      !key.startsWith(FLOOD_KEYS) &&
      !workloads.some(({ permanentKeys }) => permanentKeys.test(key)),
  );
  const ttls = await Promise.all(helpers.map((key) => scene.send<number>(['PTTL', key])));
  await scene.close();
  violations.push(...helpers.filter((_, n) => ttls[n] === -1).map((key) => `a leaked key: ${key}`));
  const written = keys.filter((key) => refusedKeys.has(key));
  return [...violations, ...written.map((key) => `a refused write that was made: ${key}`)];
}
