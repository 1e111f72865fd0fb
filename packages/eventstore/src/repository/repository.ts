import {
  checkFunction,
  checkInteger,
  checkName,
  checkOptions,
  checkRequestId,
  checkSignal,
  type Id,
  invalidArgument,
  Lifecycle,
  linkSignals,
  type OptionNames,
} from '@x/redis-core';
import { contexts, type StoreContext } from '../context';
import type { DomainEvent, EventStore } from '../types';
import { Execution } from './execution';
import { StateLoader } from './state-loader';
import type { Decision, Executed, ExecuteOptions, Repository, RepositoryOptions } from './types';

const REPOSITORY_OPTIONS: OptionNames<RepositoryOptions<unknown, DomainEvent>> = {
  initial: true,
  evolve: true,
  snapshots: true,
  snapshotEvery: true,
  maxAttempts: true,
};
const EXECUTE_OPTIONS: OptionNames<ExecuteOptions> = {
  requestId: true,
  metadata: true,
  signal: true,
};

/** Loads and changes the aggregates of `eventStore`. Closing it leaves the stores open. */
export function createRepository<
  State,
  Event extends DomainEvent,
  Input extends DomainEvent = Event,
>(
  eventStore: EventStore<Event, Input>,
  options: RepositoryOptions<State, NoInfer<Event>>,
): Repository<State, Event, Input> {
  const found = contexts.get(eventStore);
  if (!found) throw invalidArgument('store', 'what createEventStore returned', eventStore);
  const store = found as StoreContext<Event>;
  const { mistakes } = store.redis;
  mistakes.checkOptions('createRepository', options, REPOSITORY_OPTIONS);
  const states = new StateLoader(store, options);
  const maxAttempts = checkInteger('maxAttempts', options.maxAttempts ?? 20, {
    min: 1,
    max: Infinity,
  });
  const lifecycle = new Lifecycle(store.redis, 'This repository', {});

  function call<T>(operation: string, id: Id, work: (id: string) => Promise<T>): Promise<T> {
    return lifecycle.run(() => store.call(operation, () => work(checkName('id', id))));
  }

  function execute(
    aggregateId: string,
    decide: Decision<State, Input>,
    each: ExecuteOptions = {},
  ): Promise<Executed<State, Event>> {
    checkFunction('decide', decide);
    mistakes.checkOptions('execute', each, EXECUTE_OPTIONS);
    const requestId = checkRequestId(each.requestId);
    const metadata =
      each.metadata === undefined ? undefined : checkOptions('metadata', each.metadata);
    const signals = [checkSignal(each.signal), lifecycle.signal, store.lifecycle.signal];
    const { signal, unlink } = linkSignals(signals);
    const request = { aggregateId, decide, requestId, metadata, signal };
    return new Execution(store, states, request).run(maxAttempts).finally(unlink);
  }

  return {
    load: (id) =>
      call('load', id, async (aggregateId) => {
        const folded = await states.load(aggregateId);
        await states.saveIfDue(aggregateId, folded);
        return { state: folded.state, version: folded.version };
      }),
    execute: (id, decide, each) =>
      call('execute', id, (aggregateId) => execute(aggregateId, decide, each)),
    erase: (id) =>
      call('erase', id, async (aggregateId) => {
        const hadEvents = await store.aggregates.erase(aggregateId);
        await states.snapshots?.delete(aggregateId);
        return hadEvents;
      }),
    ...lifecycle.closable,
  };
}
