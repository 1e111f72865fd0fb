import { checkDuration, checkText, invalidArgument, messageOf } from '@x/redis-core';
import { Cron } from 'croner';
import type { Firing } from '../store/delays';
import type { Missed, ScheduleOptions } from '../types';

/** As it is stored, in JSON. */
type Rule = { readonly missed: Missed } & (
  | { readonly everyMs: number; readonly cron?: undefined; readonly timeZone?: undefined }
  | { readonly cron: string; readonly timeZone: string; readonly everyMs?: undefined }
);

const MISSED: readonly Missed[] = ['latest', 'all', 'none'];
const MIN_EVERY_MS = 10;
const MAX_TICKS_AT_ONCE = 100;
/** A tick that is later than this has been missed, even if the next one is not due yet. */
const GRACE_MS = 5000;
/** The last time that a Date can hold. */
const NEVER = 8.64e15;

/** When a schedule ticks. */
export class Timing {
  readonly rule: Rule;
  readonly #cron: Cron | undefined;

  private constructor(rule: Rule) {
    this.rule = rule;
    if (rule.cron === undefined) return;
    // With no function to call, croner starts no timer. By its default rule a list of times, such as
    // `30 2,14`, would lose a tick or gain one when the clocks change.
    this.#cron = new Cron(rule.cron, { timezone: rule.timeZone, fixedTimeRule: 'no-wildcard' });
  }

  static parse(stored: string): Timing {
    return Timing.check(JSON.parse(stored));
  }

  static check(options: Omit<ScheduleOptions, 'payload'>): Timing {
    const { cron, everyMs, timeZone, missed = 'latest' } = options;
    if (!MISSED.includes(missed))
      throw invalidArgument('missed', "'latest', 'all' or 'none'", missed);
    if (everyMs === undefined) return Timing.#ofCron(cron, timeZone ?? 'UTC', missed);
    if (cron !== undefined) throw invalidArgument('cron', 'left out if there is an everyMs', cron);
    if (timeZone !== undefined)
      throw invalidArgument('timeZone', 'left out unless there is a cron', timeZone);
    return new Timing({
      everyMs: checkDuration('everyMs', everyMs, { min: MIN_EVERY_MS }),
      missed,
    });
  }

  static #ofCron(given: string | undefined, timeZone: string, missed: Missed): Timing {
    const expected = "a cron pattern such as '30 2 * * *', unless there is an everyMs";
    // croner would take text with a colon for one date.
    if (typeof given !== 'string' || given.includes(':'))
      throw invalidArgument('cron', expected, given);
    const cron = checkText('cron', given, 1024).trim().split(/\s+/).join(' ');
    try {
      new Date(0).toLocaleString('en-US', { timeZone: checkText('timeZone', timeZone, 1024) });
    } catch {
      throw invalidArgument('timeZone', "an IANA name such as 'Asia/Shanghai'", timeZone);
    }
    try {
      return new Timing({ cron, timeZone, missed });
    } catch (cause) {
      throw invalidArgument('cron', `${expected} (${messageOf(cause)})`, given);
    }
  }

  /** The first tick after `time`, or Infinity. */
  tickAfter(time: number): number {
    const { everyMs } = this.rule;
    // Counted from the epoch, so that no declaration or restart shifts the ticks.
    if (everyMs !== undefined) return (Math.floor(time / everyMs) + 1) * everyMs;
    return this.#cron?.nextRun(new Date(time))?.getTime() ?? Infinity;
  }

  /** The last tick up to `now`, given an earlier one. It bisects, since downtime can be long. */
  lastTick(known: number, now: number): number {
    let [tick, bound] = [known, now];
    while (this.tickAfter(tick) <= now) {
      const middle = Math.floor((tick + bound) / 2);
      const next = this.tickAfter(middle);
      if (next <= now) tick = next;
      else bound = middle;
    }
    return tick;
  }
}

/** Which of the ticks after `after` and up to `now` to fire. */
export function firingOf(timing: Timing, after: number, now: number): Firing {
  const { missed } = timing.rule;
  const ticks: number[] = [];
  let next = timing.tickAfter(after);
  if (next > now) return { ticks, after, lookAgainAt: Math.min(next, NEVER) };
  let last = next;
  if (missed === 'all') {
    for (; next <= now && ticks.length < MAX_TICKS_AT_ONCE; next = timing.tickAfter(last)) {
      last = next;
      ticks.push(last);
    }
  } else {
    last = timing.lastTick(next, now);
    const isOnTime = last === next && now - last <= GRACE_MS;
    if (isOnTime || missed === 'latest') ticks.push(last);
    next = timing.tickAfter(last);
  }
  return { ticks, after: last, lookAgainAt: Math.min(next, NEVER) };
}
