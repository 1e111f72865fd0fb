import { types } from 'node:util';
import {
  checkFunction,
  checkName,
  checkSignal,
  type Id,
  invalidArgument,
  unlessAborted,
} from '@x/redis-core';
import type { Parts } from './assemble';
import { forEachInChunks } from './chunks';
import { currentLoader } from './load/loader-pool';
import { isServable, type Lookup } from './load/read-through';
import type { Request } from './load/request';
import type { Look, Sighting } from './read/reader';
import { LOAD_OPTIONS, type Terms, termsOf } from './settings';
import type { Loader, LoadOptions, ManyLoader } from './types';

const INVALID: Sighting<never> = { state: 'fresh', value: undefined, seen: '' };

/** The three reading calls: their arguments, their counts, and the short way for a hit. */
export class Lookups<Value> {
  readonly #parts: Parts<Value>;
  readonly #defaultTerms: Terms;

  constructor(parts: Parts<Value>) {
    this.#parts = parts;
    this.#defaultTerms = termsOf(parts.context.settings, {});
  }

  /** A loader that is running may finish its work while the cache closes. */
  assertOpen(): void {
    const { context, pool } = this.#parts;
    if (!context.lifecycle.isOpen && !pool.accepts(currentLoader())) context.lifecycle.assertOpen();
  }

  isValid(key: string): boolean {
    const { isValidKey } = this.#parts.context.settings;
    if (!isValidKey) return true;
    const verdict: unknown = isValidKey(key);
    // A promise is truthy, and would let every key through.
    if (verdict instanceof Promise) {
      verdict.catch(() => undefined);
      throw invalidArgument('isValidKey', 'synchronous', isValidKey);
    }
    this.#parts.context.port.mistakes.checkSynchronous('isValidKey', verdict);
    return Boolean(verdict);
  }

  async get(id: Id): Promise<Value | undefined> {
    this.assertOpen();
    const look = this.#look(checkName('id', id));
    const { lifecycle } = this.#parts.context;
    const sighting = this.#count(look instanceof Promise ? await lifecycle.track(look) : look);
    return isServable(sighting) ? sighting.value : undefined;
  }

  /** Not `async`, so that a hit pays for one promise only. It throws on bad arguments. */
  getOrLoad(id: Id, loader: Loader<unknown>, options?: LoadOptions): Promise<Value | undefined> {
    this.assertOpen();
    const key = checkName('id', id);
    checkFunction('loader', loader);
    const terms = this.#termsOf('cache.getOrLoad', options);
    const signal = checkSignal(options?.signal);
    const look = this.#look(key);
    if (!(look instanceof Promise)) return Promise.resolve(this.#count(look).value);
    return unlessAborted(this.#finishOne(key, look, loader, terms, signal), signal);
  }

  async getOrLoadMany<Key extends Id>(
    ids: readonly Key[],
    loader: ManyLoader<Key, unknown>,
    options?: LoadOptions,
  ): Promise<(Value | undefined)[]> {
    this.assertOpen();
    if (!Array.isArray(ids)) throw invalidArgument('ids', 'an array', ids);
    const given: Key[] = Array.from(ids);
    const keys = given.map((id) => checkName('ids', id));
    checkFunction('loader', loader);
    const terms = this.#termsOf('cache.getOrLoadMany', options);
    const signal = checkSignal(options?.signal);
    const { context, readThrough } = this.#parts;
    const call = { load: manyLoad(given, loader), terms, parent: currentLoader(), signal };
    const finish = async (): Promise<(Value | undefined)[]> => {
      const lookups = new Array<Lookup<Value>>(keys.length);
      await forEachInChunks(keys, async (key, index) => {
        lookups[index] = { key, sighting: this.#count(await this.#look(key)) };
      });
      await readThrough.complete(call, lookups);
      return lookups.map(({ sighting }) => sighting.value);
    };
    return unlessAborted(context.lifecycle.track(finish()), signal);
  }

  async #finishOne(
    key: string,
    look: Promise<Sighting<Value>>,
    loader: Loader<unknown>,
    terms: Terms,
    signal: AbortSignal | undefined,
  ): Promise<Value | undefined> {
    const { context, readThrough } = this.#parts;
    const parent = currentLoader();
    context.lifecycle.enter();
    try {
      const sighting = this.#count(await look);
      if (sighting.state === 'fresh' || sighting.state === 'local') return sighting.value;
      const lookup = { key, sighting };
      const load: Request['load'] = async (_, loadContext) => [await loader(loadContext)];
      await readThrough.complete({ load, terms, parent, signal }, [lookup]);
      return lookup.sighting.value;
    } finally {
      context.lifecycle.leave();
    }
  }

  #termsOf(owner: string, options: LoadOptions | undefined): Terms {
    if (options === undefined) return this.#defaultTerms;
    const { settings, port, failedWrites } = this.#parts.context;
    const terms = termsOf(settings, port.mistakes.checkOptions(owner, options, LOAD_OPTIONS));
    failedWrites.noteTtl(terms.ttlMs);
    return terms;
  }

  #look(key: string): Look<Value> {
    return this.isValid(key) ? this.#parts.reader.look(key) : INVALID;
  }

  #count(sighting: Sighting<Value>): Sighting<Value> {
    const { stats } = this.#parts.context;
    const { state } = sighting;
    if (state === 'local') stats.localHits++;
    else if (sighting === INVALID) stats.invalidKeys++;
    else if (state === 'fresh') stats.hits++;
    else if (state === 'stale') stats.staleHits++;
    else if (state === 'unknown') stats.bypasses++;
    else stats.misses++;
    return sighting;
  }
}

/** The loader gets ids as the caller gave them, and may answer with `7`, `7n` or `'7'`. */
function manyLoad<Key extends Id>(ids: Key[], loader: ManyLoader<Key, unknown>): Request['load'] {
  return async (keys, context) => {
    const idsByKey = new Map(ids.map((id) => [String(id), id]));
    const found = await loader(
      keys.map((key) => idsByKey.get(key) as Key),
      context,
    );
    if (!(found instanceof Map || types.isMap(found))) {
      throw invalidArgument("The loader's result", 'a Map from id to value', found);
    }
    const values = new Map<string, unknown>();
    for (const [id, value] of found) values.set(checkName("An id in the loader's Map", id), value);
    return keys.map((key) => values.get(key));
  };
}
