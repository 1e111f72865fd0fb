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
} from '@x/redis-core';
import { counterRepaired } from './errors';
import { serialKey } from './keys';
import serialLua from './lua/serial.lua';
import type { SerialNumbers, SerialNumbersOptions } from './types';

const OPTIONS: OptionNames<SerialNumbersOptions> = {
  ...DURABLE_OPTIONS,
  name: true,
  period: true,
  timeZone: true,
  digits: true,
};

interface Replies {
  next: [status: 'ok', number: number, found: number] | [status: 'otherPeriod', nowMs: number];
}

const loadScripts = defineScripts<Replies>({
  next: {
    lua: [eachCallLua, clockLua, serialLua],
    statuses: { ok: 'durable', otherPeriod: 'plain' },
    ifUnknown: 'A number may have been skipped. Ask again.',
    batch: {},
  },
});

/** Numbers such as `20261226000042`, which start again each day or month by the server's clock. */
export function createSerialNumbers(
  client: SupportedClient,
  options: SerialNumbersOptions,
): SerialNumbers {
  const { period = 'day', digits = 6 } = checkKnownOptions('createSerialNumbers', options, OPTIONS);
  const name = checkName('name', options.name);
  if (period !== 'day' && period !== 'month')
    throw invalidArgument('period', "'day' or 'month'", period);
  checkInteger('digits', digits, { min: 1, max: 15 });
  const current = new CurrentPeriod(new Calendar(options.timeZone), period);
  const redis = new Redis(
    client,
    { name: 'idgen', needsHashTags: false, keeps: 'all', isOnlyCopy: true },
    options,
  );
  const scripts = loadScripts(redis);
  const lifecycle = new Lifecycle(redis, 'This ID generator', { onDrained: () => redis.close() });
  let highest = { key: '', number: 0 };

  async function next(): Promise<string> {
    for (let { day, start, end } = current.guess; ; ) {
      const date = dateOf(day)
        .replaceAll('-', '')
        .slice(0, period === 'day' ? 8 : 6);
      const key = serialKey(redis.namespace, name, date);
      const seen = highest.key === key ? highest.number : 0;
      const { reply } = await scripts.next([key], [`${start}`, `${end}`, `${seen}`]);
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
