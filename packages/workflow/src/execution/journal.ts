import { setTimeout as sleep } from 'node:timers/promises';
import { backoffMs, Lease, type LeaseHolder } from '@x/redis-core';
import type { Definition } from '../definition';
import type { Entry, History } from '../history';
import type { Exit, Store, Taken } from '../store';

const RETRY = { firstMs: 50, maxMs: 2000 };

export interface JournalHooks {
  onNews(): void;
  onLost(): void;
}

/** An owner's hold on a run: its lease, and its writes, which go one at a time. */
export class Journal implements LeaseHolder {
  readonly lease: Lease;
  /** The server's time at the last write. Every signal up to then is known. */
  now: number;
  /** The size of the history, with what is unsent. */
  bytes: number;
  /** Something may have come from outside since the last write. */
  hasNews = false;
  readonly #store: Store;
  readonly #taken: Taken;
  readonly #hooks: JournalHooks;
  #unsent: [entry: Entry, text: string][] = [];
  #answeredAt = performance.now();
  #writes = 0;
  #seen: number;

  constructor({ store, watchdog }: Definition, taken: Taken, leaseMs: number, hooks: JournalHooks) {
    this.#store = store;
    this.#taken = taken;
    this.#hooks = hooks;
    this.now = taken.now;
    this.bytes = taken.header.bytes;
    this.#seen = taken.length;
    this.lease = new Lease(watchdog, this, { leaseMs, renew: true }, taken.sentAt);
  }

  get hasUnsent(): boolean {
    return this.#unsent.length > 0;
  }

  /** An estimate of the time until the server's clock shows `time`. */
  msUntil(time: number): number {
    return time - this.now - (performance.now() - this.#answeredAt);
  }

  add(entry: Entry): void {
    const text = JSON.stringify(entry);
    this.bytes += Buffer.byteLength(text);
    this.#unsent.push([entry, text]);
  }

  /** Stores what was added, and tries for as long as the lease lasts. Gives what came from outside. */
  async write({ stop, retrying }: History, exit?: Exit): Promise<Entry[] | 'left' | 'lost'> {
    const sent = this.#unsent.splice(0);
    const entries = sent.map(([, text]) => text);
    const flags = { isStopping: stop !== undefined, isRetrying: retrying.size > 0 };
    const commit = { write: ++this.#writes, seen: this.#seen, entries, exit, ...flags };
    const { redis } = this.#store;
    this.hasNews = false;
    for (let failures = 0; ; failures++) {
      const news = await this.#store.commit(this.#taken, commit).catch(redis.report);
      // The owner of a sleeping run may write once more, to say that it is stuck.
      if (news === 'left' && sent.length > 0) this.#seen++;
      if (typeof news === 'string') return news;
      if (news) {
        [this.now, this.#seen, this.#answeredAt] = [news.now, news.length, performance.now()];
        for (const [entry] of sent) entry.at = news.now;
        for (const entry of news.entries) this.bytes += Buffer.byteLength(JSON.stringify(entry));
        return news.entries;
      }
      await sleep(backoffMs(failures, RETRY), undefined, { ref: false });
      if (!this.lease.isHeld()) return 'lost';
    }
  }

  async renew(leaseMs: number): Promise<boolean> {
    const length = await this.#store.renew(this.#taken, leaseMs);
    // The message that announced it may have been lost.
    if (length !== undefined && length > this.#seen) this.#hooks.onNews();
    return length !== undefined;
  }

  onLost(): void {
    this.#hooks.onLost();
  }
}
