import {
  Batcher,
  clockLua,
  corruptData,
  defineScripts,
  forward,
  type Redis,
  type Scripts,
} from '@x/redis-core';
import addLua from './lua/visitors/add.lua';
import countLua from './lua/visitors/count.lua';

export interface Visit {
  readonly key: string;
  readonly visitor: string;
  /** The server's times between which `key` is the right one, and when it expires, as text. */
  readonly times: readonly [start: string, end: string, expiresAt: string];
}

/** Nothing if it was added. The server's time if that is on another day. */
type Added = number | undefined;

interface Replies {
  add: [status: 'ok', nowMs: number, outcomes: ('added' | 'otherDay' | 'corrupt')[]];
  count: [status: 'ok', count: number] | [status: 'expired'];
  now: [status: 'ok', nowMs: number];
}

const loadScripts = defineScripts<Replies>({
  add: {
    lua: [clockLua, addLua],
    statuses: { ok: 'durable' },
    ifUnknown: 'It is safe to add the visitor again.',
    spansSlots: true,
  },
  count: { lua: [clockLua, countLua], statuses: { ok: 'plain', expired: 'plain' } },
  now: { lua: [clockLua, "return { 'ok', nowMs }"], statuses: { ok: 'plain' } },
});

function keyOf({ key }: Visit): string {
  return key;
}

/** The HyperLogLogs in Redis. The visits of one turn share a command, with one PFADD for each key. */
export class Visits {
  readonly #scripts: Scripts<Replies>;
  readonly #batcher: Batcher<Visit, Added>;

  constructor(redis: Redis) {
    this.#scripts = loadScripts(redis);
    this.#batcher = new Batcher(redis, {
      groupOf: ({ key }) => redis.sharding.groupOf(key),
      send: (visits, receiver) =>
        redis.sharding.across(
          visits,
          keyOf,
          (some, own) => forward(this.#send(some), own),
          receiver,
        ),
    });
  }

  add(visit: Visit): Promise<Added> {
    return this.#batcher.add(visit);
  }

  /** Nothing if the server's clock has reached `expiresAt`. */
  async count(keys: readonly string[], expiresAt: number): Promise<number | undefined> {
    return (await this.#scripts.count(keys, [String(expiresAt)])).reply[1];
  }

  /** The time on the server that has `key`. */
  async now(key: string): Promise<number> {
    return (await this.#scripts.now([key], [])).reply[1];
  }

  async #send(visits: readonly Visit[]): Promise<(Added | Error)[]> {
    const groups = new Map<string, { first: Visit; index: number; visitors: string[] }>();
    const indexes = visits.map((visit) => {
      const id = `${visit.times[0]} ${visit.key}`;
      const group = groups.get(id) ?? { first: visit, index: groups.size, visitors: [] };
      groups.set(id, group);
      group.visitors.push(visit.visitor);
      return group.index;
    });
    const [keys, args]: [string[], string[]] = [[], []];
    for (const { first, visitors } of groups.values()) {
      keys.push(first.key);
      args.push(...first.times, String(visitors.length), ...visitors);
    }
    const [, nowMs, outcomes] = (await this.#scripts.add(keys, args)).reply;
    return indexes.map((index) => {
      if (outcomes[index] === 'corrupt') return corruptData(keys[index] as string);
      return outcomes[index] === 'otherDay' ? nowMs : undefined;
    });
  }
}
