import cluster, { type Worker } from 'node:cluster';
import { once } from 'node:events';
import { bundle } from '@x/testkit';
import type { Settings, Way } from '../shop/connect';

export interface Workers {
  readonly url: string;
  /** SIGKILL. */
  killOne(): Promise<void>;
  /** SIGKILL to the one with this process id. */
  kill(pid: number): Promise<void>;
  stop(): Promise<unknown>;
}

async function kill(worker: Worker | undefined): Promise<void> {
  if (worker?.process.kill('SIGKILL')) await once(worker, 'exit');
}

/** Starts the shop in four processes, which end with this one. */
export async function startWorkers(settings: Settings, way: Way): Promise<Workers> {
  cluster.setupPrimary({
    exec: await bundle(new URL('../shop/worker.ts', import.meta.url)),
    execArgv: [],
  });
  const env = { SHOP_SETTINGS: JSON.stringify({ ...settings, way }) };
  const workers = Array.from({ length: 4 }, () => cluster.fork(env));
  const ports = workers.map(
    (worker) =>
      new Promise<number>((resolve, reject) => {
        worker.on('listening', ({ port }) => resolve(port));
        worker.on('error', reject).on('exit', () => reject(new Error('A worker could not start.')));
      }),
  );
  const [port] = await Promise.all(ports);
  return {
    url: `http://127.0.0.1:${port}`,
    killOne: () => kill(workers.pop()),
    kill: (pid) => kill(workers.find(({ process }) => process.pid === pid)),
    stop: () => Promise.all(workers.splice(0).map(kill)),
  };
}
