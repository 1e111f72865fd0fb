import { storeError } from '../errors';
import { parseLayout } from './cursor';
import { loadScripts, type Store } from './scripts';

/**
 * The format and the count of partitions. Every partition has a copy, but the first one's decides: a
 * client with another count would look for an aggregate in a partition that may have no copy yet.
 */
export class Layout {
  /** As format 1 has it. A store enters format 2 at its first `archive` call. */
  readonly text: string;
  /** A write need not wait for `adopt`. */
  isAdopted = false;
  readonly #store: Store;
  readonly #key: string;
  /** Once true, only the scripts check, each on its own partition. */
  #isConfirmed = false;
  #adopting: Promise<void> | undefined;

  constructor(store: Store) {
    this.text = `format 1, partitions ${store.keys.partitions.length}`;
    this.#store = store;
    this.#key = store.keys.partitions[0].layout;
  }

  /** Compares ours with the stored one, if there is one. For reads, which must not store a layout. */
  async check(): Promise<void> {
    if (this.#isConfirmed) return;
    const { reply } = await this.#store.redis.send<string | null>(this.#key, ['GET', this.#key]);
    if (reply !== null) this.#confirm(reply);
  }

  /** Stores ours, or compares it. For writes, which share one request and so keep their order. */
  adopt(): Promise<void> {
    if (this.#adopting) return this.#adopting;
    const { redis } = this.#store;
    // It waits for the replicas, but leaves NOT_DURABLE to the write that follows.
    this.#adopting = loadScripts(redis, { isDurable: true })
      .adoptLayout([this.#key], [this.text])
      .then(({ reply }) => this.#confirm(reply[1]));
    // This runs just before the writes that have waited, so that no later one can pass them.
    this.#adopting.then(
      () => {
        this.isAdopted = true;
      },
      () => {
        this.#adopting = undefined;
      },
    );
    return this.#adopting;
  }

  mismatch(key: string, stored: string): Error {
    const message = `The store has "${stored}" in "${key}", and this client has "${this.text}". Pass the stored number of partitions, or upgrade the package for a newer format.`;
    return storeError('FORMAT_MISMATCH', message, { key });
  }

  #confirm(stored: string): void {
    if (parseLayout(stored).plain !== this.text) throw this.mismatch(this.#key, stored);
    this.#isConfirmed = true;
  }
}
