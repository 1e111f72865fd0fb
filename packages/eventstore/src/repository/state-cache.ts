import { isXRedisError, storeError } from '../errors';
import type { Handlers } from '../subscription/context';
import type { DomainEvent, LoggedEvent, SubscribeOptions } from '../types';
import { copyOf, type Folded } from './folded';
import type { StateLoader } from './state-loader';
import type { StateHandler } from './types';

/**
 * Handlers that keep the latest states, so that most events cost one `evolve`. They are for one lease:
 * a failover that takes an event back also ends the lease, and with it the states built on that event.
 */
export function handlersWithState<State, Event extends DomainEvent>(
  states: StateLoader<State, Event>,
  maxStates: number,
  handler: StateHandler<State, Event>,
  onErase: SubscribeOptions['onErase'],
): Handlers<Event> {
  /** The least recently used comes first. */
  const cache = new Map<string, Folded<State>>();

  /** Nothing if the aggregate has been erased since the event was read. */
  async function load({
    aggregateId,
    version,
    id,
  }: LoggedEvent<Event>): Promise<Folded<State> | undefined> {
    try {
      const folded = await states.load(aggregateId, version);
      if (folded.eventId === id) return folded;
    } catch (error) {
      if (isXRedisError(error, 'AGGREGATE_ERASED')) return undefined;
      throw error;
    }
    const message = `Aggregate "${aggregateId}" no longer has the event that was read at version ${version}: a failover rolled it back.`;
    throw storeError('UNAVAILABLE', message, {});
  }

  return {
    async onEvents(events, { signal }) {
      const event = events[0] as LoggedEvent<Event>;
      let folded = event.version === 1 ? states.initial() : cache.get(event.aggregateId);
      // An `evolve` that throws may have changed the state halfway.
      cache.delete(event.aggregateId);
      if (folded?.version === event.version - 1) states.apply(folded, event);
      else if (folded?.eventId !== event.id) folded = await load(event);
      if (!folded) return;
      // The load may have outlasted the handler's time, and later events may be running by now.
      signal.throwIfAborted();
      const copy = copyOf(folded);
      // The handler may change what it gets, so a state that cannot be copied is loaded again.
      if (copy) cache.set(event.aggregateId, folded);
      if (cache.size > maxStates) cache.delete(cache.keys().next().value as string);
      await handler(event, { state: (copy ?? folded).state, signal });
    },
    onErase(erasure, context) {
      cache.delete(erasure.aggregateId);
      return onErase?.(erasure, context);
    },
  };
}
