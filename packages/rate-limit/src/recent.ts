const GENERATION_SIZE = 5000;

/** A map that keeps at least the 5,000 ids that were last used, and at most twice as many. */
export class Recent<Value> {
  #newer = new Map<string, Value>();
  #older = new Map<string, Value>();

  get(id: string): Value | undefined {
    const value = this.#newer.get(id);
    if (value !== undefined) return value;
    const older = this.#older.get(id);
    if (older !== undefined) this.set(id, older);
    return older;
  }

  set(id: string, value: Value): void {
    this.#older.delete(id);
    if (this.#newer.set(id, value).size < GENERATION_SIZE) return;
    this.#older = this.#newer;
    this.#newer = new Map();
  }

  delete(id: string): void {
    this.#newer.delete(id);
    this.#older.delete(id);
  }
}
