import { ShortLivedMap } from './short-lived-map';

interface Node<Item> {
  readonly item: Item;
  previous: Node<Item> | undefined;
  next: Node<Item> | undefined;
}

/**
 * A queue of distinct objects, which any of them can leave in constant time. A Set alone will not
 * do: a new iterator steps over every deleted entry, and a kept one keeps deleted items alive.
 */
export class Fifo<Item extends object> implements Iterable<Item> {
  readonly #nodes = new ShortLivedMap<Item, Node<Item>>();
  #head: Node<Item> | undefined;
  #tail: Node<Item> | undefined;

  get size(): number {
    return this.#nodes.size;
  }

  get first(): Item | undefined {
    return this.#head?.item;
  }

  add(item: Item): void {
    if (this.#nodes.get(item)) return;
    const node = { item, previous: this.#tail, next: undefined };
    if (this.#tail) this.#tail.next = node;
    else this.#head = node;
    this.#tail = node;
    this.#nodes.set(item, node);
  }

  /** False if it was not in the queue. */
  delete(item: Item): boolean {
    const node = this.#nodes.get(item);
    if (!node) return false;
    const { previous, next } = node;
    if (previous) previous.next = next;
    else this.#head = next;
    if (next) next.previous = previous;
    else this.#tail = previous;
    node.next = node.previous = undefined;
    this.#nodes.delete(item);
    return true;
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
