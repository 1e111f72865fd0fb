import { createHash } from 'node:crypto';
import {
  checkKnownOptions,
  checkName,
  checkRequestId,
  type Id,
  type OptionNames,
} from '@x/redis-core';
import { runNotFound, titleOf, workflowError } from './errors';
import { listRuns, statsOf, statusOf } from './inspect';
import { type ResultSource, resultOf } from './results';
import type { Store } from './store';
import type { ListOptions, SendOptions, WorkflowHandle } from './types';
import type { Values } from './values';

const SEND_OPTIONS: OptionNames<SendOptions> = { requestId: true };
const LIST_OPTIONS: OptionNames<ListOptions> = { state: true, after: true };

/** The calls that need no definition. */
export function createHandle(source: ResultSource, values: Values): WorkflowHandle {
  const { store, lifecycle } = source;
  const { name: workflow } = store;
  const onRun = <T>(operation: string, id: Id, work: (id: string) => Promise<T>): Promise<T> =>
    lifecycle.call(operation, workflow, () => work(checkName('id', id)));

  const order = (t: 'cancel' | 'retry', given: Id): Promise<boolean> =>
    onRun(t, given, async (id) => {
      const status = await store.post(id, { t }, values.maxBytes);
      return status === 'posted' || status === 'duplicate';
    });

  /** True if it was a duplicate. */
  async function deliver(
    id: string,
    entry: Parameters<Store['post']>[1],
    requestId?: string,
  ): Promise<boolean> {
    const request = requestId && JSON.stringify([entry.name, requestId]);
    const mark = request && createHash('sha256').update(request).digest('base64url');
    const status = await store.post(id, entry, values.maxBytes, mark);
    if (status === 'missing') throw runNotFound({ workflow, id });
    if (status !== 'refused') return status === 'duplicate';
    const message = `${titleOf({ workflow, id })} has finished or is being undone, and does not wait for "${entry.name}".`;
    throw workflowError('RUN_ENDED', message, { workflow, id });
  }

  return {
    name: workflow,
    send: (given, signalName, payload, options = {}) =>
      onRun('send', given, async (id) => {
        const name = checkName('name', signalName);
        const requestId = checkRequestId(
          checkKnownOptions('send', options, SEND_OPTIONS).requestId,
        );
        const value = await values.encode('payload', payload);
        return { duplicate: await deliver(id, { t: 'signal', name, value }, requestId) };
      }),
    skipDelay: (given, name) =>
      onRun('skipDelay', given, async (id) => {
        await deliver(id, { t: 'skip', name: checkName('name', name) });
      }),
    cancel: (id) => order('cancel', id),
    retry: (id) => order('retry', id),
    delete: (given) =>
      onRun('delete', given, async (id) => {
        const run = await store.read(id, 'error');
        return run !== undefined && store.remove(id, run.header);
      }),
    result: (given, options = {}) => onRun('result', given, (id) => resultOf(source, id, options)),
    status: (given) => onRun('status', given, (id) => statusOf(store, values, id)),
    stats: () => lifecycle.call('stats', workflow, () => statsOf(store)),
    async *list(options = {}) {
      checkKnownOptions('list', options, LIST_OPTIONS);
      yield* listRuns(store, options, (work) => lifecycle.run(work));
    },
  };
}
