import { invalidArgument, messageOf } from '@x/redis-core';
import { isXRedisError, storeError } from '../errors';
import type { Appended, Duplicate } from '../store/aggregates';
import type { Store } from '../store/store';
import type { DomainEvent, NewEvent, RecordedEvent } from '../types';
import type { Folded, States } from './states';
import { runDecision } from './turns';
import type { Decision, Executed } from './types';

export interface Request<State> {
  readonly aggregateId: string;
  readonly decide: Decision<State, DomainEvent>;
  readonly requestId: string | undefined;
  readonly metadata: object | undefined;
  readonly signal: AbortSignal;
}

/** One call of `execute`. */
export class Command<State, Event extends DomainEvent> {
  readonly #store: Store<Event>;
  readonly #states: States<State, Event>;
  readonly #request: Request<State>;

  constructor(store: Store<Event>, states: States<State, Event>, request: Request<State>) {
    this.#store = store;
    this.#states = states;
    this.#request = request;
  }

  /** Gives the result, or the error of a conflict after which another attempt may succeed. */
  async attempt(): Promise<Executed<State, Event> | Error> {
    const { aggregateId, requestId, signal } = this.#request;
    const { aggregates } = this.#store;
    const folded = await this.#states.load(aggregateId);
    // Asked after the load, so the decision never sees a state that has the request's own events.
    const mayRepeat = requestId !== undefined && folded.version > 0;
    const earlier = mayRepeat && (await aggregates.findRequest(aggregateId, requestId));
    if (earlier) return this.#afterWrite(earlier, () => this.#recall(earlier));

    const events = await this.#decide(folded);
    if (events.length === 0) return this.#finish(folded, []);
    const records = await this.#store.records.encode(events);
    signal.throwIfAborted();
    const { version: expectedVersion, eventId: expectedId } = folded;
    let written: Appended | Duplicate;
    try {
      written = await aggregates.append({
        aggregateId,
        records,
        expectedVersion,
        expectedId,
        requestId,
      });
    } catch (error) {
      if (isXRedisError(error, 'VERSION_CONFLICT')) return error;
      if (isXRedisError(error, 'AGGREGATE_EXISTS')) return error;
      throw error;
    }
    return this.#afterWrite(written, () =>
      written.duplicate ? this.#recall(written) : this.#advance(folded, written, records),
    );
  }

  async #decide({ state, version }: Folded<State>): Promise<readonly NewEvent<DomainEvent>[]> {
    const { decide, metadata, signal } = this.#request;
    signal.throwIfAborted();
    const events = await runDecision(() => decide(state, { version, signal }));
    if (!Array.isArray(events)) {
      throw invalidArgument("the decision's result", 'an array of events, empty for none', events);
    }
    if (!metadata) return events;
    return events.map((event) => ({ ...event, metadata: { ...metadata, ...event?.metadata } }));
  }

  /** Folds the events as a read would give them, so that the state equals a fresh load's. */
  async #advance(
    folded: Folded<State>,
    { recordedAt }: Appended,
    records: readonly string[],
  ): Promise<Executed<State, Event>> {
    const events: RecordedEvent<Event>[] = [];
    for (const record of records) {
      const decode = (): RecordedEvent<Event> | Promise<RecordedEvent<Event>> =>
        this.#store.records.decode(
          this.#request.aggregateId,
          folded.version + 1,
          `${recordedAt} ${record}`,
        );
      // Twice, because a state may keep a part of its event and change it later.
      events.push(await decode());
      this.#states.apply(folded, await decode());
    }
    return this.#finish(folded, events);
  }

  async #finish(
    folded: Folded<State>,
    events: RecordedEvent<Event>[],
  ): Promise<Executed<State, Event>> {
    await this.#states.saveIfDue(this.#request.aggregateId, folded);
    return { state: folded.state, version: folded.version, events, duplicate: false };
  }

  async #recall({ from, version }: Duplicate): Promise<Executed<State, Event>> {
    const { aggregateId } = this.#request;
    const { reader, records } = this.#store;
    const { state } = await this.#states.load(aggregateId, version);
    const events: RecordedEvent<Event>[] = [];
    const [, pages] = await reader.open(aggregateId, { from, to: version, reverse: false });
    for await (const page of pages) {
      for (const record of page.records)
        events.push(await records.decode(aggregateId, from + events.length, record));
    }
    return { state, version, events, duplicate: true };
  }

  /** The events are stored by now, so no failure may look as if nothing had happened. */
  async #afterWrite<T>({ version }: Appended | Duplicate, work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (cause) {
      if (isXRedisError(cause, 'AGGREGATE_ERASED')) throw cause;
      const message = `The events are stored, up to version ${version} of "${this.#request.aggregateId}", but its state could not be built. Repeat the call only with the same requestId. ${messageOf(cause)}`;
      throw storeError('OUTCOME_UNKNOWN', message, { cause });
    }
  }
}
