import type { Closable, DurableOptions, Id, PayloadOptions } from '@x/redis-core';

type Schema<Output, Input = Output> = PayloadOptions<Output, Input>['schema'];

export interface LimitOptions {
  /** How long a finished run is kept. Default 604 800 000 ms, seven days. */
  keepMs?: number | undefined;
  /** The most that a run's history may hold: its input, results, signals and errors. Default 16 MiB. */
  maxValueBytes?: number | undefined;
}

/** The default codec is devalue. */
export interface WorkflowsOptions
  extends DurableOptions,
    LimitOptions,
    Pick<PayloadOptions, 'codec'> {}

export interface RetryOptions {
  /** How many attempts may fail. One that a crash interrupts does not count. Default 10. */
  maxAttempts?: number | undefined;
  /** The wait before a retry. Default 1000 ms, doubling to 60 000. */
  backoffMs?: number | ((attempt: number, error: unknown) => number) | undefined;
}

/** Its retry options are the defaults of its steps. */
export interface DefineOptions<Input = unknown, Result = unknown, Given = Input>
  extends LimitOptions,
    RetryOptions {
  /** A run is only ever worked on by the version that started it. Default 1. */
  version?: number | undefined;
  /** Any Standard Schema, for the input. */
  schema?: Schema<Input, Given>;
  /** Any Standard Schema, for the result. */
  resultSchema?: Schema<Result, unknown>;
}

export interface StepContext {
  /** The same in every attempt at this step of this run. Pass it on to a service that takes one. */
  readonly idempotencyKey: string;
  /** Aborts at `timeoutMs`, when this process loses the run, and on a cancel if the step has no undo. */
  readonly signal: AbortSignal;
  /** From 1. */
  readonly attempt: number;
}

export interface StepOptions<Value = unknown> extends RetryOptions {
  /** Takes back what the step did, if the run fails or is cancelled after the step has succeeded. */
  undo?: ((result: Value, context: StepContext) => unknown) | undefined;
  /** Return false for an error that another attempt would not cure. It is not asked about an undo. */
  retry?: ((error: unknown) => boolean) | undefined;
  /** An attempt that takes longer has failed. Default: no limit. */
  timeoutMs?: number | undefined;
  /** Any Standard Schema, for the step's result. */
  schema?: Schema<Value, unknown>;
}

export interface WaitOptions<Value = unknown> {
  /** Default: no limit. */
  timeoutMs?: number | undefined;
  /** The name that `send` uses, for a run that waits for it several times. Default: the wait's name. */
  signalName?: Id | undefined;
  /** Any Standard Schema. The wait rejects if its signal does not fit. */
  schema?: Schema<Value, unknown>;
}

/** What a workflow's function may await. Each call needs a name of its own within the run. */
export interface Run {
  readonly id: string;
  /** Does `work` and records its result. On a replay it gives the record. */
  step<Value>(
    name: Id,
    work: (context: StepContext) => Value,
    options?: StepOptions<Awaited<Value>>,
  ): Promise<Awaited<Value>>;
  sleep(name: Id, ms: number): Promise<void>;
  /** Gives the payload of a signal, or `undefined` after the timeout. */
  waitFor<Value = unknown>(name: Id, options?: WaitOptions<Value>): Promise<Value | undefined>;
}

export type RunState =
  'running' | 'waiting' | 'undoing' | 'done' | 'failed' | 'cancelled' | 'stuck';

/** What is kept of something thrown, with passwords and tokens masked. */
export interface RecordedError {
  readonly name: string;
  readonly message: string;
  readonly code?: string | number;
  readonly status?: string | number;
  readonly stack?: string;
  /** The messages of its causes. */
  readonly cause?: string;
}

export interface StepStatus {
  /** An undo has the name of its step. */
  readonly name: string;
  readonly kind: 'step' | 'sleep' | 'wait' | 'undo';
  /** `waiting` includes a backoff. `abandoned`: the run went on to its end without it. */
  readonly state: 'running' | 'waiting' | 'done' | 'failed' | 'abandoned';
  readonly startedAt: number;
  readonly endedAt: number | undefined;
  /** When its sleep, timeout or backoff ends. */
  readonly dueAt: number | undefined;
  readonly attempts: number;
  /** A step's result, or the payload that a wait got. */
  readonly result: unknown;
  /** True for a wait that got no signal in time. */
  readonly timedOut: boolean;
  /** Of the last attempt that failed, even if a later one succeeded. */
  readonly error: RecordedError | undefined;
}

