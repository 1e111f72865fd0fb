import { setTimeout as sleep } from 'node:timers/promises';
import {
  type Backoff,
  backoffMs,
  checkFunction,
  checkInteger,
  checkName,
  checkOptions,
  checkRequestId,
  checkSignal,
  type Id,
  invalidArgument,
  Lifecycle,
  type OptionNames,
  unlessAborted,
} from '@x/redis-core';
import { type Store, storeBehind } from '../store/store';
import type { DomainEvent, EventStore } from '../types';
import { Command } from './command';
import { withLinkedSignal } from './linked-signal';
import { States } from './states';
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

const RETRY: Backoff = { firstMs: 2, maxMs: 500 };

/** Loads and changes the aggregates of `eventStore`. Closing it leaves the stores open. */
export function createRepository<
  State,
  Event extends DomainEvent,
  Input extends DomainEvent = Event,
>(
  eventStore: EventStore<Event, Input>,
  options: RepositoryOptions<State, NoInfer<Event>>,
): Repository<State, Event, Input> {
  const found = storeBehind.get(eventStore);
  if (!found) throw invalidArgument('store', 'what createEventStore returned', eventStore);
  const store = found as Store<Event>;
  const { mistakes } = store.port;
  mistakes.checkOptions('createRepository', options, REPOSITORY_OPTIONS);
  const states = new States(store, options);
  const maxAttempts = checkInteger('maxAttempts', options.maxAttempts ?? 20, {
    min: 1,
    max: Infinity,
  });
  const lifecycle = new Lifecycle(store.port, 'This repository', {});

  function operate<T>(operation: string, id: Id, work: (id: string) => Promise<T>): Promise<T> {
    return lifecycle.run(() => store.operate(operation, () => work(checkName('id', id))));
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
    return withLinkedSignal(signals, async (signal) => {
      const command = new Command(store, states, {
        aggregateId,
        decide,
        requestId,
        metadata,
        signal,
      });
      for (let attempt = 1; ; attempt++) {
        const result = await store.turns.run(aggregateId, signal, () => command.attempt());
        if (!(result instanceof Error)) return result;
        if (attempt >= maxAttempts) throw result;
        await unlessAborted(sleep(backoffMs(attempt, RETRY)), signal);
      }
    });
  }

  return {
    load: (id) =>
      operate('load', id, async (aggregateId) => {
        const folded = await states.load(aggregateId);
        await states.saveIfDue(aggregateId, folded);
        return { state: folded.state, version: folded.version };
      }),
    execute: (id, decide, each) =>
      operate('execute', id, (aggregateId) => execute(aggregateId, decide, each)),
    erase: (id) =>
      operate('erase', id, async (aggregateId) => {
        const hadEvents = await store.aggregates.erase(aggregateId);
        await states.shelf?.delete(aggregateId);
        return hadEvents;
      }),
    close: (closeOptions) => lifecycle.close(closeOptions),
    [Symbol.asyncDispose]: () => lifecycle.close(),
  };
}
