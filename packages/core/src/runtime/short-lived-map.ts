/**
 * A Map for entries that last about as long as a call. Once V8 has moved a Map to its old generation,
 * the Map keeps deleted entries alive until a full garbage collection. So this one starts afresh
 * whenever it is empty.
 */
export class ShortLivedMap<Key, Value> {
  #map = new Map<Key, Value>();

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
    if (this.#map.delete(key) && this.#map.size === 0) this.#map = new Map();
  }

  keys(): IterableIterator<Key> {
    return this.#map.keys();
  }

  values(): IterableIterator<Value> {
    return this.#map.values();
  }
}
