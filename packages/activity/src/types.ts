import type { Closable, DurableOptions, Id } from '@x/redis-core';

/** A date such as `2026-09-20`, or a time on that day as a Date or epoch milliseconds. */
export type Day = string | number | Date;

/** Both days are included. */
export interface DayRange {
  from?: Day | undefined;
  to?: Day | undefined;
}

export interface CheckInsOptions extends DurableOptions {
  /** Objects of one name share their check-ins, and must agree on `timeZone`. */
  name: Id;
  /** Whose calendar days they are, such as `Asia/Shanghai`. Default `UTC`. */
  timeZone?: string | undefined;
}

export interface StreakOptions {
  /** Default: now, by the server's clock. */
  at?: Day | undefined;
}

export interface CheckInOptions extends StreakOptions {
  /** For two days, a repeat of the call that was `first` is `first` again. */
  requestId?: Id | undefined;
}

export interface CheckIn {
  /** True for the one call that made this day's check-in, and for its repeats. */
  first: boolean;
  /** The days in a row that end with this one. */
  streak: number;
  /** The day that was checked in, such as `2026-09-20`. */
  date: string;
}

export interface CheckIns extends Closable {
  checkIn(user: Id, options?: CheckInOptions): Promise<CheckIn>;
  /** The days in a row that end on the day of `at`, or on the day before. */
  streak(user: Id, options?: StreakOptions): Promise<number>;
  /** The dates with a check-in, oldest first. Default: all. */
  days(user: Id, range?: DayRange): Promise<string[]>;
  count(user: Id, range?: DayRange): Promise<number>;
  /** Removes all that is stored of the user. */
  erase(user: Id): Promise<void>;
}

export interface VisitorsOptions extends DurableOptions {
  /** Objects of one name share their counts, and must agree on `timeZone`. */
  name: Id;
  /** Whose calendar days they are, such as `Asia/Shanghai`. Default `UTC`. */
  timeZone?: string | undefined;
  /** How many days a day is kept after its end, up to 3660. Default 400. */
  keepDays?: number | undefined;
}

export interface VisitOptions {
  /** Default: now, by the server's clock. */
  at?: Day | undefined;
  /** A page or a shop. Each scope is counted apart, and apart from the visits that have none. */
  scope?: Id | undefined;
}

export interface CountOptions extends DayRange {
  scope?: Id | undefined;
}

export interface Visitors extends Closable {
  add(visitor: Id, options?: VisitOptions): Promise<void>;
  /** About how many different visitors came. `to` defaults to today, and `from` to `to`. A day that has expired is refused. */
  count(options?: CountOptions): Promise<number>;
}
