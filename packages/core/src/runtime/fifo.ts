import { LinkedList, type ListNode } from './linked-list';
import { ShortLivedMap } from './short-lived-map';

/**
 * A queue of distinct objects, which any of them can leave in constant time. A Set alone will not
 * do: a new iterator steps over every deleted entry, and a kept one keeps deleted items alive.
 */
export class Fifo<Item extends object> implements Iterable<Item> {
  readonly #list = new LinkedList<Item>();
  readonly #nodes = new ShortLivedMap<Item, ListNode<Item>>();

  get size(): number {
    return this.#nodes.size;
  }

  get first(): Item | undefined {
    return this.#list.first;
  }

  add(item: Item): void {
    if (!this.#nodes.get(item)) this.#nodes.set(item, this.#list.push(item));
  }

  /** False if it was not in the queue. */
  delete(item: Item): boolean {
    const node = this.#nodes.get(item);
    if (!node) return false;
    this.#nodes.delete(item);
    return this.#list.remove(node);
  }

  shift(): Item | undefined {
    const { first } = this;
    if (first) this.delete(first);
    return first;
  }

  [Symbol.iterator](): Iterator<Item> {
    return this.#nodes.keys();
  }
}
