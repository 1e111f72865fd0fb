import { clockLua, type Redis } from '@x/redis-core';
import { lockKey } from '../keys';
import renew from '../lua/mutex/renew.lua';
import acquire from '../lua/quorum/acquire.lua';
import release from '../lua/quorum/release.lua';
import holder from '../lua/shared/holder.lua';
import type { Owners } from '../server/owners';
import { defineLockScripts, type LockScripts } from '../server/scripts';
import { serverLockSpec } from '../server/ticket';
import { MUTEX, type Ticket } from '../spec';

/** Once a majority has answered, a server that has been silent this long is not waited for. */
export const LAG_MS = 100;

const loadScripts = /* @__PURE__ */ defineLockScripts({
  acquire: [holder, acquire],
  renew: [clockLua, holder, renew],
  release: [holder, release],
});

/** One of a quorum's servers. */
export class Voter {
  readonly #namespace: string;
  readonly #owners: Owners;
  readonly #scripts: LockScripts;
  #unanswered = 0;
  /** Since when we have been asking with no answer. */
  #silentSince = Infinity;

  constructor(redis: Redis, owners: Owners) {
    this.#namespace = redis.namespace;
    this.#owners = owners;
    this.#scripts = loadScripts(redis);
  }

  get isLagging(): boolean {
    return performance.now() - this.#silentSince > LAG_MS;
  }

  /** A lagging server gets one request at a time, so that they do not pile up in its client. */
  get isWorthAsking(): boolean {
    return this.#unanswered === 0 || !this.isLagging;
  }

  newTicket(name: string, ttlMs: number): Ticket {
    const keys = [lockKey(this.#namespace, 'quorum:', name)];
    const location = {
      owners: this.#owners,
      scripts: this.#scripts,
      keys,
      releaseKeys: keys,
      args: [],
    };
    return serverLockSpec({ name, id: name, ...MUTEX }, location).newTicket(ttlMs);
  }

  async watch<T>(request: Promise<T>): Promise<T> {
    this.#unanswered++;
    if (this.#silentSince === Infinity) this.#silentSince = performance.now();
    try {
      const answer = await request;
      this.#silentSince = this.#unanswered > 1 ? performance.now() : Infinity;
      return answer;
    } finally {
      this.#unanswered--;
    }
  }
}
