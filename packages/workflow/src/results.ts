import {
  checkDuration,
  checkKnownOptions,
  checkSignal,
  isOutage,
  type KeyedWakeups,
  type Lifecycle,
  type OptionNames,
  onAbort,
  undecodable,
  Wakeup,
} from '@x/redis-core';
import { runFailed, runNotFound, titleOf, workflowError } from './errors';
import { historyOf } from './inspect';
import type { Store } from './store';
import type { ResultOptions } from './types';
import type { Values } from './values';

const OPTIONS: OptionNames<ResultOptions> = { timeoutMs: true, signal: true };
/** For a message that was lost. */
const POLL_MS = 1000;

export interface ResultSource {
  readonly store: Store;
  readonly results: Values;
  readonly lifecycle: Lifecycle;
  readonly endings: KeyedWakeups;
}

export async function resultOf(
  { store, results, lifecycle, endings }: ResultSource,
  id: string,
  options: ResultOptions,
): Promise<unknown> {
  const { timeoutMs = Infinity } = checkKnownOptions('result', options, OPTIONS);
  const until = performance.now() + checkDuration('timeoutMs', timeoutMs, { max: Infinity });
  const signal = checkSignal(options.signal);
  const run = { workflow: store.name, id };
  const wakeup = new Wakeup({ keepsProcessAlive: true });
  const stopListening = signal && onAbort(signal, () => wakeup.wake());
  endings.add(id, wakeup);
  try {
    for (let reads = 0; ; reads++) {
      const found = await store.read(id, 'outcome').catch((error: unknown) => {
        // A wait that has begun outlasts an outage, as the run does.
        if (isOutage(error) && reads > 0 && store.redis.isClientOpen) return null;
        throw error;
      });
      if (found === undefined) throw runNotFound(run);
      const [state, outcome] = [found?.header.state, found && historyOf(found.entries).outcome];
      if (state === 'done')
        return await results.decode(outcome?.value).catch((cause: unknown) => {
          throw undecodable(store.keys.run(id), cause);
        });
      if (state === 'failed' || state === 'cancelled' || state === 'stuck')
        throw runFailed(run, state, outcome?.error);
      const leftMs = until - performance.now();
      if (leftMs <= 0) {
        const message = `${titleOf(run)} has not finished within ${timeoutMs} ms, and goes on. Its status says what it waits for.`;
        throw workflowError('RESULT_TIMEOUT', message, run);
      }
      lifecycle.assertOpen();
      endings.listen();
      await wakeup.sleep(Math.min(leftMs, POLL_MS));
      signal?.throwIfAborted();
      lifecycle.assertOpen();
    }
  } finally {
    endings.delete(id, wakeup);
    stopListening?.();
  }
}
