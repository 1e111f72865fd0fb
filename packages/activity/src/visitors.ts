import {
  Calendar,
  CurrentPeriod,
  checkInteger,
  checkKnownOptions,
  checkName,
  DAY_MS,
  DURABLE_OPTIONS,
  dateOf,
  type Id,
  invalidArgument,
  Lifecycle,
  type OptionNames,
  type Period,
  Redis,
  type SupportedClient,
} from '@x/redis-core';
import { checkAt, checkDay, checkOrder } from './days';
import { scopePrefix } from './keys';
import type { CountOptions, VisitOptions, Visitors, VisitorsOptions } from './types';
import { type Visit, Visits } from './visits';

const OPTIONS: OptionNames<VisitorsOptions> = {
  ...DURABLE_OPTIONS,
  name: true,
  timeZone: true,
  keepDays: true,
};
const VISIT_OPTIONS: OptionNames<VisitOptions> = { at: true, scope: true };
const COUNT_OPTIONS: OptionNames<CountOptions> = { from: true, to: true, scope: true };

/** Ten years. A count has a key for each day, and they must fit into one command. */
const MAX_DAYS = 3660;

/** What the visits of one day have in common. */
interface Target extends Pick<Visit, 'times'> {
  readonly date: string;
}

/** Unique visitors on the caller's client. Does no I/O until first used. */
export function createVisitors(client: SupportedClient, options: VisitorsOptions): Visitors {
  const name = checkName('name', checkKnownOptions('createVisitors', options, OPTIONS).name);
  const keepDays = checkInteger('keepDays', options.keepDays ?? 400, { min: 1, max: MAX_DAYS });
  const calendar = new Calendar(options.timeZone);
  const current = new CurrentPeriod(calendar, 'day');
  const redis = new Redis(client, { name: 'activity', keeps: 'all', isOnlyCopy: true }, options);
  const visits = new Visits(redis);
  const lifecycle = new Lifecycle(redis, 'This visitor count', { onDrained: () => redis.close() });
  const unscoped = scopePrefix(redis.namespace, name, undefined);
  let today = targetOf(current.guess);

  const prefixOf = (scope: Id | undefined): string =>
    scope === undefined ? unscoped : scopePrefix(redis.namespace, name, checkName('scope', scope));

  /** In every zone, a day has ended two days after it began in UTC. */
  function expiryOf(day: number): number {
    return (day + 2 + keepDays) * DAY_MS;
  }

  function targetOf({ day, start, end }: Period): Target {
    return { date: dateOf(day), times: [`${start}`, `${end}`, `${expiryOf(day)}`] };
  }

  async function add(id: Id, each: VisitOptions | undefined): Promise<void> {
    const visitor = checkName('visitor', id);
    if (each !== undefined) checkKnownOptions('add', each, VISIT_OPTIONS);
    const [prefix, day] = [prefixOf(each?.scope), checkAt(each?.at, calendar)];
    let target = day ? targetOf({ day, start: 0, end: Number.MAX_SAFE_INTEGER }) : today;
    for (;;) {
      const serverMs = await visits.add({
        key: prefix + target.date,
        visitor,
        times: target.times,
      });
      if (serverMs === undefined) return;
      today = targetOf(current.at(serverMs));
      target = today;
    }
  }

  async function count(each: CountOptions = {}): Promise<number> {
    const { from, to, scope } = checkKnownOptions('count', each, COUNT_OPTIONS);
    const prefix = prefixOf(scope);
    const given = from === undefined ? undefined : checkDay('from', from, calendar);
    const last =
      to === undefined ? calendar.dayOf(await visits.now(prefix)) : checkDay('to', to, calendar);
    const first = given ?? last;
    checkOrder(first, last);
    if (last - first >= MAX_DAYS)
      throw invalidArgument('from', `within ${MAX_DAYS} days of ${dateOf(last)}`, from);
    const keys = Array.from({ length: last - first + 1 }, (_, n) => prefix + dateOf(first + n));
    const found = await visits.count(keys, expiryOf(first));
    if (found !== undefined) return found;
    const expected = `a day that is still kept, as each is for ${keepDays} days (see keepDays)`;
    throw invalidArgument(from === undefined ? 'to' : 'from', expected, dateOf(first));
  }

  return {
    add: (visitor, each) => lifecycle.call('add', name, () => add(visitor, each)),
    count: (each) => lifecycle.call('count', name, () => count(each)),
    ...lifecycle.closable,
  };
}
