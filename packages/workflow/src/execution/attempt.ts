import { createHash } from 'node:crypto';
import {
  checkDuration,
  checkSynchronous,
  LazyAbortController,
  messageOf,
  sharedError,
  startTimer,
  type TraceContext,
} from '@x/redis-core';
import { DEFAULT_RETRIES } from '../definition';
import { recordOf, titleOf, workflowError } from '../errors';
import type { Entry, StepRecord } from '../history';
import type { Store, Taken } from '../store';
import type { StepContext } from '../types';
import type { Work } from './tasks';

/** One call of a step's or an undo's function. */
export class Attempt {
  readonly controller: LazyAbortController = new LazyAbortController();
  readonly #run: { workflow: string; id: string };

  constructor(
    readonly store: Store,
    readonly taken: Taken,
    readonly task: Work,
    readonly record: StepRecord,
  ) {
    this.#run = { workflow: store.name, id: taken.id };
  }

  /** Gives the entry that records it. Rejects only if the work succeeded and its result cannot be stored. */
  async run(parent: TraceContext | undefined): Promise<Entry> {
    const { kind, name, values } = this.task;
    const { redis, name: workflow } = this.store;
    let result: unknown;
    try {
      result = await redis.trace(
        kind,
        workflow,
        () => this.#callInTime(),
        () => [parent],
      );
    } catch (error) {
      return this.#failed(error);
    }
    return { t: 'done', kind, name, value: await values.encode(`The result of "${name}"`, result) };
  }

  async #callInTime(): Promise<unknown> {
    const { work, name, timeoutMs } = this.task;
    let timer: NodeJS.Timeout | undefined;
    try {
      return await new Promise((resolve, reject) => {
        timer = startTimer(timeoutMs, () => {
          const message = `"${name}" took longer than its timeoutMs of ${timeoutMs}.`;
          const error = workflowError('STEP_TIMEOUT', message, { ...this.#run, step: name });
          reject(error);
          this.controller.abort(error);
        })?.unref();
        Promise.resolve(work(this.#context())).then(resolve, reject);
      });
    } finally {
      clearTimeout(timer);
    }
  }

  #context(): StepContext {
    const { controller, task, taken } = this;
    return {
      attempt: this.record.attempts,
      get signal() {
        return controller.signal;
      },
      // The token tells this run from an earlier one that had its id.
      get idempotencyKey() {
        const parts = [taken.header.token, taken.id, task.kind, task.name];
        return createHash('sha256').update(JSON.stringify(parts)).digest('base64url');
      },
    };
  }

  #failed(cause: unknown): Entry {
    const { kind, name } = this.task;
    const attempt = this.record.attempts;
    const error = recordOf(cause);
    const message = `${titleOf(this.#run)}: attempt ${attempt} at the ${kind} "${name}" failed: ${error.message}`;
    const details = { ...this.#run, step: name, attempt, cause };
    this.store.redis.report(workflowError('STEP_FAILED', message, details));
    return { t: 'error', kind, name, error, ms: this.#backoffAfter(cause) };
  }

  /** Nothing if no attempt is to follow. */
  #backoffAfter(error: unknown): number | undefined {
    const { maxAttempts, retry, backoffMs, name } = this.task;
    const failures = this.record.failures + 1;
    if (failures >= maxAttempts) return undefined;
    try {
      if (retry && !checkSynchronous('retry', retry(error))) return undefined;
      return checkDuration('backoffMs', checkSynchronous('backoffMs', backoffMs(failures, error)));
    } catch (cause) {
      const message = `The retry or backoffMs of "${name}" failed, so the default is used: ${messageOf(cause)}`;
      this.store.redis.report(
        sharedError('INVALID_ARGUMENT', message, { argument: 'backoffMs', cause }),
      );
      return DEFAULT_RETRIES.backoffMs(failures, error);
    }
  }
}
