import { randomUUID } from 'node:crypto';
import { type BatchedScript, clockLua, type Port, readScript, writeScript } from '@x/redis-core';
import beginLua from '../lua/journal/begin.lua';
import claimLua from '../lua/journal/claim.lua';
import listLua from '../lua/journal/list.lua';
import { AGAIN, write, writing } from './scripts';

/** One call's fan-out. */
export interface Job {
  /** `<random> <change> <item>`, as it is stored. */
  readonly text: string;
  readonly change: 'publish' | 'retract';
  readonly item: string;
}

const CLAIM = writeScript([clockLua, claimLua], AGAIN);
const LIST = readScript([clockLua, listLua]);

function parseJob(text: string): Job {
  const [, change, ...item] = text.split(' ');
  return { text, change: change as Job['change'], item: item.join(' ') };
}

/** The fan-outs that have not finished. Each is noted before its post changes, so no crash hides one. */
export class Journal {
  readonly #port: Port;
  readonly #key: string;
  readonly #patienceMs: string;
  readonly #begin: BatchedScript<number>;

  constructor(port: Port, key: string, patienceMs: number) {
    this.#port = port;
    this.#key = key;
    this.#patienceMs = String(patienceMs);
    this.#begin = writing(port, [clockLua, beginLua]);
  }

  /** Gives the note, and the server's time by which the post must be stored. */
  async begin(
    change: Job['change'],
    item: string,
    attempt: number,
  ): Promise<{ job: Job; deadline: number }> {
    const text = `${randomUUID()} ${change} ${item}`;
    // Each attempt gets longer, so that a slow link or a short `resumeAfterMs` still gets through.
    const patienceMs = Number(this.#patienceMs) * 2 ** attempt;
    const { reply } = await this.#begin([this.#key], [text, String(patienceMs)]);
    // The second half is a margin, since the post may be on a server with another clock.
    return { job: { text, change, item }, deadline: reply - patienceMs / 2 };
  }

  async end({ text }: Job): Promise<void> {
    await write(this.#port, 'ZREM', this.#key, text);
  }

  async claimAbandoned(): Promise<Job[]> {
    const { reply } = await this.#port.run<string[]>(CLAIM, [this.#key], [this.#patienceMs]);
    return reply.map(parseJob);
  }

  async *all(): AsyncGenerator<{ job: Job; isAbandoned: boolean }> {
    let cursor = '0';
    do {
      type Reply = [cursor: string, jobs: [text: string, isAbandoned: 0 | 1][]];
      const { reply }: { reply: Reply } = await this.#port.run<Reply>(LIST, [this.#key], [cursor]);
      cursor = reply[0];
      for (const [text, flag] of reply[1]) yield { job: parseJob(text), isAbandoned: flag === 1 };
    } while (cursor !== '0');
  }
}
