import { randomUUID } from 'node:crypto';
import { type Redis, type Scripts, sharedError } from '@x/redis-core';
import { type Entry, type EntryOf, entriesOf } from './history';
import { definitionsKey, Keys } from './keys';
import type { Replies, WithHistory } from './scripts';
import type { RunState } from './types';

/** What header.lua describes, as far as it is read here. */
export interface Header {
  readonly version: number;
  readonly state: RunState;
  readonly token: string;
  readonly startedAt: number;
  readonly updatedAt: number;
  readonly expiresAt?: number;
  readonly bytes: number;
}

/** What an owner learns from a write: the server's time, the list's length, and entries new to it. */
export interface News {
  readonly now: number;
  readonly length: number;
  readonly entries: Entry[];
}

/** A run that has just become ours. */
export interface Taken extends News {
  readonly id: string;
  readonly owner: string;
  readonly header: Header;
  /** On the monotonic clock. The lease may have begun at any time since. */
  readonly sentAt: number;
}

/** How an owner leaves a run. commit.lua describes each. */
export interface Exit {
  readonly to: 'waiting' | 'released' | 'stuck' | 'done' | 'failed' | 'cancelled';
  readonly when?: number;
  readonly forMs?: number;
  readonly outcome?: EntryOf<'outcome'>;
}

export interface Commit {
  readonly write: number;
  readonly seen: number;
  readonly entries: readonly string[];
  readonly isStopping: boolean;
  readonly isRetrying: boolean;
  readonly exit: Exit | undefined;
}

const MAX_SIGNALS = 1000;
/** A definition is listed again this often, in case the server has been emptied. */
const REGISTER_EVERY_MS = 10_000;

/** 72 random bits, kept short since every sleeping run stores two. */
export function newToken(): string {
  const uuid = randomUUID();
  return Buffer.from(uuid.slice(0, 6) + uuid.slice(-12), 'hex').toString('base64url');
}

function textOf(ms = Infinity): string {
  return ms < Infinity ? `${ms}` : '';
}

export async function definitionsOf(redis: Redis): Promise<{ name: string; version: number }[]> {
  const key = definitionsKey(redis.namespace);
  const { reply } = await redis.send<string[]>(key, ['HKEYS', key]);
  return reply.map((field) => ({
    name: field.slice(field.indexOf(':') + 1),
    version: Number.parseInt(field, 10),
  }));
}

/** One workflow in Redis: each script as a typed function. `version` is the one that this process has. */
export class Store {
  readonly keys: Keys;
  #registered: { at: number; done: Promise<unknown> } | undefined;

  constructor(
    readonly redis: Redis,
    readonly scripts: Scripts<Replies>,
    readonly name: string,
    readonly version: number,
  ) {
    this.keys = new Keys(redis.namespace, name);
  }

  register(): Promise<unknown> {
    const at = performance.now();
    if (!this.#registered || at - this.#registered.at > REGISTER_EVERY_MS) {
      const key = definitionsKey(this.redis.namespace);
      const done = this.scripts.register([key], [`${this.version}:${this.name}`]);
      this.#registered = { at, done };
      done.catch(() => {
        this.#registered = undefined;
      });
    }
    return this.#registered.done;
  }

