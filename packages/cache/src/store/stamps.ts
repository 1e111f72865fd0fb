import { randomUUID } from 'node:crypto';
import type { Context } from '../context';
import issueLua from '../lua/stamp/issue.lua';
import revokeLua from '../lua/stamp/revoke.lua';
import { formatNotice, type Notice } from '../notice';
import type { Terms } from '../settings';
import { lifeMsOf } from './format';
import type { Reads } from './reads';
import { type Run, writer } from './scripts';

/** An entry's or a load's copy of the stamps. It is stored as JSON. */
export type StampList = [cache: string, ...tags: [tag: string, stamp: string][]];

/** Gives `undefined` for any other text. */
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
 * is valid only while they all still stand. So removing one key invalidates any number of entries.
 */
export class Stamps {
  readonly #context: Context;
  readonly #reads: Reads;
  readonly #issue: Run<string>;
  readonly #revoke: Run<1>;
  readonly #issuing = new Map<string, Promise<string>>();

  constructor(context: Context, reads: Reads) {
    this.#context = context;
    this.#reads = reads;
    this.#issue = writer(context.port, issueLua);
    this.#revoke = writer(context.port, revokeLua);
  }

  /** The stamps for a new entry, made to outlast it and its load. */
  async issue({ ttlMs, missingTtlMs, tags }: Terms): Promise<string> {
    const { keys, settings } = this.#context;
    const lifeMs = String(lifeMsOf(settings, ttlMs, missingTtlMs));
    const list = await Promise.all([
      this.#issueOnce(keys.stamp, lifeMs),
      ...tags.map(async (tag) => [tag, await this.#issueOnce(keys.tag(tag), lifeMs)]),
    ]);
    return JSON.stringify(list);
  }

  /** `undefined` if Redis did not answer. */
  async stillStand([cache, ...tags]: StampList): Promise<boolean | undefined> {
    const { keys } = this.#context;
    const [current, ...ofTags] = await Promise.all([
      this.#reads.stamp(keys.stamp),
      ...tags.map(([tag]) => this.#reads.stamp(keys.tag(tag))),
    ]);
    if (current === undefined || ofTags.includes(undefined)) return undefined;
    return current === cache && tags.every(([, stamp], index) => stamp === ofTags[index]);
  }

  async revoke(notice: Notice): Promise<void> {
    const { keys } = this.#context;
    const key = notice.kind === 'tag' ? keys.tag(notice.name) : keys.stamp;
    await this.#revoke([key], [keys.dropChannel, formatNotice(notice)]);
  }

  /** The loads of one tick share a request, which spares the one slot that holds all stamps. */
  #issueOnce(key: string, lifeMs: string): Promise<string> {
    if (this.#issuing.size === 0) process.nextTick(() => this.#issuing.clear());
    const request = `${lifeMs}:${key}`;
    const stamp = this.#issuing.get(request) ?? this.#issue([key], [randomUUID(), lifeMs]);
    this.#issuing.set(request, stamp);
    return stamp;
  }
}
