/** One direction of a link of limited speed. Chunks leave it in the order that they entered. */
export class Throttle {
  readonly #bytesPerMs: number;
  readonly #queue: { readonly dueAt: number; deliver(): void }[] = [];
  #freeAt = 0;

  constructor(bytesPerSecond: number) {
    this.#bytesPerMs = bytesPerSecond / 1000;
  }

  /** Calls `deliver` once the link has carried what came before, and then `bytes` more. */
  after(bytes: number, deliver: () => void): void {
    // Timers fire a little late. A sender that was only waiting for one loses no time by that.
    this.#freeAt = Math.max(this.#freeAt, performance.now() - 2) + bytes / this.#bytesPerMs;
    if (this.#queue.push({ dueAt: this.#freeAt, deliver }) === 1) this.#wait();
  }

  #wait(): void {
    const next = this.#queue[0];
    if (!next) return;
    setTimeout(
      () => {
        next.deliver();
        this.#queue.shift();
        this.#wait();
      },
      Math.max(next.dueAt - performance.now(), 0),
    ).unref();
  }
}
