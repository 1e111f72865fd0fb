import { defineScripts, eachCallLua, type Redis, type Scripts } from '@x/redis-core';
import { prepareError } from './errors';
import prepare from './lua/prepare.lua';
import read from './lua/read.lua';
import remove from './lua/remove.lua';
import replace from './lua/replace.lua';
import helpers from './lua/reservation.lua';

/** See reservation.lua. */
export interface Reservation {
  readonly request: string;
  readonly revision: string;
  readonly text: string;
  /** 0 means permanently. */
  readonly ttlMs: number;
}

const LOOK_FIRST = 'Read the key with get to see whether it did.';

interface Replies {
  read:
    | [status: 'found', revision: string, request: string, text: string, leftMs: number]
    | [status: 'free'];
  prepare: [status: 'reserved'] | [status: 'taken'] | [status: 'differs', text: string];
  replace: [status: 'replaced'] | [status: 'changed'];
  remove: [status: 'removed'] | [status: 'gone'] | [status: 'changed'];
}

const loadScripts = defineScripts<Replies>({
  read: {
    lua: [eachCallLua, helpers, read],
    statuses: { found: 'plain', free: 'plain' },
    batch: {},
  },
  prepare: {
    lua: [eachCallLua, helpers, prepare],
    statuses: { reserved: 'durable', taken: 'plain', differs: 'plain' },
    ifUnknown: 'Repeat a move as it was, and a prepare with its requestId.',
    batch: {},
  },
  replace: {
    lua: [eachCallLua, helpers, replace],
    statuses: { replaced: 'durable', changed: 'plain' },
    ifUnknown: LOOK_FIRST,
    batch: {},
  },
  remove: {
    lua: [eachCallLua, helpers, remove],
    statuses: { removed: 'durable', gone: 'durable-if-resent', changed: 'plain' },
    ifUnknown: LOOK_FIRST,
    batch: {},
  },
});

/** One function for each script. Each conditional write is false if the reservation has changed. */
export class Reservations {
  readonly #scripts: Scripts<Replies>;
  readonly #redis: Redis;

  constructor(redis: Redis) {
    this.#scripts = loadScripts(redis);
    this.#redis = redis;
  }

  async read(key: string): Promise<Reservation | undefined> {
    const { reply } = await this.#scripts.read([key], []);
    if (reply[0] === 'free') return undefined;
    const [, revision, request, text, leftMs] = reply;
    return { revision, request, text, ttlMs: leftMs < 0 ? 0 : Math.max(leftMs, 1) };
  }

  /** With `mustLast`, a repeat sets the expiry too. Gives the stored text if the request has another. */
  async prepare(key: string, next: Reservation, mustLast: boolean): Promise<boolean | string> {
    const { reply } = await this.#scripts.prepare([key], [...argsOf(next), mustLast ? '1' : '0']);
    return reply[0] === 'differs' ? reply[1] : reply[0] === 'reserved';
  }

  async replace(key: string, { revision }: Reservation, next: Reservation): Promise<boolean> {
    const { reply, resent } = await this.#scripts.replace([key], [revision, ...argsOf(next)]);
    if (reply[0] === 'replaced') return true;
    if (!resent) return false;
    const message = `A reply was lost, and "${key}" has changed since, so Redis may have written. ${LOOK_FIRST}`;
    throw prepareError('OUTCOME_UNKNOWN', message, {});
  }

  async remove(key: string, { revision, request }: Reservation): Promise<boolean> {
    const { reply, resent } = await this.#scripts.remove(
      [key],
      [revision, request, this.#redis.mayWait(key) ? '1' : '0'],
    );
    // A resend finds it gone because the first attempt freed it.
    return reply[0] === 'removed' || (reply[0] === 'gone' && resent);
  }
}

function argsOf({ request, revision, text, ttlMs }: Reservation): string[] {
  return [request, revision, text, String(ttlMs)];
}