export interface RunSummary {
  readonly id: string;
  readonly state: RunState;
  readonly version: number;
  readonly startedAt: number;
  readonly updatedAt: number;
  readonly endedAt: number | undefined;
  /** Why it has failed, or is stuck. */
  readonly error: RecordedError | undefined;
}

/** Its values have passed no schema. One that the codec cannot read is given as its stored text. */
export interface RunStatus extends RunSummary {
  readonly input: unknown;
  readonly result: unknown;
  /** In the order in which they began, with the undos last. */
  readonly steps: readonly StepStatus[];
  /** True if it cannot go on, because no process works its version. */
  readonly isWaitingForWorker: boolean;
}

export interface ListOptions {
  /** Default: every state, one after another. */
  state?: RunState | undefined;
  /** Goes on after the run that had this `cursor`. */
  after?: string | undefined;
}

export interface ListedRun extends RunSummary {
  readonly cursor: string;
}

export interface VersionStats {
  readonly version: number;
  /** Its runs that have not finished. */
  readonly runs: number;
  /** Those of them that could go on now, and that no worker has taken. */
  readonly due: number;
  /** How long the first of those has been due, or 0. */
  readonly overdueMs: number;
  /** One that has died counts until its lease is over. */
  readonly workers: number;
}

export interface WorkflowStats {
  readonly counts: Readonly<Record<RunState, number>>;
  /** The runs that are retrying a step or an undo, and the one that has done so for the longest. */
  readonly retrying: { readonly runs: number; readonly longestId: string | undefined };
  /** The versions that have unfinished runs or workers, lowest first. */
  readonly versions: readonly VersionStats[];
}

export interface SendOptions {
  /** A repeat with the same one, for the same run and signal, changes nothing. */
  requestId?: Id | undefined;
}

export interface ResultOptions {
  /** Default: no limit. The run goes on after it. */
  timeoutMs?: number | undefined;
  signal?: AbortSignal | undefined;
}

export interface WorkOptions {
  /** How many runs this worker executes at once. Those that sleep or wait do not count. Default 32. */
  concurrency?: number | undefined;
  /** How long the runs of a dead process stand still. Default 30 000 ms. */
  leaseMs?: number | undefined;
}

/** The runs of one workflow, of every version. */
export interface WorkflowHandle<Result = unknown> {
  readonly name: string;
  /** Gives a run a signal, which is kept until the run waits for it. */
  send(id: Id, name: Id, payload?: unknown, options?: SendOptions): Promise<{ duplicate: boolean }>;
  /** Waits for a run's end. Rejects with WORKFLOW_FAILED if it has failed, was cancelled or is stuck. */
  result(id: Id, options?: ResultOptions): Promise<Result>;
  status(id: Id): Promise<RunStatus | undefined>;
  /** True if the run ends as `cancelled`, after its undos. False if it is done, has failed or is unknown. */
  cancel(id: Id): Promise<boolean>;
  /** Lets a stuck run go on. False if it is not stuck. */
  retry(id: Id): Promise<boolean>;
  /** Makes the sleep, timeout or backoffs of the step `name` take no time, now or once it is reached. */
  skipDelay(id: Id, name: Id): Promise<void>;
  /** Removes a run in any state, and runs no undo. False if there is none. */
  delete(id: Id): Promise<boolean>;
  /** Within a state, the newest come first. */
  list(options?: ListOptions): AsyncIterable<ListedRun>;
  stats(): Promise<WorkflowStats>;
}

export interface Workflow<Input = unknown, Result = unknown> extends WorkflowHandle<Result> {
  readonly version: number;
  /** Starts a run, unless one with this id exists. */
  start(
    id: Id,
    ...input: undefined extends Input ? [input?: Input] : [input: Input]
  ): Promise<{ duplicate: boolean }>;
  /** Executes runs of this version in this process, until it is closed. */
  work(options?: WorkOptions): Promise<Closable>;
}

export interface Workflows extends Closable {
  define<Input = unknown, Result = unknown, Given = Input>(
    name: Id,
    body: (input: Input, run: Run) => Promise<Result>,
    options?: DefineOptions<Input, Result, Given>,
  ): Workflow<Given, Result>;
  /** For a process that lacks the definition, such as a webhook's or an operator's. */
  workflow<Result = unknown>(name: Id): WorkflowHandle<Result>;
  /** Every workflow that has been started or worked under this prefix, sorted. */
  names(): Promise<string[]>;
}
