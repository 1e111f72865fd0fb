import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { DBOS } from '@dbos-inc/dbos-sdk';
import { createWorkflows, type Workflow } from '@x/redis-workflow';
import { until } from '@x/testkit';
import type { Bench, Figures, Suite } from '../../bench';
import { heapUsed, opsPerSecond } from '../../measure';
import { openDatabase } from '../postgres/fixtures';

const ORDER = { sku: 'teapot', buyer: 'buyer-17', cents: 1950 };
const work = async (): Promise<{ ok: boolean }> => ({ ok: true });

type RunOnce = (steps: number) => Promise<unknown>;

async function syncEachWrite({ server }: Bench): Promise<void> {
  await server.send('CONFIG', 'SET', 'appendfsync', 'always');
  await server.send('CONFIG', 'SET', 'appendonly', 'yes');
  await until(async () => /aof_rewrite_in_progress:0/.test(await server.send('INFO')));
}

async function defineSteps(bench: Bench, name: string): Promise<Workflow<number>> {
  return bench
    .use(createWorkflows(await bench.connect()))
    .define(name, async (steps: number, run) => {
      for (let n = 0; n < steps; n++) await run.step(n, work);
      return ORDER;
    });
}

/** When it is `apart`, the starter has no worker of its own, so each run goes through Redis to reach one. */
async function ours(bench: Bench, worker: 'own' | 'apart'): Promise<RunOnce> {
  const starter = await defineSteps(bench, worker);
  await (worker === 'apart' ? await defineSteps(bench, worker) : starter).work();
  return async (steps) => {
    const id = randomUUID();
    await starter.start(id, steps);
    return starter.result(id);
  };
}

/** Called directly, which is its fastest way: the run stays in the caller's process. */
async function dbos(bench: Bench): Promise<RunOnce> {
  const { url } = await openDatabase(bench);
  const body = async (steps: number): Promise<unknown> => {
    for (let n = 0; n < steps; n++) await DBOS.runStep(work, { name: `${n}` });
    return ORDER;
  };
  const run = DBOS.registerWorkflow(body, { name: 'steps' });
  DBOS.setConfig({
    name: 'bench',
    systemDatabaseUrl: url,
    systemDatabasePoolSize: 32,
    logLevel: 'error',
  });
  await DBOS.launch();
  bench.defer(() => DBOS.shutdown({ deregister: true }));
  return run;
}

function beside(inFlight: number): (bench: Bench) => Promise<void> {
  return async (bench) => {
    await syncEachWrite(bench);
    const rateOf = (run: RunOnce) => async (): Promise<Figures> => ({
      'runs/s': await opsPerSecond(inFlight, 1000, () => run(3)),
    });
    const contenders = new Map([
      ['x-redis', rateOf(await ours(bench, 'own'))],
      ['ours, started by a client with no worker', rateOf(await ours(bench, 'apart'))],
      ['DBOS', rateOf(await dbos(bench))],
    ]);
    bench.print(await bench.interleave(contenders));
  };
}

export const suite: Suite = {
  'three short steps with fsync, 32 in flight': beside(32),
  'three short steps with fsync, one in flight': beside(1),

  /** It runs once whatever `--rounds` says, and with no fsync, because a million runs take long. */
  async 'a million sleeping runs'(bench) {
    const [AT_ONCE, IDLE_MS] = [100, 5000];
    const { server } = bench;
    const infoOf = async (field: string): Promise<number> =>
      Number(new RegExp(`${field}:(\\d+)`).exec(await server.send('INFO'))?.[1]);
    const workflow = bench
      .use(createWorkflows(await bench.connect()))
      .define('sleeper', (_: typeof ORDER, run) => run.sleep('cool-off', 86_400_000));
    await workflow.work({ concurrency: 10 * AT_ONCE });
    const empty = await infoOf('used_memory');
    let started = 0;

    async function measure(total: number): Promise<Figures> {
      while (started < total) {
        const length = Math.min(AT_ONCE, total - started);
        await Promise.all(
          Array.from({ length }, () => workflow.start(`order-${++started}`, ORDER)),
        );
      }
      await until(async () => (await workflow.stats()).counts.waiting === total, 600_000);
      const commands = await infoOf('total_commands_processed');
      await sleep(IDLE_MS);
      return {
        'idle commands/s':
          (((await infoOf('total_commands_processed')) - commands) * 1000) / IDLE_MS,
        'bytes a run in Redis': ((await infoOf('used_memory')) - empty) / total,
        'live heap, MB': heapUsed() / 1e6,
      };
    }
    const rows = new Map([
      ['ten', await measure(10)],
      ['a million', await measure(1_000_000)],
    ]);
    bench.print(rows, { hasRatios: false });
  },

  async 'a long run with fsync'(bench) {
    await syncEachWrite(bench);
    const run = await ours(bench, 'own');
    const timeOf = (steps: number) => async (): Promise<Figures> => ({
      'µs a step': 1e6 / steps / (await opsPerSecond(1, 1000, () => run(steps))),
    });
    const contenders = new Map([
      ['1,000 steps', timeOf(1000)],
      ['100 steps', timeOf(100)],
    ]);
    bench.print(await bench.interleave(contenders));
  },
};
