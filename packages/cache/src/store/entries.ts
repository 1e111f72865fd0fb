import type { Context } from '../context';
import type { Keys } from '../keys';
import announceLua from '../lua/announce.lua';
import claimLua from '../lua/entry/claim.lua';
import commitLua from '../lua/entry/commit.lua';
import deleteLua from '../lua/entry/delete.lua';
import markStaleLua from '../lua/entry/mark-stale.lua';
import releaseLua from '../lua/entry/release.lua';
import renewLua from '../lua/entry/renew.lua';
import setLua from '../lua/entry/set.lua';
import sharedLua from '../lua/entry/shared.lua';
import { formatNotice, type Notice } from '../notice';
import type { Draft } from './format';
import { type Run, writer } from './scripts';

export interface Claim {
  readonly key: string;
  /** The `freshUntil` of the entry that would not do, or empty if there was none. */
  readonly seen: string;
  /** With a stale value to serve, the caller accepts a back-off. */
  readonly hasFallback: boolean;
  /** The owner of the lease that the caller has waited for, or empty. */
  readonly awaited: string;
}

/** Who asks for leases, and what the entries that it loads will be stamped with. */
export interface Claimant {
  readonly owner: string;
  readonly stamps: string;
  readonly leaseMs: number;
}

export type ClaimReply =
  | [kind: 'changed']
  | [kind: 'absent']
  | [kind: 'held', msLeft: number, owner: string, stamps: string]
  | [kind: 'cooling', msLeft: number]
  | [kind: 'granted', failures: number];

/** The scripts on an entry and its lease, a function each. */
export class Entries {
  readonly #keys: Keys;
  readonly #claim: Run<ClaimReply>;
  readonly #renew: Run<0 | 1>;
  readonly #commit: Run<0 | 1>;
  readonly #release: Run<0 | 1>;
  readonly #set: Run<1>;
  readonly #delete: Run<string>;
  readonly #markStale: Run<1>;
  readonly #announce: Run<1>;

  constructor({ port, keys }: Context) {
    this.#keys = keys;
    this.#claim = writer(port, sharedLua, claimLua);
    this.#renew = writer(port, sharedLua, renewLua);
    this.#commit = writer(port, sharedLua, commitLua);
    this.#release = writer(port, sharedLua, releaseLua);
    this.#set = writer(port, sharedLua, setLua);
    this.#delete = writer(port, sharedLua, deleteLua);
    this.#markStale = writer(port, sharedLua, markStaleLua);
    this.#announce = writer(port, announceLua);
  }

  claim(claim: Claim, { owner, stamps, leaseMs }: Claimant, obsolete: string): Promise<ClaimReply> {
    const { key, seen, hasFallback, awaited } = claim;
    const args = [seen, owner, stamps, String(leaseMs), hasFallback ? '1' : '0', obsolete, awaited];
    return this.#claim(this.#pair(key), args);
  }

  async renew(key: string, owner: string, leaseMs: number): Promise<boolean> {
    return (await this.#renew([this.#keys.lease(key)], [owner, String(leaseMs)])) === 1;
  }

  async commit(key: string, owner: string, draft: Draft): Promise<boolean> {
    const args = [this.#keys.wakeChannel, key, owner, ...draft];
    return (await this.#commit(this.#pair(key), args)) === 1;
  }

  async release(key: string, owner: string, backoffMs = 0, failures = 0): Promise<void> {
    const args = [this.#keys.wakeChannel, key, owner, String(backoffMs), String(failures)];
    await this.#release([this.#keys.lease(key)], args);
  }

  async set(key: string, draft: Draft): Promise<void> {
    await this.#set(this.#pair(key), [...this.#audience(key), ...draft]);
  }

  /** Gives the stamps of the value that it removed, or empty text. */
  delete(key: string): Promise<string> {
    return this.#delete(this.#pair(key), this.#audience(key));
  }

  async markStale(key: string): Promise<void> {
    await this.#markStale(this.#pair(key), this.#audience(key));
  }

  async announce(notice: Notice): Promise<void> {
    await this.#announce([this.#keys.dropChannel], [formatNotice(notice)]);
  }

  #pair(key: string): string[] {
    return [this.#keys.entry(key), this.#keys.lease(key)];
  }

  #audience(key: string): string[] {
    return [this.#keys.wakeChannel, key, this.#keys.dropChannel];
  }
}
