import { types } from 'node:util';
import { type Calendar, DAY_MS, dateOf, invalidArgument } from '@x/redis-core';

/** These bound a user's bitmap to 9 KB. They also catch a time in seconds or in microseconds. */
const FIRST_MS: number = Date.UTC(2000, 0, 1);
const END_MS: number = Date.UTC(2200, 0, 1);

/** The number of the day that a date names, or that a time falls on. */
export function checkDay(argument: string, value: unknown, calendar: Calendar): number {
  if (typeof value === 'string') {
    const day = /^\d{4}-\d\d-\d\d$/.test(value) ? Date.parse(value) / DAY_MS : Number.NaN;
    // Date.parse takes 30 February for a day in March.
    if (!Number.isNaN(day) && dateOf(day) === value) return day;
    const expected = 'a date that exists, written as 2026-09-20 (pass a time as a Date)';
    throw invalidArgument(argument, expected, value);
  }
  const time = types.isDate(value) ? value.getTime() : value;
  if (typeof time === 'number' && time >= FIRST_MS && time < END_MS) return calendar.dayOf(time);
  const expected = 'a date such as 2026-09-20, a Date or epoch milliseconds, from 2000 to 2199';
  throw invalidArgument(argument, expected, value);
}

/** The day that a call is about, or `undefined` for the server's today. */
export function checkAt(at: unknown, calendar: Calendar): number | undefined {
  if (at === undefined) return undefined;
  const day = checkDay('at', at, calendar);
  if (day * DAY_MS >= FIRST_MS && day * DAY_MS < END_MS) return day;
  throw invalidArgument('at', 'in the years 2000 to 2199', at);
}

export function checkOrder(from: number, to: number): void {
  if (from > to) throw invalidArgument('from', `${dateOf(to)} or earlier`, dateOf(from));
}
