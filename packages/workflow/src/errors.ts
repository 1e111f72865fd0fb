import {
  describeCauses,
  type ErrorFactory,
  type ErrorGuard,
  errorFactory,
  errorGuard,
  messageOf,
  type SharedErrorDetails,
  withoutSecrets,
} from '@x/redis-core';
import type { RecordedError } from './types';

interface OfRun {
  workflow: string;
  id: string;
}

/** The properties that an error has, for each code. */
export interface ErrorDetails extends SharedErrorDetails {
  /** The run has no result. `cause` says why it has failed or is stuck. */
  WORKFLOW_FAILED: OfRun & { state: 'failed' | 'cancelled' | 'stuck' };
  RUN_NOT_FOUND: OfRun;
  /** The run has finished or is being undone, so it will wait for nothing more. */
  RUN_ENDED: OfRun;
  /** `result` has stopped waiting. The run goes on. */
  RESULT_TIMEOUT: OfRun;
  /** For `onError`: an attempt at a step or its undo threw `cause`. */
  STEP_FAILED: OfRun & { step: string; attempt: number };
  /** An attempt took longer than its `timeoutMs`. */
  STEP_TIMEOUT: OfRun & { step: string };
  /** Another process may have taken the run over. */
  RUN_LOST: OfRun;
  /** Why a run is stuck: the code does not do what the history says it did. */
  HISTORY_MISMATCH: OfRun;
  /** Why a run is stuck: its process has died in one step again and again. */
  STEP_INTERRUPTED: OfRun & { step: string };
}

declare global {
  interface XRedisErrorDetails {
    workflow: ErrorDetails;
  }
}

/** Tells whether a value is an x-redis error, and narrows it to the details of `code`. */
export const isXRedisError: ErrorGuard<ErrorDetails> = errorGuard();

export const workflowError: ErrorFactory<ErrorDetails> = errorFactory();

const MAX_LENGTH = 2048;

/** Only these fields are read, since an HTTP client's error also has the request with its credentials. */
export function recordOf(thrown: unknown): RecordedError {
  const read = (name: string): string | number | undefined => {
    try {
      const field = (thrown as Record<string, unknown>)[name];
      if (typeof field === 'string') return withoutSecrets(field).slice(0, MAX_LENGTH);
      return Number.isFinite(field) ? (field as number) : undefined;
    } catch {
      return undefined;
    }
  };
  const plain = Object(thrown) === thrown ? 'an object with no message' : messageOf(thrown);
  return {
    name: String(read('name') ?? 'Error'),
    message: String(read('message') ?? withoutSecrets(plain).slice(0, MAX_LENGTH)),
    code: read('code'),
    status: read('status') ?? read('statusCode'),
    stack: read('stack')?.toString(),
    cause: describeCauses(thrown)?.slice(0, MAX_LENGTH),
  };
}

export function errorOf(record: RecordedError): Error {
  const fields = Object.entries(record).filter(([, value]) => value !== undefined);
  return Object.assign(new Error(record.message), Object.fromEntries(fields));
}

export function titleOf({ workflow, id }: OfRun): string {
  return `Run "${id}" of "${workflow}"`;
}

export function runNotFound(run: OfRun): Error {
  const message = `${titleOf(run)} was never started, or has been removed.`;
  return workflowError('RUN_NOT_FOUND', message, run);
}

const ENDINGS = { failed: 'has failed', cancelled: 'was cancelled', stuck: 'is stuck until retry' };

export function runFailed(run: OfRun, state: keyof typeof ENDINGS, why?: RecordedError): Error {
  const message = `${titleOf(run)} ${ENDINGS[state]}${why ? `: ${why.message}` : '.'}`;
  return workflowError('WORKFLOW_FAILED', message, { ...run, state, cause: why && errorOf(why) });
}
