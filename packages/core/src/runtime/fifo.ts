/** A queue of distinct objects, which any of them can leave in constant time. */
export class Fifo<Item extends object> implements Iterable<Item> {
  readonly #items = new Set<Item>();
  // A new iterator would step over every entry deleted so far. This one sees later additions.
  readonly #cursor: Iterator<Item> = this.#items.values();
  #first: Item | undefined;

  get size(): number {
    return this.#items.size;
  }

  get first(): Item | undefined {
    if (this.#first === undefined && this.#items.size > 0) this.#first = this.#cursor.next().value;
    return this.#first;
  }

  add(item: Item): void {
    this.#items.add(item);
  }

  /** False if it was not in the queue. */
  delete(item: Item): boolean {
    if (item === this.#first) this.#first = undefined;
    return this.#items.delete(item);
  }

  shift(): Item | undefined {
    const { first } = this;
    if (first) this.delete(first);
    return first;
  }

  [Symbol.iterator](): Iterator<Item> {
    return this.#items.values();
  }
}
