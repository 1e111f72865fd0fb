/** An item's place in a list. */
export interface Place<Item> {
  readonly item: Item;
  previous: Place<Item> | undefined;
  next: Place<Item> | undefined;
}

/** A linked list. Whoever keeps an item's place can remove it with no lookup. */
export class List<Item> {
  size = 0;
  #head: Place<Item> | undefined;
  #tail: Place<Item> | undefined;

  get first(): Item | undefined {
    return this.#head?.item;
  }

  push(item: Item): Place<Item> {
    const place = { item, previous: this.#tail, next: undefined };
    if (this.#tail) this.#tail.next = place;
    else this.#head = place;
    this.#tail = place;
    this.size++;
    return place;
  }

  /** Call it once for a place. */
  remove(place: Place<Item>): void {
    const { previous, next } = place;
    if (previous) previous.next = next;
    else this.#head = next;
    if (next) next.previous = previous;
    else this.#tail = previous;
    place.next = place.previous = undefined;
    this.size--;
  }

  toArray(): Item[] {
    const items: Item[] = [];
    for (let place = this.#head; place; place = place.next) items.push(place.item);
    return items;
  }
}
