import {
  checkDuration,
  checkFunction,
  checkKnownOptions,
  checkName,
  checkSynchronousFunction,
  type OptionNames,
} from '@x/redis-core';
import { type Definition, type Retries, retriesOf } from '../definition';
import type { Run, StepContext, StepOptions, WaitOptions } from '../types';
import type { Values } from '../values';

/** A step or an undo. */
export interface Work extends Retries, Pick<StepOptions, 'undo' | 'retry'> {
  readonly kind: 'step' | 'undo';
  readonly name: string;
  readonly values: Values;
  readonly timeoutMs: number;
  readonly work: (context: StepContext) => unknown;
}

/** A sleep, or a wait for a signal. */
export interface Pause {
  readonly kind: 'sleep' | 'wait';
  readonly name: string;
  readonly values: Values;
  readonly ms: number;
  readonly signalName?: string;
}

/** What the function has asked for. */
export type Task = Work | Pause;

const STEP_OPTIONS: OptionNames<StepOptions> = {
  undo: true,
  maxAttempts: true,
  backoffMs: true,
  retry: true,
  timeoutMs: true,
  schema: true,
};
const WAIT_OPTIONS: OptionNames<WaitOptions> = { timeoutMs: true, signalName: true, schema: true };

export function isWork(task: Task): task is Work {
  return task.kind === 'step' || task.kind === 'undo';
}

/** The function's `run`. A wrong call throws at once, so that it fails the run even if not awaited. */
export function createRun(
  id: string,
  { values, retries }: Definition,
  ask: (task: Task) => Promise<unknown>,
): Run {
  const run = {
    id,
    step(name: unknown, work: Work['work'], options: StepOptions = {}) {
      checkKnownOptions('run.step', options, STEP_OPTIONS);
      const { undo, retry, timeoutMs = Infinity } = options;
      return ask({
        kind: 'step',
        name: checkName('name', name),
        work: checkFunction('work', work),
        values: values.with(options.schema),
        undo: undo === undefined ? undo : checkFunction('undo', undo),
        retry: retry === undefined ? retry : checkSynchronousFunction('retry', retry),
        timeoutMs: checkDuration('timeoutMs', timeoutMs, { min: 1, max: Infinity }),
        ...retriesOf(options, retries),
      });
    },
    sleep: (name: unknown, ms: unknown) =>
      ask({ kind: 'sleep', name: checkName('name', name), values, ms: checkDuration('ms', ms) }),
    waitFor(name: unknown, options: WaitOptions = {}) {
      checkKnownOptions('run.waitFor', options, WAIT_OPTIONS);
      return ask({
        kind: 'wait',
        name: checkName('name', name),
        values: values.with(options.schema),
        ms: checkDuration('timeoutMs', options.timeoutMs ?? Infinity, { max: Infinity }),
        signalName: checkName('signalName', options.signalName ?? name),
      });
    },
  };
  return run as Run;
}
