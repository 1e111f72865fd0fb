import { checkDuration, checkText, invalidArgument, messageOf } from '@x/redis-core';
import type { Firing } from '../store/delays';
import type { Missed, ScheduleOptions } from '../types';
import { RememberedCron } from './remembered-cron';
import { offsetFormatOf } from './zoned-cron';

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
  readonly #cron: RememberedCron | undefined;

  private constructor(rule: Rule) {
    this.rule = rule;
    if (rule.cron !== undefined) this.#cron = new RememberedCron(rule.cron, rule.timeZone);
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
      offsetFormatOf(checkText('timeZone', timeZone, 1024));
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
    return (this.#cron as RememberedCron).tickAfter(time);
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

/**
 * Which of the ticks after `storedAfter` and up to `now` to fire. Processes have worked on schedules
 * without a break from `since` on, so only a tick before that can have been missed.
 */
export function firingOf(
  timing: Timing,
  storedAfter: number,
  now: number,
  since: number = now,
): Firing {
  const { missed } = timing.rule;
  const ticks: number[] = [];
  // After the clock has gone back it starts again from now, unless its next tick is one that has fired.
  const isAhead = storedAfter > now + GRACE_MS && timing.tickAfter(now) !== storedAfter;
  let after = isAhead ? now : storedAfter;
  let next = timing.tickAfter(after);
  if (missed !== 'all' && next <= since) {
    after = timing.lastTick(next, since);
    const isOnTime = after === next && since - after <= GRACE_MS;
    if (isOnTime || missed === 'latest') ticks.push(after);
    next = timing.tickAfter(after);
  }
  for (; next <= now && ticks.length < MAX_TICKS_AT_ONCE; next = timing.tickAfter(after)) {
    after = next;
    ticks.push(after);
  }
  return { ticks, after, lookAgainAt: Math.min(next, NEVER) };
}
