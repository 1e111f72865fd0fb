import { checkFunction, checkInteger, invalidArgument } from '@x/redis-core';
import { isXRedisError } from '../errors';
import type { Store } from '../store/store';
import type { DomainEvent, RecordedEvent } from '../types';
import { SnapshotShelf } from './snapshot-shelf';
import type { RepositoryOptions } from './types';

/** An aggregate's state after some of its events. */
export interface Folded<State> {
  state: State;
  version: number;
  /** The id of the event at `version`. */
  eventId: string | undefined;
  /** The version of the snapshot that it started from, or 0. */
  readonly snapshotVersion: number;
}

/** Builds states from snapshots and events. */
export class States<State, Event extends DomainEvent> {
  readonly shelf: SnapshotShelf<State> | undefined;
  readonly #store: Store<Event>;
  readonly #options: RepositoryOptions<State, Event>;
  readonly #snapshotEvery: number;

  constructor(store: Store<Event>, options: RepositoryOptions<State, Event>) {
    const { initial, evolve, snapshots, snapshotEvery = 100 } = options;
    checkFunction('initial', initial);
    checkFunction('evolve', evolve);
    this.shelf = snapshots === undefined ? undefined : new SnapshotShelf(store.port, snapshots);
    this.#store = store;
    this.#options = options;
    this.#snapshotEvery = checkInteger('snapshotEvery', snapshotEvery, { min: 1, max: Infinity });
  }

  /** The state at version `to`, or at the last if there are fewer. */
  async load(id: string, to: number = Infinity): Promise<Folded<State>> {
    const snapshot = await this.shelf?.load(id);
    if (snapshot && !(snapshot.version > to)) {
      const { state, version, eventId } = snapshot;
      const folded = { state, version, eventId, snapshotVersion: version };
      const isUsable = Number.isSafeInteger(version) && version > 0 && eventId !== undefined;
      if (isUsable && (await this.#orErased(id, this.#foldOn(id, folded, to)))) return folded;
      // Left there, its higher version would keep the right snapshots out.
      await this.shelf?.discard(id);
    }
    const state = this.#options.initial();
    this.#store.port.mistakes.checkSynchronous('initial', state);
    const folded = { state, version: 0, eventId: undefined, snapshotVersion: 0 };
    await this.#foldOn(id, folded, to);
    return folded;
  }

  apply(folded: Folded<State>, event: RecordedEvent<Event>): void {
    const state = this.#options.evolve(folded.state, event);
    const isSynchronous = this.#store.port.mistakes.checkSynchronous('evolve', state);
    if (!isSynchronous || (state === undefined && folded.state !== undefined)) {
      throw invalidArgument("evolve's result", `the state after "${event.type}"`, state);
    }
    folded.state = state;
    folded.version = event.version;
    folded.eventId = event.id;
  }

  /** Never rejects. */
  async saveIfDue(id: string, folded: Folded<State>): Promise<void> {
    const { state, version, eventId, snapshotVersion } = folded;
    if (!this.shelf || !eventId || version - snapshotVersion < this.#snapshotEvery) return;
    await this.shelf.save(id, { version, state, eventId });
    // An erasure may have removed the snapshot just before we wrote it.
    await this.#orErased(id, this.#store.aggregates.version(id)).catch(() => undefined);
  }

  /** Folds the events after `folded`. False if its own last event is not in the store. */
  async #foldOn(id: string, folded: Folded<State>, to: number): Promise<boolean> {
    const { reader, records } = this.#store;
    const span = { from: Math.max(folded.version, 1), to, reverse: false };
    const [, pages] = await reader.open(id, span);
    let isAnchored = folded.version === 0;
    for await (const page of pages) {
      for (const record of page.records) {
        const decoded = records.decode(id, folded.version + (isAnchored ? 1 : 0), record);
        const event = decoded instanceof Promise ? await decoded : decoded;
        if (isAnchored) this.apply(folded, event);
        else if (event.id !== folded.eventId) return false;
        isAnchored = true;
      }
    }
    return isAnchored;
  }

  /** Removes the snapshot of an aggregate that turns out to be erased. */
  async #orErased<T>(id: string, work: Promise<T>): Promise<T> {
    try {
      return await work;
    } catch (error) {
      if (isXRedisError(error, 'AGGREGATE_ERASED')) await this.shelf?.discard(id);
      throw error;
    }
  }
}
