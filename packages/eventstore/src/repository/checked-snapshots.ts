import { checkFunction, withDeadline } from '@x/redis-core';
import type { StoreContext } from '../context';
import type { SnapshotPlace } from '../erasure/snapshot-places';
import { isXRedisError, storeError } from '../errors';
import type { DomainEvent } from '../types';
import { CodePrints, digestOf } from './code-print';
import { type Folded, hasHiddenFields } from './folded';
import type { RepositoryOptions, Snapshots } from './types';

/** A snapshot's `eventId`: the event's id, the code's print, its samples, and the state's digest or `-`. */
const TAG = /^(\S+) (\S+) ([1-9]\d{0,14}(?:,[1-9]\d{0,14}){0,31}) (\S+)$/;

/**
 * The user's snapshot store, under a deadline. It gives only states that this code built, as they were
 * saved. A failure goes to `onError`, except in `delete`.
 */
export class CheckedSnapshots<State, Event extends DomainEvent> implements SnapshotPlace {
  readonly keyPrefix: string;
  readonly #store: StoreContext<Event>;
  readonly #snapshots: Snapshots<State>;
  readonly #prints: CodePrints<State, Event>;

  constructor(store: StoreContext<Event>, options: RepositoryOptions<State, Event>) {
    const snapshots = options.snapshots as Snapshots<State>;
    for (const method of ['load', 'save', 'delete'] as const) {
      checkFunction(`snapshots.${method}`, snapshots?.[method]);
    }
    this.keyPrefix = snapshots.keyPrefix ?? '';
    this.#store = store;
    this.#snapshots = snapshots;
    this.#prints = new CodePrints(store, options);
  }

  /** A state at version `to` or before. Whether the store still has its event is for the caller to see. */
  async load(id: string, to: number): Promise<Folded<State> | undefined> {
    const snapshot = await this.#orReport(() =>
      to === Infinity ? this.#snapshots.load(id) : this.#snapshots.load(id, { maxVersion: to }),
    );
    if (!snapshot || snapshot.version > to) return undefined;
    await this.#store.snapshots.note(this, id).catch(this.#store.redis.report);
    const { state, version } = snapshot;
    const [, eventId, print, versions = '', digest] = TAG.exec(snapshot.eventId ?? '') ?? [];
    if (eventId && Number.isSafeInteger(version) && version > 0) {
      const ours = await this.#prints.of(id, eventId, versions.split(',').map(Number));
      const isIntact = digest === '-' || digest === digestOf(state);
      if (!isIntact) this.#store.redis.report(unfit(id));
      if (isIntact && ours.print === print) {
        return {
          state,
          version,
          eventId,
          snapshotVersion: version,
          samples: new Map(ours.samples),
        };
      }
    }
    await this.discard(id);
    return undefined;
  }

  async save(id: string, { state, version, eventId = '', samples }: Folded<State>): Promise<void> {
    const snapshots = this.#snapshots;
    await this.#orReport(async () => {
      if (hasHiddenFields(state)) throw unfit(id);
      if (snapshots.keepsExactly && !(await snapshots.keepsExactly(state))) throw unfit(id);
      // A store that cannot say so beforehand is checked when the state comes back.
      const digest = snapshots.keepsExactly ? '-' : digestOf(state);
      const versions = [...samples.values()];
      const { print } = await this.#prints.of(id, eventId, versions);
      await snapshots.save(id, {
        version,
        state,
        eventId: `${eventId} ${print} ${versions} ${digest}`,
      });
      await this.#store.snapshots.note(this, id);
    });
  }

  /** A store keeps the snapshot with the highest version, so a wrong one would block right ones. */
  async discard(id: string): Promise<void> {
    await this.#orReport(() => this.#snapshots.delete(id));
  }

  /** Unlike `discard` it rejects, because an erasure must not leave a snapshot unnoticed. */
  async delete(id: string): Promise<void> {
    await this.#inTime(() => this.#snapshots.delete(id));
  }

  #orReport<T>(call: () => Promise<T>): Promise<T | undefined> {
    return this.#inTime(call).catch((error: unknown) => {
      if (!isXRedisError(error, 'AGGREGATE_ERASED')) this.#store.redis.report(error);
      return undefined;
    });
  }

  async #inTime<T>(call: () => Promise<T>): Promise<T> {
    return withDeadline(call(), this.#store.redis.commandTimeoutMs, 'The snapshot store');
  }
}

function unfit(id: string): Error {
  const message = `The state of "${id}" would not come back the same from its snapshot store, so its events are replayed. Keep the state as plain data, or give that store a codec that keeps it.`;
  return storeError('INVALID_ARGUMENT', message, { argument: 'state' });
}
