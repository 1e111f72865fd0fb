import type { Server, Worker } from '@x/testkit';
import type { ProcessApi } from './process';

export type Process = Worker<ProcessApi>;

/** Runs twice: with the release as `a` and today's packages as `b`, and the other way round. */
export type Scenario = (a: Process, b: Process, server: Server) => Promise<void>;

export function range(count: number, from: number = 0): number[] {
  return Array.from({ length: count }, (_, index) => from + index);
}
