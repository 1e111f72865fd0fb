import {
  checkFunction,
  checkInteger,
  checkKnownOptions,
  checkName,
  checkOptions,
  checkRequestId,
  checkSignal,
  type Id,
  invalidArgument,
  linkSignals,
  type OptionNames,
  type Traced,
} from '@x/redis-core';
import { contexts, type StoreContext } from '../context';
import { erase } from '../erasure/erase';
import { causeOf } from '../store/records';
import { Member } from '../subscription/member';
import { Members } from '../subscription/members';
import { SUBSCRIBE_OPTIONS, settingsOf } from '../subscription/settings';
import type { DomainEvent, EventStore, Subscription } from '../types';
import { Execution } from './execution';
import { handlersWithState } from './state-cache';
import { StateLoader } from './state-loader';
import type {
  Decision,
  Executed,
  ExecuteOptions,
  Loaded,
  LoadOptions,
  Repository,
  RepositoryOptions,
  StateHandler,
  SubscribeStateOptions,
} from './types';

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
  causedBy: true,
  signal: true,
};
const LOAD_OPTIONS: OptionNames<LoadOptions> = { version: true };
const STATE_OPTIONS: OptionNames<SubscribeStateOptions> = { ...SUBSCRIBE_OPTIONS, maxStates: true };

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
  checkKnownOptions('createRepository', options, REPOSITORY_OPTIONS);
  const states = new StateLoader(store, options);
  const maxAttempts = checkInteger('maxAttempts', options.maxAttempts ?? 20, {
    min: 1,
    max: Infinity,
  });
  const forgetSnapshots = states.snapshots && store.snapshots.add(states.snapshots);
  const members = new Members(store.redis, 'This repository', {
    onDrained: () => forgetSnapshots?.(),
  });
  const { lifecycle } = members;

  function call<T>(
    operation: string,
    id: Id,
    work: (id: string, traced: Traced | undefined) => Promise<T>,
  ): Promise<T> {
    return lifecycle.run(() =>
      store.call(operation, (traced) => work(checkName('id', id), traced)),
    );
  }

  function execute(
    traced: Traced | undefined,
    aggregateId: string,
    decide: Decision<State, Input>,
    each: ExecuteOptions = {},
  ): Promise<Executed<State, Event>> {
    checkFunction('decide', decide);
    checkKnownOptions('execute', each, EXECUTE_OPTIONS);
    const requestId = checkRequestId(each.requestId);
    const own = each.metadata === undefined ? undefined : checkOptions('metadata', each.metadata);
    const cause = causeOf(each.causedBy);
    const metadata = cause ? { ...cause, ...own } : own;
    const signals = [checkSignal(each.signal), lifecycle.signal, store.lifecycle.signal];
    const { signal, unlink } = linkSignals(signals);
    const request = { aggregateId, decide, requestId, metadata, signal, traced };
    return new Execution(store, states, request).run(maxAttempts).finally(unlink);
  }

  async function load(aggregateId: string, each: LoadOptions = {}): Promise<Loaded<State>> {
    const { version } = checkKnownOptions('load', each, LOAD_OPTIONS);
    const to = checkInteger('version', version ?? Infinity, { max: Infinity });
    const folded = await states.load(aggregateId, to);
    // An earlier state must not replace the snapshot of a later one.
    if (to === Infinity) await states.saveIfDue(aggregateId, folded);
    return { state: folded.state, version: folded.version };
  }

  async function subscribe(
    name: Id,
    handler: StateHandler<State, Event>,
    each: SubscribeStateOptions = {},
  ): Promise<Subscription> {
    const settings = settingsOf(checkKnownOptions('subscribe', each, STATE_OPTIONS));
    checkFunction('handler', handler);
    const maxStates = checkInteger('maxStates', each.maxStates ?? 10_000, { min: 1 });
    const share = Math.ceil(maxStates / store.keys.partitions.length);
    const member = new Member(store, checkName('name', name), settings, () =>
      handlersWithState(states, share, handler, settings.onErase),
    );
    await members.start(member, store.members);
    return member.subscription;
  }

  return {
    load: (id, each) => call('load', id, (aggregateId) => load(aggregateId, each)),
    subscribe: (name, handler, each) =>
      lifecycle.run(() => store.call('subscribe', () => subscribe(name, handler, each))),
    execute: (id, decide, each) =>
      call('execute', id, (aggregateId, traced) => execute(traced, aggregateId, decide, each)),
    erase: (id, each) => call('erase', id, (aggregateId) => erase(store, aggregateId, each)),
    ...members.closable,
  };
}
