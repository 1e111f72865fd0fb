interface Entry {
  result: Promise<unknown>;
  /** Until when `result` is given without asking Redis. */
  freshUntil: number;
  tookMs: number;
}

/** A read rests ten times as long as it costs, so a large system is polled less often. */
const REST_FACTOR = 10;
/** Nobody waits for a read that is known to be slower than this, if a recent result is at hand. */
const SLOW_MS = 300;
const RECENT_MS = 60_000;
const RETRY_MS = 1000;
const MAX_ENTRIES = 50;

const readTimes = new WeakMap<object, number>();

/** How many milliseconds ago the read of this result began. It is 0 for one that was not shared. */
export function ageOf(result: unknown): number {
  const now = performance.now();
  return now - (readTimes.get(result as object) ?? now);
}

/** Gives `result` the age of the oldest of its parts. */
export function madeOf<Result extends object>(parts: readonly object[], result: Result): Result {
  readTimes.set(result, performance.now() - Math.max(...parts.map(ageOf)));
  return result;
}

/** Gives all who ask for one thing the same answer for a while, so that more tabs cost Redis nothing. */
export class SharedReads {
  readonly #entries = new Map<string, Entry>();
  readonly #freshMs: number;

  constructor(freshMs: number) {
    this.#freshMs = freshMs;
  }

  get<Result extends object>(key: string, read: () => Promise<Result>): Promise<Result> {
    const now = performance.now();
    const last = this.#entries.get(key);
    const entry = last && now < last.freshUntil ? last : this.#start(read, last, now);
    this.#entries.delete(key);
    this.#entries.set(key, entry);
    const [leastRecent] = this.#entries.keys();
    if (this.#entries.size > MAX_ENTRIES) this.#entries.delete(leastRecent as string);
    return entry.result as Promise<Result>;
  }

  /** After a write, whose effect the next read must show. */
  clear(): void {
    this.#entries.clear();
  }

  #start(read: () => Promise<object>, last: Entry | undefined, now: number): Entry {
    const reading = read().then((result) => {
      readTimes.set(result, now);
      return result;
    });
    const servesLast = last && last.tookMs > SLOW_MS && now < last.freshUntil + RECENT_MS;
    const entry = {
      result: servesLast ? last.result : reading,
      freshUntil: Infinity,
      tookMs: 0,
    };
    const settle = (tookMs: number, freshMs: number): void => {
      // One slow read may only have met a stall of Redis.
      const costMs = Math.min(tookMs, last?.tookMs ?? 0);
      const freshUntil = performance.now() + Math.max(freshMs, costMs * REST_FACTOR);
      Object.assign(entry, { result: reading, tookMs, freshUntil });
    };
    reading.then(
      () => settle(performance.now() - now, this.#freshMs),
      // A failure took as long as its deadline, which says nothing of its cost.
      () => settle(0, RETRY_MS),
    );
    return entry;
  }
}
