/** A new Map for each lone call would cost more than it saves. */
const DELETES_PER_MAP = 32;

/**
 * A Map for entries that last about as long as a call. Once V8 has moved a Map to its old generation,
 * the Map keeps deleted entries alive until a full garbage collection. So this one often starts
 * afresh when it is empty.
 */
export class ShortLivedMap<Key, Value> {
  #map = new Map<Key, Value>();
  #deletes = 0;

  get size(): number {
    return this.#map.size;
  }

  get(key: Key): Value | undefined {
    return this.#map.get(key);
  }

  set(key: Key, value: Value): void {
    this.#map.set(key, value);
  }

  delete(key: Key): void {
    this.#map.delete(key);
    if (++this.#deletes < DELETES_PER_MAP || this.#map.size > 0) return;
    this.#map = new Map();
    this.#deletes = 0;
  }

  keys(): IterableIterator<Key> {
    return this.#map.keys();
  }

  values(): IterableIterator<Value> {
    return this.#map.values();
  }
}
