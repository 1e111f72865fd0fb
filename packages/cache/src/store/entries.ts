import { formatInvalidation, type Invalidation } from '../invalidation';
import type { Keys } from '../keys';
import type { EntryArgs } from './format';
import { type CacheScripts, type ClaimReply, isOk } from './scripts';

/** What a caller knows about a key when it asks for the key's lease. */
export interface Claim {
  readonly key: string;
  /** The version of the entry that it read and could not serve, or empty if there was none. */
  readonly version: string;
  /** A caller that has a stale value to serve accepts a back-off in place of the lease. */
  readonly hasFallback: boolean;
  /** The holder of the lease that it has waited for, or empty. */
  readonly awaited: string;
}

/** The load that asks for a lease, and the stamps that its entries will carry. */
interface Claimant {
  readonly owner: string;
  readonly stamps: string;
  readonly leaseMs: number;
}

/** The scripts on an entry and its lease, a function each. */
export class Entries {
  readonly #scripts: CacheScripts;
  readonly #keys: Keys;

  constructor(scripts: CacheScripts, keys: Keys) {
    this.#scripts = scripts;
    this.#keys = keys;
  }

  /** `obsolete` names a holder whose lease may be taken, or is empty. */
  async claim(claim: Claim, claimant: Claimant, obsolete: string): Promise<ClaimReply> {
    const { key, version, hasFallback, awaited } = claim;
    const { owner, stamps, leaseMs } = claimant;
    const args = [version, owner, stamps, `${leaseMs}`, hasFallback ? '1' : '0', obsolete, awaited];
    return (await this.#scripts.claim(this.#entryAndLease(key), args)).reply;
  }

  renew(key: string, owner: string, leaseMs: number): Promise<boolean> {
    return isOk(this.#scripts.renew([this.#keys.lease(key)], [owner, `${leaseMs}`]));
  }

  commit(key: string, owner: string, entry: EntryArgs): Promise<boolean> {
    const args = [this.#keys.wakeChannel, key, owner, ...entry];
    return isOk(this.#scripts.commit(this.#entryAndLease(key), args));
  }

  async release(key: string, owner: string, backoffMs = 0, failures = 0): Promise<void> {
    const args = [this.#keys.wakeChannel, key, owner, `${backoffMs}`, `${failures}`];
    await this.#scripts.release([this.#keys.lease(key)], args);
  }

  async set(key: string, entry: EntryArgs): Promise<void> {
    await this.#scripts.set(this.#entryAndLease(key), [...this.#publishArgs(key), ...entry]);
  }

  /** Gives the stamps of the value that it removed, or empty text. */
  async delete(key: string): Promise<string> {
    const { reply } = await this.#scripts.delete(this.#entryAndLease(key), this.#publishArgs(key));
    return reply[0] === 'deleted' ? reply[1] : '';
  }

  async markStale(key: string): Promise<void> {
    await this.#scripts.markStale(this.#entryAndLease(key), this.#publishArgs(key));
  }

  async announce(invalidation: Invalidation): Promise<void> {
    await this.#scripts.announce([this.#keys.dropChannel], [formatInvalidation(invalidation)]);
  }

  #entryAndLease(key: string): string[] {
    return [this.#keys.entry(key), this.#keys.lease(key)];
  }

  #publishArgs(key: string): string[] {
    return [this.#keys.wakeChannel, key, this.#keys.dropChannel];
  }
}
