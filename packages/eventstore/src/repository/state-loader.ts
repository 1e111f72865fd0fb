import {
  checkInteger,
  checkSynchronous,
  checkSynchronousFunction,
  invalidArgument,
} from '@x/redis-core';
import type { StoreContext } from '../context';
import { isXRedisError } from '../errors';
import type { DomainEvent, RecordedEvent } from '../types';
import { CheckedSnapshots } from './checked-snapshots';
import { MAX_SAMPLES } from './code-print';
import type { Folded } from './folded';
import type { RepositoryOptions } from './types';

/** Builds states from snapshots and events. */
export class StateLoader<State, Event extends DomainEvent> {
  readonly snapshots: CheckedSnapshots<State, Event> | undefined;
  readonly #store: StoreContext<Event>;
  readonly #options: RepositoryOptions<State, Event>;
  readonly #snapshotEvery: number;

  constructor(store: StoreContext<Event>, options: RepositoryOptions<State, Event>) {
    const { initial, evolve, snapshots, snapshotEvery = 100 } = options;
    checkSynchronousFunction('initial', initial);
    checkSynchronousFunction('evolve', evolve);
    this.snapshots = snapshots === undefined ? undefined : new CheckedSnapshots(store, options);
    this.#store = store;
    this.#options = options;
    this.#snapshotEvery = checkInteger('snapshotEvery', snapshotEvery, { min: 1, max: Infinity });
  }

  /** The state at version `to`, or at the last if there are fewer. It goes on from `start` if it can. */
  async load(id: string, to: number = Infinity, start?: Folded<State>): Promise<Folded<State>> {
    if (start && start.version <= to && (await this.#foldEvents(id, start, to))) return start;
    const restored =
      this.snapshots && (await this.#discardIfErased(id, this.#fromSnapshot(id, to)));
    if (restored) return restored;
    const folded = this.initial();
    await this.#foldEvents(id, folded, to);
    return folded;
  }

  initial(): Folded<State> {
    const state = checkSynchronous('initial', this.#options.initial());
    return { state, version: 0, eventId: undefined, snapshotVersion: 0, samples: new Map() };
  }

  apply(folded: Folded<State>, event: RecordedEvent<Event>): void {
    const state = checkSynchronous('evolve', this.#options.evolve(folded.state, event));
    if (state === undefined && folded.state !== undefined) {
      throw invalidArgument("evolve's result", `the state after "${event.type}"`, state);
    }
    folded.state = state;
    folded.version = event.version;
    folded.eventId = event.id;
    const { samples } = folded;
    if (this.snapshots && samples.size < MAX_SAMPLES && !samples.has(event.type))
      samples.set(event.type, event.version);
  }

  /** Never rejects. */
  async saveIfDue(id: string, folded: Folded<State>): Promise<void> {
    const { version, snapshotVersion } = folded;
    if (!this.snapshots || version - snapshotVersion < this.#snapshotEvery) return;
    folded.snapshotVersion = version;
    await this.snapshots.save(id, folded);
    // An erasure may have removed the snapshot just before we wrote it.
    await this.#discardIfErased(id, this.#store.aggregates.version(id)).catch(() => undefined);
  }

  async #fromSnapshot(id: string, to: number): Promise<Folded<State> | undefined> {
    const folded = await this.snapshots?.load(id, to);
    if (!folded || (await this.#foldEvents(id, folded, to))) return folded;
    await this.snapshots?.discard(id);
    return undefined;
  }

  /** Applies the events after `folded`. False if the last one that it already has is not stored. */
  async #foldEvents(id: string, folded: Folded<State>, to: number): Promise<boolean> {
    const { aggregates, records } = this.#store;
    const span = { from: Math.max(folded.version, 1), to, reverse: false };
    const [, pages] = await aggregates.read(id, span);
    let isVerified = folded.version === 0;
    for await (const page of pages) {
      for (const record of page.records) {
        const decoded = records.decode(id, folded.version + (isVerified ? 1 : 0), record);
        const event = decoded instanceof Promise ? await decoded : decoded;
        if (isVerified) this.apply(folded, event);
        else if (event.id !== folded.eventId) return false;
        isVerified = true;
      }
    }
    return isVerified;
  }

  /** Removes the snapshot of an aggregate that turns out to be erased. */
  async #discardIfErased<T>(id: string, work: Promise<T>): Promise<T> {
    try {
      return await work;
    } catch (error) {
      if (isXRedisError(error, 'AGGREGATE_ERASED')) await this.snapshots?.discard(id);
      throw error;
    }
  }
}
