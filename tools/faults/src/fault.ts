import type { Deployment, Postgres, Server, ServerClock, Topology } from '@x/testkit';
import type { ProxiedWorker, WorkerPool } from './worker-pool';

/** What a fault can act on, and where it notes what the checkers must allow for. */
export interface FaultContext {
  readonly deployment: Deployment;
  readonly pool: WorkerPool;
  /** That of the data servers. */
  readonly clock: ServerClock;
  /** The independent servers of the quorum lock. */
  readonly voters: readonly Server[];
  /** Absent if no workload of the run needs it. */
  readonly postgres: Postgres | undefined;
  /** Keys whose writes were refused as UNAVAILABLE. */
  readonly refusedKeys: Set<string>;
  /** The times in which Redis may have lost writes that wait for no replica. */
  readonly lossy: [from: number, to: number][];
  /** The times in which the servers' clock showed a time that it had shown before. */
  readonly repeated: [from: number, to: number][];
  /** The times in which a Cluster slot was being moved. */
  readonly moving: [from: number, to: number][];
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

/** Longer than every lease. */
export const FREEZE_MS = 1200;

export const anyWorker = ({ pool, pick }: FaultContext): ProxiedWorker => pick(pool.workers);
