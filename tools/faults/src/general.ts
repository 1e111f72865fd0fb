import { setTimeout as sleep } from 'node:timers/promises';
import { Scene, until } from '@x/testkit';
import type { Hand } from './crew';
import type { Stage } from './faults';
import { FLOOD_KEYS } from './flood';
import type { History } from './history';
import type { Workload } from './workload';

/** Five times the workers' commandTimeoutMs. No call here waits for more than a few commands. */
const HANG_MS = 3000;
const PATIENCE_MS = 60_000;
const NEVER_FROM_A_FAULT = ['CORRUPT_DATA', 'FORMAT_MISMATCH', 'INVALID_ARGUMENT', 'CLOSED'];

/** What no package may do. */
export function* generalViolations(history: History): Iterable<string> {
  for (const { op, awakeMs, outcome, input } of history.calls) {
    if (op === 'all.unhandled') yield `an unhandled rejection: ${input}`;
    if (awakeMs > HANG_MS) yield `a hang past the deadline: ${op} took ${awakeMs} ms`;
    if (!/^(ok|killed|[A-Z_]+)$/.test(outcome) || NEVER_FROM_A_FAULT.includes(outcome))
      yield `an unexpected error: ${op}: ${outcome}`;
  }
}

function within(ms: number, work: Promise<unknown>): Promise<boolean> {
  return Promise.race([work.then(() => true), sleep(ms, false, { ref: false })]);
}

/** Ends the workers step by step, and gives what failed to recover, to end or to clean up. */
export async function windDown(
  { crew, deployment, refusedKeys }: Stage,
  workloads: readonly Workload[],
  leakMs: number,
): Promise<string[]> {
  const operations = workloads.flatMap((workload) => workload.operations);
  const stuck = await crew.all(({ worker }) => worker.call('stuck', operations));
  const violations = stuck.flat().map((op) => `no recovery: ${op} still fails`);
  for (const step of ['stop', 'survey', 'close'] as const) {
    const hands = step === 'survey' ? crew.hands.slice(0, 1) : crew.hands;
    const work = Promise.all(hands.map(({ worker }) => worker.call(step)));
    const hasEnded = await within(
      PATIENCE_MS,
      work.catch((error) => violations.push(`${step} failed: ${error}`)),
    );
    if (!hasEnded) violations.push(`a hang past the deadline: ${step}`);
  }

  async function end({ worker, proxy }: Hand): Promise<void> {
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
  await crew.all(end);

  const scene = new Scene({
    ...deployment.address,
    ports: deployment.shards.map(({ primary }) => primary.port),
  });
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
