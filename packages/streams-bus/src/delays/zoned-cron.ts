import { DAY_MS } from '@x/redis-core';
import { Cron } from 'croner';

/** By lower-case name. Each is slow to make, and takes tens of kilobytes. */
const offsetFormats = new Map<string, Intl.DateTimeFormat>();

/** Throws if the zone is unknown. */
export function offsetFormatOf(timeZone: string): Intl.DateTimeFormat {
  const name = timeZone.toLowerCase();
  const format =
    offsetFormats.get(name) ??
    new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
  offsetFormats.set(name, format);
  return format;
}

/** The times at which a cron pattern matches in one time zone. */
export class ZonedCron {
  readonly #cron: Cron;
  readonly #format: Intl.DateTimeFormat;
  /** The pattern on a clock that never jumps, if it names fixed times of the day. */
  readonly #wallClock: Cron | undefined;

  constructor(pattern: string, timeZone: string) {
    // With no function to call, croner starts no timer. By its default rule a list of times, such as
    // `30 2,14`, would lose a tick or gain one when the clocks change.
    this.#cron = new Cron(pattern, { timezone: timeZone, fixedTimeRule: 'no-wildcard' });
    this.#format = offsetFormatOf(timeZone);
    const fields = pattern.split(' ');
    const isFixed = /^[\d,-]+$/.test(fields.slice(0, fields.length === 5 ? 2 : 3).join(''));
    if (isFixed) this.#wallClock = new Cron(pattern, { utcOffset: 0 });
  }

  /** The first tick after `time`, or Infinity. */
  tickAfter(time: number): number {
    return Math.min(
      this.#cron.nextRun(new Date(time))?.getTime() ?? Infinity,
      this.#jumpOverNext(time),
    );
  }

  /**
   * When the clocks jump over the next match, or Infinity if they do not. croner leaves out a skipped
   * time if the jump ends on another day, as it does in Greenland.
   */
  #jumpOverNext(time: number): number {
    const wall = this.#wallClock?.nextRun(new Date(time + this.#offsetAt(time)))?.getTime();
    if (wall === undefined) return Infinity;
    const [before, after] = [this.#offsetAt(wall - DAY_MS), this.#offsetAt(wall + DAY_MS)];
    let [low, high] = [wall - after, wall - before];
    if (after <= before || this.#offsetAt(low) !== before || this.#offsetAt(high) !== after)
      return Infinity;
    while (high - low > 1) {
      const middle = Math.floor((low + high) / 2);
      if (this.#offsetAt(middle) === before) low = middle;
      else high = middle;
    }
    return high;
  }

  #offsetAt(time: number): number {
    const [, sign, hours = 0, minutes = 0] =
      /GMT([+-])(\d+):(\d+)/.exec(this.#format.format(time)) ?? [];
    return (sign === '-' ? -60_000 : 60_000) * (60 * Number(hours) + Number(minutes));
  }
}