  async start(
    id: string,
    input: Entry,
    leaseMs?: number,
  ): Promise<Taken | 'started' | 'duplicate'> {
    const [token, sentAt] = [newToken(), performance.now()];
    const args = [id, `${this.version}`, token, JSON.stringify(input), `${leaseMs ?? ''}`];
    const { reply } = await this.scripts.start(this.#keysOf(id), args);
    return reply[0] === 'taken' ? this.#takenOf(id, token, sentAt, reply) : reply[0];
  }

  async claim(
    worker: string,
    aliveMs: number,
    count: number,
    holdMs: number,
  ): Promise<{ ids: string[]; nextInMs: number }> {
    const { live, ended, workers, absent } = this.keys;
    const { reply } = await this.scripts.claim(
      [this.keys.due(this.version), live, ended, workers, absent],
      [`${this.version}:${worker}`, `${aliveMs}`, `${count}`, `${holdMs}`],
    );
    const [, nextInMs, ...ids] = reply;
    return { ids, nextInMs: nextInMs < 0 ? Infinity : nextInMs };
  }

  async retire(worker: string): Promise<void> {
    const { workers } = this.keys;
    const ifUnknown = 'The worker counts as alive until its lease is over.';
    await this.redis.send(workers, ['ZREM', workers, `${this.version}:${worker}`], { ifUnknown });
  }

  async take(id: string, leaseMs: number): Promise<Taken | undefined> {
    const [owner, sentAt] = [newToken(), performance.now()];
    const { reply } = await this.scripts.take(this.#keysOf(id), [id, owner, `${leaseMs}`]);
    return reply[0] === 'taken' ? this.#takenOf(id, owner, sentAt, reply) : undefined;
  }

  /** Gives the length of the run's list, or nothing if the run is lost. */
  async renew({ id, owner }: Taken, leaseMs: number): Promise<number | undefined> {
    const { reply } = await this.scripts.renew(this.#keysOf(id), [id, owner, `${leaseMs}`]);
    return reply[1];
  }

  async commit({ id, owner }: Taken, commit: Commit): Promise<News | 'left' | 'lost'> {
    const { write, seen, entries, isStopping, isRetrying, exit } = commit;
    const { reply } = await this.scripts.commit(this.#keysOf(id), [
      id,
      owner,
      `${write}`,
      `${seen}`,
      entries.join(),
      (isStopping ? 's' : '') + (isRetrying ? 'r' : ''),
      exit?.to ?? '',
      textOf(exit?.when),
      textOf(exit?.forMs),
      exit?.outcome ? JSON.stringify(exit.outcome) : '',
    ]);
    if (reply[0] !== 'kept') return reply[0];
    const [, now, length, ...elements] = reply;
    const all = entriesOf(this.keys.run(id), elements);
    return { now, length, entries: all.filter((entry) => 'by' in entry) };
  }

  /** Calls with the same `mark` add one entry. */
  async post(
    id: string,
    given: { t: 'signal' | 'skip' | 'cancel' | 'retry'; name?: string; value?: string },
    maxBytes: number,
    mark?: string,
  ): Promise<'posted' | 'duplicate' | 'missing' | 'refused'> {
    const by = newToken();
    const entry = JSON.stringify({ ...given, by });
    const args = [id, given.t, `#${mark ?? by}`, entry, `${maxBytes}`, `${MAX_SIGNALS}`];
    for (let { version } = this; ; ) {
      const { reply } = await this.scripts.post(this.keys.ofRun(id, version), args);
      if (reply[0] === 'full') {
        const [, unit, size] = reply;
        const limit = unit === 'bytes' ? maxBytes : MAX_SIGNALS;
        const message = `Run "${id}" of "${this.name}" would have ${size} ${unit} in its history, and the limit is ${limit}.`;
        throw sharedError('TOO_LARGE', message, { argument: 'payload', size, limit });
      }
      if (reply[0] !== 'version') return reply[0];
      [, version] = reply;
    }
  }

  async remove(id: string, { version, token }: Header): Promise<boolean> {
    const { reply, resent } = await this.scripts.remove(this.keys.ofRun(id, version), [id, token]);
    return reply[0] === 'removed' || resent;
  }

  async read(
    id: string,
    part: 'history' | 'outcome' | 'error',
  ): Promise<{ header: Header; entries: Entry[] } | undefined> {
    const key = this.keys.run(id);
    const { reply } = await (part === 'outcome' && this.redis.mayWait(key)
      ? this.scripts.confirm([key], ['confirmed'])
      : this.scripts.read([key], [part]));
    if (reply[0] === 'missing') return undefined;
    const [, header, ...elements] = reply;
    return { header: JSON.parse(header), entries: entriesOf(key, elements) };
  }

  /** Members of an index: `<state>:<time>:<id>`. */
  async page(state: RunState, before: string, count: number): Promise<string[]> {
    const hasEnded = state === 'done' || state === 'failed' || state === 'cancelled';
    const key = hasEnded ? this.keys.ended : this.keys.live;
    const args = [state, before, `${count}`, hasEnded ? '1' : ''];
    return (await this.scripts.page([key], args)).reply[1];
  }

  async stats(states: readonly RunState[], versions: readonly number[]): Promise<Replies['stats']> {
    const { live, ended, workers, absent } = this.keys;
    const dues = versions.map((version) => this.keys.due(version));
    return (await this.scripts.stats([live, ended, workers, absent, ...dues], states)).reply;
  }

  #keysOf(id: string): string[] {
    return this.keys.ofRun(id, this.version);
  }

  #takenOf(id: string, owner: string, sentAt: number, reply: WithHistory<'taken'>): Taken {
    const [, now, length, header = '', ...elements] = reply;
    const entries = entriesOf(this.keys.run(id), elements);
    return { id, owner, sentAt, now, length, header: JSON.parse(header), entries };
  }
}
