import { setTimeout as sleep } from 'node:timers/promises';
import {
  checkInteger,
  checkName,
  checkSynchronous,
  checkSynchronousFunction,
  clockLua,
  corruptData,
  defineScripts,
  eachCallLua,
  invalidArgument,
  type Redis,
  type Scripts,
  withDeadline,
} from '@x/redis-core';
import { counterRepaired, idError } from '../errors';
import { counterKey } from '../keys';
import allocateLua from '../lua/allocate.lua';
import type { CounterIdsOptions } from '../types';
import type { Range } from './buffer';

interface Replies {
  allocate:
    | [status: 'allocated', start: string, last: string, nowUs: number]
    | [status: 'repaired', found: string | null]
    | [status: 'needsFloor']
    | [status: 'exhausted'];
}

const loadScripts = defineScripts<Replies>({
  allocate: {
    lua: [eachCallLua, clockLua, allocateLua],
    statuses: { allocated: 'durable', repaired: 'plain', needsFloor: 'plain', exhausted: 'plain' },
    ifUnknown: 'Some IDs may have been skipped. Ask again.',
    batch: {},
  },
});

/** Redis cannot lose its data and serve a new process in less. */
const HARMLESS_LEAD_MS = 0.5;
/** A longer lead comes from a clock that stepped back, and waiting it out would be an outage. */
const MAX_LEAD_MS = 2000;

export function checkFloor(floor: unknown): void {
  if (typeof floor === 'number') checkInteger('floor', floor);
  else if (floor !== 'clock' && typeof floor !== 'function')
    throw invalidArgument('floor', "a number, a function or 'clock'", floor);
}

/** The counters in Redis. */
export class Counters {
  readonly #redis: Redis;
  readonly #scripts: Scripts<Replies>;
  readonly #key: CounterIdsOptions['key'];
  readonly #floor: NonNullable<CounterIdsOptions['floor']>;

  constructor(redis: Redis, { key, floor = 0 }: CounterIdsOptions) {
    checkFloor(floor);
    this.#redis = redis;
    this.#scripts = loadScripts(redis);
    this.#key = key === undefined ? undefined : checkSynchronousFunction('key', key);
    this.#floor = floor;
  }

  /** Up to `count` IDs above `seen`. There are fewer only at the end of all IDs. */
  allocate(tag: string, count: number, seen: number): Promise<Range> {
    return this.#redis.trace('allocate', tag, async () => {
      const key = this.#keyOf(tag);
      let floor = typeof this.#floor === 'function' ? 'ask' : String(this.#floor);
      for (;;) {
        const { reply } = await this.#scripts.allocate([key], [String(count), String(seen), floor]);
        if (reply[0] === 'exhausted') throw exhausted(key);
        if (reply[0] === 'needsFloor') floor = await this.#askFloor(tag);
        if (reply[0] === 'repaired')
          this.#redis.report(counterRepaired(key, reply[1] ? Number(reply[1]) : undefined, seen));
        if (reply[0] !== 'allocated') continue;
        const [, start, last, nowUs] = reply;
        if (floor === 'clock') await this.#untilClockPasses(key, (Number(last) - nowUs) / 1000);
        return { next: Number(start) + 1, last: Number(last) };
      }
    });
  }

  async current(tag: string): Promise<number> {
    const key = this.#keyOf(tag);
    const { reply } = await this.#redis.send<string | null>(key, ['GET', key]);
    if (reply !== null && !/^-?\d+$/.test(reply)) throw corruptData(key);
    if (Number(reply) > Number.MAX_SAFE_INTEGER) throw exhausted(key);
    return Math.max(Number(reply), 0);
  }

  #keyOf(tag: string): string {
    const { namespace, keyPrefix } = this.#redis;
    if (!this.#key) return counterKey(namespace, tag);
    return keyPrefix + checkName("key's result", checkSynchronous('key', this.#key(tag)));
  }

  async #askFloor(tag: string): Promise<string> {
    const ask = this.#floor as (tag: string) => number | Promise<number>;
    const floor = await withDeadline(ask(tag), this.#redis.commandTimeoutMs, 'The floor function');
    return String(checkInteger("floor's result", floor));
  }

  /** An ID that is ahead of the clock would be given again after a quick loss of everything. */
  async #untilClockPasses(key: string, leadMs: number): Promise<void> {
    if (leadMs > MAX_LEAD_MS) {
      const message = `"${key}" is ${Math.round(leadMs)} ms ahead of the server's clock, so floor: 'clock' would not survive its loss. Check the clock, or lower the step.`;
      this.#redis.report(idError('CLOCK_BEHIND', message, { key, behindMs: leadMs }));
    } else if (leadMs > HARMLESS_LEAD_MS) {
      // A timer can be a millisecond early.
      await sleep(Math.ceil(leadMs) + 1);
    }
  }
}

function exhausted(key: string): Error {
  const message = `"${key}" has reached 2^53 - 1, the last ID that a number holds exactly. Use another tag.`;
  return idError('ID_EXHAUSTED', message, { key });
}
