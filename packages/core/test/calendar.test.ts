import { expect, test } from 'vitest';
import { Calendar, dateOf } from '../src';

test.for([
  ['Asia/Shanghai', 'day', '2026-12-31T16:00Z', '2027-01-01', '2026-12-31T16:00Z', 24],
  ['America/New_York', 'day', '2026-03-08T12:00Z', '2026-03-08', '2026-03-08T05:00Z', 23],
  ['America/New_York', 'day', '2026-11-02T04:59Z', '2026-11-01', '2026-11-01T04:00Z', 25],
  // Midnight is skipped in the first, and comes twice in the second.
  ['America/Santiago', 'day', '2024-09-08T12:00Z', '2024-09-08', '2024-09-08T04:00Z', 23],
  ['America/Havana', 'day', '2024-11-03T05:30Z', '2024-11-03', '2024-11-03T04:00Z', 25],
  ['Australia/Lord_Howe', 'day', '2026-10-04T00:00Z', '2026-10-04', '2026-10-03T13:30Z', 23.5],
  ['Pacific/Kiritimati', 'month', '2028-01-31T10:00Z', '2028-02-01', '2028-01-31T10:00Z', 29 * 24],
  ['Europe/Berlin', 'month', '2026-03-31T21:59Z', '2026-03-01', '2026-02-28T23:00Z', 31 * 24 - 1],
  [undefined, 'month', '2026-12-31T23:59Z', '2026-12-01', '2026-12-01T00:00Z', 31 * 24],
])('in %s, the %s of %s starts on %s', ([zone, unit, time, date, startsAt, hours]) => {
  const { day, start, end } = new Calendar(zone).periodAt(Date.parse(time), unit);
  expect([dateOf(day), start, (end - start) / 3_600_000]).toEqual([
    date,
    Date.parse(startsAt),
    hours,
  ]);
});

test.for(['Asia/Beijing', '', 8, null])('the zone %j is refused', (zone) => {
  expect(() => new Calendar(zone)).toThrow(/timeZone must be an IANA time zone/);
});
