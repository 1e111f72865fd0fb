export interface Turn {
  /** Settles when the earlier turns have ended. Absent for the first. */
  readonly previous: Promise<unknown> | undefined;
  /** Safe to call twice, and before the turn has begun. */
  end(): void;
}

/** Puts the calls that are nested in one lock in order. */
export class Turns {
  readonly #unfinished = new Set<Turn>();
  #allEnded: Promise<unknown> | undefined;

  get hasUnfinished(): boolean {
    return this.#unfinished.size > 0;
  }

  /** Settles when every turn so far has ended. */
  get allEnded(): Promise<unknown> | undefined {
    return this.#allEnded;
  }

  take(): Turn {
    const previous = this.#allEnded;
    let onEnd: () => void;
    const ended = new Promise<void>((resolve) => {
      onEnd = resolve;
    });
    const turn: Turn = { previous, end: () => this.#unfinished.delete(turn) && onEnd() };
    this.#unfinished.add(turn);
    this.#allEnded = previous ? previous.then(() => ended) : ended;
    return turn;
  }
}
