import {
  Calendar,
  CurrentPeriod,
  checkInteger,
  checkKnownOptions,
  checkName,
  clockLua,
  DURABLE_OPTIONS,
  dateOf,
  defineScripts,
  eachCallLua,
  invalidArgument,
  Lifecycle,
  type OptionNames,
  Redis,
  type SupportedClient,
  withDeadline,
} from '@x/redis-core';
import { counterRepaired } from './errors';
import { serialKey } from './keys';
import serialLua from './lua/serial.lua';
import { checkFloor } from './sequence/counters';
import type { SerialNumbers, SerialNumbersOptions } from './types';

const OPTIONS: OptionNames<SerialNumbersOptions> = {
  ...DURABLE_OPTIONS,
  name: true,
  period: true,
  timeZone: true,
  digits: true,
  floor: true,
};

interface Replies {
  next:
    | [status: 'ok', number: number, found: number]
    | [status: 'otherPeriod', nowMs: number]
    | [status: 'needsFloor'];
}

const loadScripts = defineScripts<Replies>({
  next: {
    lua: [eachCallLua, clockLua, serialLua],
    statuses: { ok: 'durable', otherPeriod: 'plain', needsFloor: 'plain' },
    ifUnknown: 'A number may have been skipped. Ask again.',
    batch: {},
  },
});

/** Numbers such as `20261226000042`, which start again each day or month by the server's clock. */
export function createSerialNumbers(
  client: SupportedClient,
  options: SerialNumbersOptions,
): SerialNumbers {
  const {
    period = 'day',
    digits = 6,
    floor = 0,
  } = checkKnownOptions('createSerialNumbers', options, OPTIONS);
  const name = checkName('name', options.name);
  if (period !== 'day' && period !== 'month')
    throw invalidArgument('period', "'day' or 'month'", period);
  checkInteger('digits', digits, { min: 1, max: 15 });
  checkFloor(floor);
  const current = new CurrentPeriod(new Calendar(options.timeZone), period);
  const redis = new Redis(
    client,
    {
      name: 'idgen',
      needsHashTags: false,
      ...(floor !== 'clock' && { keeps: 'all', isOnlyCopy: true }),
    },
    options,
  );
  const scripts = loadScripts(redis);
  const lifecycle = new Lifecycle(redis, 'This ID generator', { onDrained: () => redis.close() });
  let highest = { key: '', number: 0 };

  /** The highest count that the user's function knows of, in the period that starts with `date`. */
  async function askFloor(date: string): Promise<string> {
    const ask = floor as Extract<SerialNumbersOptions['floor'], object>;
    const last = await withDeadline(ask(date), redis.commandTimeoutMs, 'The floor function');
    const isWhole = typeof last === 'string' && last.startsWith(date);
    return String(
      checkInteger("floor's result", isWhole ? Number(last.slice(date.length)) : (last ?? 0)),
    );
  }

  async function next(): Promise<string> {
    let asked: { date: string; floor: string } | undefined;
    for (let { day, start, end } = current.guess; ; ) {
      const date = dateOf(day)
        .replaceAll('-', '')
        .slice(0, period === 'day' ? 8 : 6);
      const key = serialKey(redis.namespace, name, date);
      const seen = highest.key === key ? highest.number : 0;
      const known =
        typeof floor !== 'function' ? `${floor}` : asked?.date === date ? asked.floor : 'ask';
      const { reply } = await scripts.next([key], [`${start}`, `${end}`, `${seen}`, known]);
      if (reply[0] === 'needsFloor') {
        asked = { date, floor: await askFloor(date) };
        continue;
      }
      if (reply[0] === 'otherPeriod') {
        ({ day, start, end } = current.at(reply[1]));
        continue;
      }
      const [, number, found] = reply;
      if (found < seen) redis.report(counterRepaired(key, found || undefined, seen));
      if (highest.key !== key || highest.number < number) highest = { key, number };
      return date + String(number).padStart(digits, '0');
    }
  }

  return { next: () => lifecycle.call('next', name, next), ...lifecycle.closable };
}
