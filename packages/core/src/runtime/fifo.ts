import { List, type Place } from './list';
import { ShortLivedMap } from './short-lived-map';

/**
 * A queue of distinct objects, which any of them can leave in constant time. A Set alone will not
 * do: a new iterator steps over every deleted entry, and a kept one keeps deleted items alive.
 */
export class Fifo<Item extends object> implements Iterable<Item> {
  readonly #list = new List<Item>();
  readonly #places = new ShortLivedMap<Item, Place<Item>>();

  get size(): number {
    return this.#list.size;
  }

  get first(): Item | undefined {
    return this.#list.first;
  }

  add(item: Item): void {
    if (!this.#places.get(item)) this.#places.set(item, this.#list.push(item));
  }

  /** False if it was not in the queue. */
  delete(item: Item): boolean {
    const place = this.#places.get(item);
    if (!place) return false;
    this.#list.remove(place);
    this.#places.delete(item);
    return true;
  }

  shift(): Item | undefined {
    const { first } = this;
    if (first) this.delete(first);
    return first;
  }

  [Symbol.iterator](): Iterator<Item> {
    return this.#places.keys();
  }
}
