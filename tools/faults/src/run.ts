import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  Deployment,
  Postgres,
  Scene,
  Server,
  ServerClock,
  seededRandom,
  type Topology,
  until,
} from '@x/testkit';
import type { Fault, FaultContext } from './fault';
import { FAULTS } from './faults';
import { generalViolations } from './general';
import { History } from './history';
import { shutDown } from './shutdown';
import { WorkerPool } from './worker-pool';
import { type PackageName, WORKLOADS } from './workloads';

export interface Plan {
  readonly topology: Topology;
  readonly packages: readonly PackageName[];
  readonly seed: number;
  /** Every fault comes once, and then more at random until this time is up. */
  readonly seconds: number;
  /** Default: all that the topology has. */
  readonly faults?: (fault: Fault) => boolean;
  readonly isNaive?: boolean;
  /** With false, the packages get `durability: false` in place of their default. */
  readonly isDurable?: boolean;
}

export interface Row {
  readonly name: PackageName | 'all';
  readonly calls: number;
  readonly succeeded: number;
  readonly violations: string[];
}

export interface Result {
  readonly faults: string[];
  readonly rows: Row[];
  /** Where the history was kept, if it has a violation. */
  readonly folder: string | undefined;
}

const WORKERS = 3;
const VOTERS = 3;
const AOF = { config: ['appendonly yes', 'appendfsync always'] };
const GAP_MS = 250;
/** Fewer successes of an operation than this, and its checker has seen too little. */
const MIN_SUCCESSES = 10;
/** A short run on a busy machine may go on for this long, to reach that number. */
const EXTRA_MS = 15_000;

function scarceOperations(history: History, name: PackageName): string[] {
  return WORKLOADS[name].operations.filter((op) => history.ok(op).length < MIN_SUCCESSES);
}

async function waitForSuccesses(folder: string, packages: readonly PackageName[]): Promise<void> {
  const hasEnough = (): boolean => {
    const history = new History(folder, []);
    return packages.every((name) => scarceOperations(history, name).length === 0);
  };
  // What is still scarce is reported with its workload.
  await until(hasEnough, EXTRA_MS).catch(() => undefined);
}

async function injectFaults(
  context: FaultContext,
  { topology, seconds, faults: isWanted = () => true }: Plan,
): Promise<string[]> {
  const faults = FAULTS.filter((fault) => (fault.only ?? topology) === topology && isWanted(fault));
  const [unused, injected]: [Fault[], string[]] = [[...faults], []];
  const repeatable = faults.filter(({ isOncePerRun }) => !isOncePerRun);
  for (
    const endsAt = performance.now() + seconds * 1000;
    unused.length > 0 || (repeatable.length > 0 && performance.now() < endsAt);
  ) {
    const fault = context.pick(unused.length > 0 ? unused : repeatable);
    if (unused.includes(fault)) unused.splice(unused.indexOf(fault), 1);
    await sleep(GAP_MS);
    await fault.inject(context);
    injected.push(fault.name);
    for (const { proxy } of context.pool.workers) proxy.commands.length = 0;
  }
  return injected;
}

export function rowsOf(
  history: History,
  packages: readonly PackageName[],
  general: string[],
): Row[] {
  const rowOf = (name: Row['name'], violations: string[]): Row => {
    const calls = history.calls.filter(({ op }) => name === 'all' || op.startsWith(`${name}.`));
    return {
      name,
      calls: calls.length,
      succeeded: calls.filter(({ outcome }) => outcome === 'ok').length,
      violations,
    };
  };
  const recorded = history.ok('all.final-state').map(({ input }) => input);
  const rows = packages.map((name) => {
    // Its checker would take everything that was written for lost.
    if (!recorded.includes(name))
      return rowOf(name, [`a missing final state: ${name} was not checked`]);
    const scarce = scarceOperations(history, name).map((op) => `too little succeeded: ${op}`);
    return rowOf(name, [...WORKLOADS[name].check(history), ...scarce]);
  });
  return [...rows, rowOf('all', [...general, ...generalViolations(history)])];
}

/** Runs the packages' workloads side by side on servers of its own, under faults, and checks them. */
export async function run(plan: Plan): Promise<Result> {
  const { topology, packages, seed, isNaive = false, isDurable = true } = plan;
  const settings = topology === 'single' ? AOF : {};
  const clock = new ServerClock();
  const deployment = await Deployment.start(topology, { ...settings, env: clock.env, replicas: 1 });
  const scene = new Scene(deployment.address);
  const folder = mkdtempSync(join(tmpdir(), 'x-redis-faults-'));
  try {
    const below = seededRandom(`${seed}:${topology}`);
    const voters = await Promise.all(Array.from({ length: VOTERS }, () => Server.start(AOF)));
    for (const voter of voters) scene.defer(() => voter.stop());
    const voterPorts = voters.map(({ port }) => port);
    const needsPostgres = packages.some((name) => WORKLOADS[name].needsPostgres);
    const postgres = needsPostgres ? await Postgres.start() : undefined;
    scene.defer(() => postgres?.stop());
    const pool = new WorkerPool(scene, deployment, {
      folder,
      seed,
      packages,
      isNaive,
      isDurable,
      voterPorts,
      databaseUrl: postgres?.url,
      clockFile: clock.file,
    });
    const context: FaultContext = {
      deployment,
      pool,
      clock,
      voters,
      postgres,
      lossy: [],
      repeated: [],
      moving: [],
      refusedKeys: new Set(),
      pick: (items) => items[below(items.length)] as never,
    };
    await Promise.all(Array.from({ length: WORKERS }, () => pool.spawn()));
    const faults = await injectFaults(context, plan);
    if (!isNaive) await waitForSuccesses(folder, packages);
    const general = await shutDown(
      context,
      packages.map((name) => WORKLOADS[name]),
      isNaive ? 2000 : 30_000,
    );
    const history = new History(folder, context.lossy, context.repeated, context.moving);
    const rows = rowsOf(history, packages, general);
    const isWorthKeeping = !isNaive && rows.some(({ violations }) => violations.length > 0);
    if (!isWorthKeeping) rmSync(folder, { recursive: true });
    return { faults, rows, folder: isWorthKeeping ? folder : undefined };
  } finally {
    await scene.close();
    await deployment.stop();
    clock.close();
  }
}
