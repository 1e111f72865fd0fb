import { randomUUID } from 'node:crypto';
import {
  Calendar,
  CurrentPeriod,
  checkKnownOptions,
  checkName,
  checkRequestId,
  clockLua,
  DURABLE_OPTIONS,
  dateOf,
  defineScripts,
  eachCallLua,
  type Id,
  Lifecycle,
  type OptionNames,
  Redis,
  type SupportedClient,
} from '@x/redis-core';
import { checkAt, checkDay, checkOrder } from './days';
import { type UserKeys, userKeys } from './keys';
import bitmapLua from './lua/check-ins/bitmap.lua';
import checkInLua from './lua/check-ins/check-in.lua';
import daysLua from './lua/check-ins/days.lua';
import eraseLua from './lua/check-ins/erase.lua';
import streakLua from './lua/check-ins/streak.lua';
import type { CheckInOptions, CheckIns, CheckInsOptions, DayRange, StreakOptions } from './types';

const OPTIONS: OptionNames<CheckInsOptions> = { ...DURABLE_OPTIONS, name: true, timeZone: true };
const STREAK_OPTIONS: OptionNames<StreakOptions> = { at: true };
const CHECK_IN_OPTIONS: OptionNames<CheckInOptions> = { at: true, requestId: true };
const RANGE_OPTIONS: OptionNames<DayRange> = { from: true, to: true };

type OtherDay = [status: 'otherDay', nowMs: number];
type Marked = [status: 'first' | 'already', day: number, streak: number];
type Streak = [status: 'ok', streak: number];

interface Replies {
  checkIn: Marked | OtherDay;
  streak: Streak | OtherDay;
  days: [status: 'ok', json: string];
  erase: [status: 'erased'];
}

const HELPERS = [eachCallLua, clockLua, bitmapLua];

const loadScripts = defineScripts<Replies>({
  checkIn: {
    lua: [...HELPERS, checkInLua],
    statuses: { first: 'durable', already: 'plain', otherDay: 'plain' },
    ifUnknown: 'Check in again with the same requestId.',
    batch: {},
  },
  streak: { lua: [...HELPERS, streakLua], statuses: { ok: 'plain', otherDay: 'plain' }, batch: {} },
  // Few to a command, since each can go through years of days.
  days: { lua: [...HELPERS, daysLua], statuses: { ok: 'plain' }, batch: { maxCalls: 8 } },
  erase: {
    lua: [...HELPERS, eraseLua],
    statuses: { erased: 'durable' },
    ifUnknown: 'Erase the user again.',
    batch: {},
  },
});

/** Daily check-ins on the caller's client. Does no I/O until first used. */
export function createCheckIns(client: SupportedClient, options: CheckInsOptions): CheckIns {
  const name = checkName('name', checkKnownOptions('createCheckIns', options, OPTIONS).name);
  const calendar = new Calendar(options.timeZone);
  const today = new CurrentPeriod(calendar, 'day');
  const redis = new Redis(client, { name: 'activity', keeps: 'all', isOnlyCopy: true }, options);
  const scripts = loadScripts(redis);
  const lifecycle = new Lifecycle(redis, 'This check-in calendar', {
    onDrained: () => redis.close(),
  });

  const keysOf = (user: Id): UserKeys => userKeys(redis.namespace, name, checkName('user', user));

  /** Runs a script for the day of `at`, or else for the server's today. */
  async function onDay<Reply extends Marked | Streak>(
    at: unknown,
    run: (dayArgs: string[]) => Promise<{ reply: Reply | OtherDay }>,
  ): Promise<Reply> {
    const given = checkAt(at, calendar);
    for (let { day, start, end } = today.guess; ; ) {
      const { reply } = await run((given ? [given, '', ''] : [day, start, end]).map(String));
      if (reply[0] !== 'otherDay') return reply as Reply;
      ({ day, start, end } = today.at(reply[1]));
    }
  }

  async function daysOf(owner: string, user: Id, range: DayRange = {}): Promise<number[]> {
    const { from, to } = checkKnownOptions(owner, range, RANGE_OPTIONS);
    const first = from === undefined ? Number.MIN_SAFE_INTEGER : checkDay('from', from, calendar);
    const last = to === undefined ? Number.MAX_SAFE_INTEGER : checkDay('to', to, calendar);
    checkOrder(first, last);
    const { reply } = await scripts.days([keysOf(user)[0]], [`${first}`, `${last}`]);
    return JSON.parse(reply[1]);
  }

  return {
    checkIn: (user, each = {}) =>
      lifecycle.call('checkIn', name, async () => {
        const { at, requestId } = checkKnownOptions('checkIn', each, CHECK_IN_OPTIONS);
        const [keys, id] = [keysOf(user), checkRequestId(requestId) ?? randomUUID()];
        const [status, day, streak] = await onDay<Marked>(at, (dayArgs) =>
          scripts.checkIn(keys, [...dayArgs, id]),
        );
        return { first: status === 'first', streak, date: dateOf(day) };
      }),
    streak: (user, each = {}) =>
      lifecycle.call('streak', name, async () => {
        const { at } = checkKnownOptions('streak', each, STREAK_OPTIONS);
        const [days] = keysOf(user);
        return (await onDay<Streak>(at, (dayArgs) => scripts.streak([days], dayArgs)))[1];
      }),
    days: (user, range) =>
      lifecycle.call('days', name, async () => (await daysOf('days', user, range)).map(dateOf)),
    count: (user, range) =>
      lifecycle.call('count', name, async () => (await daysOf('count', user, range)).length),
    erase: (user) =>
      lifecycle.call('erase', name, async () => {
        await scripts.erase(keysOf(user), []);
      }),
    ...lifecycle.closable,
  };
}
