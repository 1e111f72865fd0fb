import { randomUUID } from 'node:crypto';
import type { Redis } from '@x/redis-core';
import { type FeedScripts, write } from './scripts';

/** One call's fan-out. */
export interface Job {
  /** `<random> <change> <item>`, as it is stored. */
  readonly text: string;
  readonly change: 'publish' | 'retract';
  readonly item: string;
}

export interface Entry {
  readonly job: Job;
  readonly isAbandoned: boolean;
}

function parseJob(text: string): Job {
  const [, change, ...item] = text.split(' ');
  return { text, change: change as Job['change'], item: item.join(' ') };
}

/** The fan-outs that have not finished. Each is noted before its post changes, so no crash hides one. */
export class Journal {
  readonly #redis: Redis;
  readonly #key: string;
  readonly #abandonAfterMs: number;
  readonly #scripts: FeedScripts;

  constructor(redis: Redis, scripts: FeedScripts, key: string, abandonAfterMs: number) {
    this.#redis = redis;
    this.#key = key;
    this.#abandonAfterMs = abandonAfterMs;
    this.#scripts = scripts;
  }

  /** Gives the note, and the server's time by which the post must be stored. */
  async begin(
    change: Job['change'],
    item: string,
    attempt: number,
  ): Promise<{ job: Job; deadline: number; hasAbandoned: boolean }> {
    const text = `${randomUUID()} ${change} ${item}`;
    // Each attempt gets longer, so that a slow link or a short `resumeAfterMs` still gets through.
    const abandonAfterMs = this.#abandonAfterMs * 2 ** attempt;
    const { reply } = await this.#scripts.beginJob([this.#key], [text, String(abandonAfterMs)]);
    // The second half is a margin, since the post may be on a server with another clock.
    return {
      job: { text, change, item },
      deadline: reply[1] - abandonAfterMs / 2,
      hasAbandoned: reply[2] > 0,
    };
  }

  async end({ text }: Job): Promise<void> {
    await write(this.#redis, 'ZREM', this.#key, text);
  }

  /** Also gives some that the server's clock would leave for too long. */
  async claimAbandoned(): Promise<Entry[]> {
    const { reply } = await this.#scripts.claimJobs([this.#key], [String(this.#abandonAfterMs)]);
    const [, abandoned, ahead] = reply;
    return [...abandoned, ...ahead].map((text, n) => ({
      job: parseJob(text),
      isAbandoned: n < abandoned.length,
    }));
  }

  async *all(): AsyncGenerator<Entry> {
    let cursor = '0';
    do {
      const { reply } = await this.#scripts.listJobs([this.#key], [cursor]);
      cursor = reply[1];
      for (const [text, flag] of reply[2]) yield { job: parseJob(text), isAbandoned: flag === 1 };
    } while (cursor !== '0');
  }
}
