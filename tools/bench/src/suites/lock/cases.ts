import { setTimeout as sleep } from 'node:timers/promises';
import { Server, type Worker } from '@x/testkit';
import type { Bench, Figures } from '../../bench';
import { percentile } from '../../measure';
import type { Setup } from './contenders';
import type { LockWorker } from './worker';

/** Contenders by their label, ours first. */
export type Field = Record<string, Omit<Setup, 'url' | 'others'>>;

type Team = [Worker<LockWorker>, ...Worker<LockWorker>[]];

const SALE_MS = 2000;
/** A round gives each process too few sales for V8 to compile them, as it has in a service. */
const WARM_UP_CALLS = 1500;
const SALES_EACH = 250;
const HOLD_LEASE_MS = 6000;

function startTeam(bench: Bench, processes: number, setup: Setup): Promise<Team> {
  const start = async (): Promise<Worker<LockWorker>> => {
    const entry = new URL('./worker.ts', import.meta.url);
    const worker = await bench.worker<LockWorker>(entry, ['--expose-gc']);
    await worker.call('open', setup);
    return worker;
  };
  return Promise.all(Array.from({ length: processes }, start)) as Promise<Team>;
}

/** Each contender has processes of its own, so that none is slowed by what another has turned on. */
async function compare(
  bench: Bench,
  field: Field,
  { processes, servers }: { processes: number; servers: number },
  measure: (team: Team, name: string, setup: Field[string]) => Promise<Figures>,
): Promise<void> {
  const others: string[] = [];
  while (others.length < servers - 1) {
    const server = await Server.start();
    bench.defer(() => server.stop());
    others.push(server.url);
  }
  const contenders = new Map<string, () => Promise<Figures>>();
  for (const [label, setup] of bench.chosen(Object.entries(field))) {
    const team = await startTeam(bench, processes, { ...setup, url: bench.server.url, others });
    const name = `lock${contenders.size}`;
    contenders.set(label, () => measure(team, name, setup));
  }
  bench.print(await bench.interleave(contenders));
}

export interface Crowd {
  readonly processes: number;
  readonly tasks: number;
  readonly servers?: number;
}

export function contended(bench: Bench, field: Field, crowd: Crowd): Promise<void> {
  const { processes, servers = 1 } = crowd;
  const warm = new Set<string>();
  return compare(bench, field, { processes, servers }, async (team, name, { library }) => {
    const [sellers, tasks] = library === 'unlocked' ? [team.slice(0, 1), 1] : [team, crowd.tasks];
    if (!warm.has(name))
      await Promise.all(team.map((each) => each.call('warmUp', name, WARM_UP_CALLS)));
    warm.add(name);
    const runs = await Promise.all(sellers.map((each) => each.call('sell', name, tasks, SALE_MS)));
    const waits = runs.flatMap((run) => run.waits);
    return {
      'sales/s': (runs.reduce((sum, { sales }) => sum + sales, 0) * 1000) / SALE_MS,
      'p99 wait, ms': percentile(waits, 0.99),
      'longest wait, ms': percentile(waits, 1),
    };
  });
}

/** Eight new processes make an equal share of the sales each, and pause for `restMs` after a sale. */
export async function buyersThatExit(bench: Bench, field: Field, restMs: number): Promise<void> {
  let rounds = 0;
  const measure = async (setup: Field[string]): Promise<Figures> => {
    const [team, name] = [
      await startTeam(bench, 8, { ...setup, url: bench.server.url }),
      `lock${rounds++}`,
    ];
    await Promise.all(team.map((each) => each.call('warmUp', name, SALES_EACH)));
    const startedAt = performance.now();
    const runs = await Promise.all(
      team.map((each) => each.call('sellAndExit', name, SALES_EACH, restMs)),
    );
    const [ms, waits] = [performance.now() - startedAt, runs.flat()];
    if (Number(await bench.server.send('GET', `${name}:sold`)) !== waits.length)
      throw new Error('Two buyers held the lock at once');
    return {
      'sales/s': (waits.length * 1000) / ms,
      'p99 wait, ms': percentile(waits, 0.99),
      'longest wait, ms': percentile(waits, 1),
    };
  };
  const contenders = Object.entries(field).map(
    ([label, setup]) => [label, () => measure(setup)] as const,
  );
  bench.print(await bench.interleave(new Map(contenders)));
}

export function uncontended(bench: Bench, field: Field, servers: number = 1): Promise<void> {
  return compare(bench, field, { processes: 1, servers }, async ([worker], name) => ({
    'locks/s': await worker.call('cycle', name, 64, 1000),
  }));
}

export function held(bench: Bench, field: Field): Promise<void> {
  const leased = Object.entries(field).map(([label, setup]) => [
    label,
    { ...setup, leaseMs: HOLD_LEASE_MS },
  ]);
  return compare(
    bench,
    Object.fromEntries(leased),
    { processes: 1, servers: 1 },
    async ([worker], name) => {
      const heap = await worker.call('hold', name, 10_000);
      await bench.server.send('CONFIG', 'RESETSTAT');
      await sleep(HOLD_LEASE_MS);
      const calls = await bench.callsOf('eval', 'evalsha');
      await worker.call('release');
      return {
        'renewal calls a lease': calls,
        'heap a lock, B': heap,
      };
    },
  );
}
