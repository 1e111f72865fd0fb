import { invalidArgument } from './arguments';

export const DAY_MS = 86_400_000;

/** A calendar day or month in one time zone. */
export interface Period {
  /** Its first day. Days are numbered from 1970-01-01, which is 0. */
  readonly day: number;
  /** Its first millisecond, and the first of the next period. */
  readonly start: number;
  readonly end: number;
}

/** A day as `2026-09-20`. */
export function dateOf(day: number): string {
  return new Date(day * DAY_MS).toISOString().slice(0, 10);
}

/** The days of one time zone. Lua knows no zones, so a script is told when a period starts and ends. */
export class Calendar {
  readonly #format: Intl.DateTimeFormat;

  /** The default is UTC. The process's own zone could differ from that of the next process. */
  constructor(timeZone: unknown = 'UTC') {
    try {
      this.#format = new Intl.DateTimeFormat('en-US', { timeZone: timeZone as string });
    } catch {
      throw invalidArgument('timeZone', "an IANA time zone, such as 'Asia/Shanghai'", timeZone);
    }
  }

  dayOf(time: number): number {
    const parts = this.#format.formatToParts(time);
    const part = (name: string): number => Number(parts.find(({ type }) => type === name)?.value);
    return Date.UTC(part('year'), part('month') - 1, part('day')) / DAY_MS;
  }

  periodAt(time: number, unit: 'day' | 'month'): Period {
    const today = this.dayOf(time);
    const date = new Date(today * DAY_MS);
    const firstOf = (months: number): number =>
      Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + months) / DAY_MS;
    const [day, next] = unit === 'day' ? [today, today + 1] : [firstOf(0), firstOf(1)];
    return { day, start: this.#startOf(day), end: this.#startOf(next) };
  }

  /** A binary search, since a change of the clocks can skip midnight or repeat it. */
  #startOf(day: number): number {
    let [low, high] = [(day - 1) * DAY_MS, (day + 1) * DAY_MS];
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      if (this.dayOf(middle) < day) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

/**
 * Which period it is by the server's clock. It starts as this process's guess. A script checks the
 * guess, and if that is wrong writes nothing and replies with its time.
 */
export class CurrentPeriod {
  readonly #periodAt: (time: number) => Period;
  #guess: Period;

  constructor(calendar: Calendar, unit: 'day' | 'month') {
    this.#periodAt = (time) => calendar.periodAt(time, unit);
    this.#guess = this.#periodAt(Date.now());
  }

  get guess(): Period {
    return this.#guess;
  }

  /** The period that has the server's time in it. It is the guess from now on. */
  at(serverMs: number): Period {
    const { start, end } = this.#guess;
    if (serverMs < start || serverMs >= end) this.#guess = this.#periodAt(serverMs);
    return this.#guess;
  }
}
