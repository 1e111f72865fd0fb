/** An item's place in a list. Only the list changes it. */
export interface ListNode<Item> {
  readonly item: Item;
  previous: ListNode<Item> | undefined;
  next: ListNode<Item> | undefined;
}

/** A queue that any item can leave in constant time, for whoever has kept its node. */
export class LinkedList<Item> {
  #head: ListNode<Item> | undefined;
  #tail: ListNode<Item> | undefined;

  get head(): ListNode<Item> | undefined {
    return this.#head;
  }

  get first(): Item | undefined {
    return this.#head?.item;
  }

  push(item: Item): ListNode<Item> {
    const node = { item, previous: this.#tail, next: undefined };
    if (this.#tail) this.#tail.next = node;
    else this.#head = node;
    this.#tail = node;
    return node;
  }

  /** False if it has left before. */
  remove(node: ListNode<Item>): boolean {
    const { previous, next } = node;
    if (!previous && node !== this.#head) return false;
    if (previous) previous.next = next;
    else this.#head = next;
    if (next) next.previous = previous;
    else this.#tail = previous;
    node.previous = undefined;
    node.next = undefined;
    return true;
  }

  shift(): Item | undefined {
    const head = this.#head;
    if (head) this.remove(head);
    return head?.item;
  }
}
