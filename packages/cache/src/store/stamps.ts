import { randomUUID } from 'node:crypto';
import { formatInvalidation, type Invalidation } from '../invalidation';
import type { Keys } from '../keys';
import type { EntrySettings, Settings } from '../settings';
import { lifeMsOf } from './format';
import type { Reads } from './reads';
import type { CacheScripts } from './scripts';

/** An entry's or a load's copy of the stamps. It is stored as JSON. */
export type StampList = [cache: string, ...tags: [tag: string, stamp: string][]];

/** Gives `undefined` for text that is not a list of stamps. */
export function parseStamps(text: string): StampList | undefined {
  try {
    const list: unknown = JSON.parse(text);
    const isPair = (pair: unknown): boolean => Array.isArray(pair) && typeof pair[0] === 'string';
    const isList = Array.isArray(list) && typeof list[0] === 'string';
    return isList && list.slice(1).every(isPair) ? (list as StampList) : undefined;
  } catch {
    return undefined;
  }
}

export function tagsOf([, ...tags]: StampList): string[] {
  return tags.map(([tag]) => tag);
}

/** Whether `text` is the list of an entry that has this stamp and no tags. */
export function isOnlyStamp(text: string, stamp: string | null | undefined): boolean {
  return !!stamp && text.length === stamp.length + '[""]'.length && text.startsWith(stamp, 2);
}

/**
 * The cache and each tag have a random stamp. An entry copies them before its value is loaded, and
 * is valid only while all are unchanged. So removing one key invalidates any number of entries.
 */
export class Stamps {
  readonly #scripts: CacheScripts;
  readonly #keys: Keys;
  readonly #reads: Reads;
  readonly #settings: Settings;
  readonly #issuing = new Map<string, Promise<string>>();

  constructor(scripts: CacheScripts, keys: Keys, reads: Reads, settings: Settings) {
    this.#scripts = scripts;
    this.#keys = keys;
    this.#reads = reads;
    this.#settings = settings;
  }

  /** The stamps for a new entry, made to outlast it and its load. */
  async issue({ ttlMs, missingTtlMs, tags }: EntrySettings): Promise<string> {
    const lifeMs = String(lifeMsOf(this.#settings, ttlMs, missingTtlMs));
    const list = await Promise.all([
      this.#issueOnce(this.#keys.stamp, lifeMs),
      ...tags.map(async (tag) => [tag, await this.#issueOnce(this.#keys.tag(tag), lifeMs)]),
    ]);
    return JSON.stringify(list);
  }

  /** Whether none of the stamps has been revoked. `undefined` if Redis did not answer. */
  async areCurrent([cache, ...tags]: StampList): Promise<boolean | undefined> {
    const [current, ...ofTags] = await Promise.all([
      this.#reads.stamp(this.#keys.stamp),
      ...tags.map(([tag]) => this.#reads.stamp(this.#keys.tag(tag))),
    ]);
    if (current === undefined || ofTags.includes(undefined)) return undefined;
    return current === cache && tags.every(([, stamp], index) => stamp === ofTags[index]);
  }

  async revoke(invalidation: Invalidation): Promise<void> {
    const key = invalidation.kind === 'tag' ? this.#keys.tag(invalidation.name) : this.#keys.stamp;
    await this.#scripts.revokeStamp(
      [key],
      [this.#keys.dropChannel, formatInvalidation(invalidation)],
    );
  }

  /** The loads of one tick share a request, which spares the one slot that holds all stamps. */
  #issueOnce(key: string, lifeMs: string): Promise<string> {
    if (this.#issuing.size === 0) process.nextTick(() => this.#issuing.clear());
    const request = `${lifeMs}:${key}`;
    const stamp =
      this.#issuing.get(request) ??
      this.#scripts.issueStamp([key], [randomUUID(), lifeMs]).then(({ reply }) => reply[1]);
    this.#issuing.set(request, stamp);
    return stamp;
  }
}
