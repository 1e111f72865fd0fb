import { encodeLastPart } from '@x/redis-core';
import { noteField, readNotes } from '../store/notes';
import type { Store } from '../store/scripts';

/** A repository's snapshot store. */
export interface SnapshotPlace {
  /** What its Redis keys start with, or empty for a store of the user's own. */
  readonly keyPrefix: string;
  delete(id: string): Promise<void>;
}

/**
 * Where a store's aggregates have snapshots. Each place is noted in Redis, with whether its keys are on
 * the store's servers, so that a process with no repository does not leave a snapshot behind.
 */
export class SnapshotPlaces {
  readonly #store: Store;
  readonly #key: string;
  /** Weak, because a repository may be dropped without `close`. */
  readonly #local = new Set<WeakRef<SnapshotPlace>>();
  readonly #dropped = new FinalizationRegistry<WeakRef<SnapshotPlace>>((ref) =>
    this.#local.delete(ref),
  );
  readonly #noted = new Set<string>();

  constructor(store: Store) {
    this.#store = store;
    this.#key = store.keys.partitions[0].snapshots;
  }

  /** Gives the function that takes it out again. */
  add(place: SnapshotPlace): () => void {
    const ref = new WeakRef(place);
    this.#local.add(ref);
    this.#dropped.register(place, ref);
    return () => void this.#local.delete(ref);
  }

  /** Call it when `id` is known to have a snapshot there. */
  async note({ keyPrefix }: SnapshotPlace, id: string): Promise<void> {
    if (this.#noted.has(keyPrefix)) return;
    const { redis, scripts } = this.#store;
    const key = keyPrefix + encodeLastPart(id);
    // The store's user may have no right to that key.
    const found = keyPrefix && (await redis.send(key, ['EXISTS', key]).catch(() => undefined));
    const isHere = found && found.reply === 1;
    await scripts.note([this.#key], [noteField(keyPrefix), isHere ? '1' : '0']);
    this.#noted.add(keyPrefix);
  }

  /** Of every place that is noted, or that a repository in this process has. */
  async keyPrefixes(): Promise<Set<string>> {
    const { local, others } = await this.#find();
    return new Set([...local.map(({ keyPrefix }) => keyPrefix), ...others.map(([each]) => each)]);
  }

  async isAnyOutOfReach(): Promise<boolean> {
    return (await this.#find()).others.some(([, isHere]) => !isHere);
  }

  async delete(id: string): Promise<void> {
    const { local, others } = await this.#find();
    const keys = others
      .filter(([, isHere]) => isHere)
      .map(([keyPrefix]) => keyPrefix + encodeLastPart(id));
    await Promise.all([
      ...local.map((place) => place.delete(id)),
      ...keys.map((key) => this.#store.scripts.deleteSnapshot([key], [])),
    ]);
  }

  async #find(): Promise<{
    local: SnapshotPlace[];
    others: [keyPrefix: string, isHere: boolean][];
  }> {
    const { notes } = await readNotes(this.#store, this.#key);
    const local = [...this.#local].flatMap((ref) => ref.deref() ?? []);
    for (const { keyPrefix } of local) notes.delete(keyPrefix);
    return { local, others: [...notes] };
  }
}
