import { setTimeout as sleep } from 'node:timers/promises';
import {
  type Backoff,
  backoffMs,
  invalidArgument,
  messageOf,
  type Traced,
  unlessAborted,
} from '@x/redis-core';
import type { StoreContext } from '../context';
import { conflict, isXRedisError, storeError } from '../errors';
import type { Duplicate } from '../store/aggregates';
import type { Appended } from '../store/appender';
import { asStored, withMetadata } from '../store/records';
import type { DomainEvent, NewEvent, RecordedEvent } from '../types';
import { copyOf, type Folded } from './folded';
import type { StateLoader } from './state-loader';
import type { Turn } from './turns';
import type { Decision, Executed } from './types';

interface Request<State> {
  readonly aggregateId: string;
  readonly decide: Decision<State, DomainEvent>;
  readonly requestId: string | undefined;
  readonly metadata: object | undefined;
  readonly traced: Traced | undefined;
  readonly signal: AbortSignal;
}

const RETRY: Backoff = { firstMs: 2, maxMs: 500 };

/** One call of `execute`. */
export class Execution<State, Event extends DomainEvent> {
  readonly #store: StoreContext<Event>;
  readonly #states: StateLoader<State, Event>;
  readonly #request: Request<State>;

  constructor(
    store: StoreContext<Event>,
    states: StateLoader<State, Event>,
    request: Request<State>,
  ) {
    this.#store = store;
    this.#states = states;
    this.#request = request;
  }

  async run(maxAttempts: number): Promise<Executed<State, Event>> {
    const { aggregateId, signal } = this.#request;
    for (let attempt = 1; ; attempt++) {
      const result = await this.#store.turns.run(aggregateId, signal, (turn) =>
        this.#attempt(turn),
      );
      if (!(result instanceof Error)) return result;
      if (attempt >= maxAttempts) throw result;
      await unlessAborted(sleep(backoffMs(attempt, RETRY)), signal);
    }
  }

  /** Gives the result, or the error of a conflict after which another attempt may succeed. */
  async #attempt(turn: Turn): Promise<Executed<State, Event> | Error> {
    const { aggregateId, requestId, signal } = this.#request;
    const { aggregates } = this.#store;
    const handedOn = turn.handedOn.get(this.#states) as Folded<State> | undefined;
    const loaded = await this.#states.load(aggregateId, Infinity, handedOn && copyOf(handedOn));
    // Asked after the load, so the decision never sees a state that has the request's own events.
    const earlier =
      requestId !== undefined && (await aggregates.findRequest(aggregateId, requestId));
    this.#handOn(turn, loaded);
    if (earlier) return this.#afterWrite(earlier, () => this.#replayDuplicate(earlier, loaded));

    // A decision may change the state that it is given, so we go on from another.
    const copy = copyOf(loaded);
    const events = await this.#decide(turn, copy ?? loaded);
    const folded = copy ? loaded : await this.#states.load(aggregateId, loaded.version);
    if (folded.eventId !== loaded.eventId)
      return conflict(aggregateId, loaded.version, folded.version);
    if (events.length === 0 && requestId === undefined)
      return this.#finish(turn, folded, [], await aggregates.headCursor(aggregateId));
    const records =
      events.length > 0 ? await this.#store.records.encode(events, this.#request.traced) : [];
    signal.throwIfAborted();
    const expected = { expectedVersion: folded.version, expectedId: folded.eventId };
    let written: Appended | Duplicate;
    try {
      written = await this.#store.appender.append(
        { aggregateId, records, requestId, ...expected },
        (each) => each,
      );
    } catch (error) {
      if (isXRedisError(error, 'VERSION_CONFLICT')) return error;
      if (isXRedisError(error, 'AGGREGATE_EXISTS')) return error;
      throw error;
    }
    return this.#afterWrite(written, () =>
      written.duplicate
        ? this.#replayDuplicate(written, folded)
        : this.#applyAppended(turn, folded, written, records),
    );
  }

  /** Spares the next call in the queue a replay. */
  #handOn(turn: Turn, folded: Folded<State>): void {
    if (turn.hasQueue) turn.handedOn.set(this.#states, copyOf(folded));
  }

  async #decide(
    turn: Turn,
    { state, version }: Folded<State>,
  ): Promise<readonly NewEvent<DomainEvent>[]> {
    const { decide, metadata, signal } = this.#request;
    signal.throwIfAborted();
    const events = await turn.limit(() => decide(state, { version, signal }));
    if (!Array.isArray(events)) {
      throw invalidArgument("the decision's result", 'an array of events, empty for none', events);
    }
    return withMetadata(events, metadata);
  }

  /** Folds the events as a read would give them, so that the state equals a fresh load's. */
  async #applyAppended(
    turn: Turn,
    folded: Folded<State>,
    { recordedAt, cursor }: Appended,
    records: readonly string[],
  ): Promise<Executed<State, Event>> {
    const { aggregateId } = this.#request;
    const events: RecordedEvent<Event>[] = [];
    for (const record of records) {
      const stored = [aggregateId, folded.version + 1, asStored(record, recordedAt)] as const;
      // The caller and `evolve` each get a copy, since a state may keep a part and change it later.
      events.push(await this.#store.records.decode(...stored));
      this.#states.apply(folded, await this.#store.records.decode(...stored));
    }
    return this.#finish(turn, folded, events, cursor);
  }

  async #finish(
    turn: Turn,
    folded: Folded<State>,
    events: RecordedEvent<Event>[],
    cursor: string,
  ): Promise<Executed<State, Event>> {
    await this.#states.saveIfDue(this.#request.aggregateId, folded);
    this.#handOn(turn, folded);
    return { state: folded.state, version: folded.version, events, duplicate: false, cursor };
  }

  async #replayDuplicate(
    { from, version, cursor }: Duplicate,
    start: Folded<State>,
  ): Promise<Executed<State, Event>> {
    const { aggregateId } = this.#request;
    const { aggregates, records } = this.#store;
    const { state } = await this.#states.load(aggregateId, version, start);
    const events: RecordedEvent<Event>[] = [];
    for (const record of await aggregates.recordsIn(aggregateId, from, version)) {
      events.push(await records.decode(aggregateId, from + events.length, record));
    }
    return { state, version, events, duplicate: true, cursor };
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
