import { detached, type Lifecycle, type Report } from '@x/redis-core';
import { halfDone, isXRedisError } from '../errors';
import { parseItem } from '../keys';
import { parseScore } from '../scroll/cursor';
import type { Authors } from './authors';
import type { Job, Journal } from './journal';
import type { Delivery, Readers } from './readers';
import type { Audience } from './scripts';

const CHUNK = 1000;

export interface FanOutContext {
  readonly authors: Authors;
  readonly readers: Readers;
  readonly journal: Journal;
  readonly lifecycle: Lifecycle;
  readonly report: Report;
}

function deliveryFor(audience: Audience, member: string): Delivery {
  if (audience[0] === 'published')
    return { task: 'add', posts: [{ member, score: parseScore(audience[2]) }] };
  return audience[0] === 'retracted'
    ? { task: 'remove', posts: [{ member, score: 0 }] }
    : { task: 'merge', posts: [] };
}

/** Brings followers' inboxes into line with an author's posts. Any number of processes may do so at once. */
export class FanOut {
  readonly #context: FanOutContext;
  readonly #resumeAfterMs: number;
  #timer: NodeJS.Timeout | undefined;

  constructor(context: FanOutContext, resumeAfterMs: number) {
    this.#context = context;
    this.#resumeAfterMs = resumeAfterMs;
  }

  /**
   * Changes a post through `write`, and then every inbox. Once our note counts as abandoned, another
   * process may remove it. A write after that would have no note, so it is refused and noted again.
   */
  async change<T>(
    change: Job['change'],
    item: string,
    write: (deadline: number) => Promise<T | 'late'>,
  ): Promise<T> {
    const { journal, report } = this.#context;
    this.#timer ??= detached(() => this.#resumeLater());
    const jobs: Job[] = [];
    let result: T | 'late' = 'late';
    while (result === 'late') {
      const { job, deadline } = await journal.begin(change, item, jobs.length);
      jobs.push(job);
      result = await write(deadline);
    }
    await this.#deliverToAll(item).catch(halfDone(change));
    for (const job of jobs) await journal.end(job).catch(report);
    return result;
  }

  async resumeAll(): Promise<number> {
    const { journal, report } = this.#context;
    let count = 0;
    for await (const { job, isAbandoned } of journal.all()) {
      try {
        // Its process may be alive and about to write, and then needs the note in case it dies.
        if (!isAbandoned && !(await this.#isStored(job))) continue;
        await this.#finish(job);
        count++;
      } catch (error) {
        // One author's foreign key must not hold up everyone else's posts.
        if (!isXRedisError(error, 'CORRUPT_DATA')) throw error;
        report(error);
      }
    }
    return count;
  }

  stop(): void {
    clearTimeout(this.#timer);
  }

  #resumeLater(): NodeJS.Timeout {
    const { lifecycle, report } = this.#context;
    const resume = async (): Promise<void> => {
      await lifecycle.track(this.#resumeAbandoned()).catch(report);
      if (lifecycle.isOpen) this.#timer = this.#resumeLater();
    };
    return setTimeout(resume, this.#resumeAfterMs).unref();
  }

  async #resumeAbandoned(): Promise<void> {
    const { journal, lifecycle, report } = this.#context;
    for (let finished = 1; finished > 0 && lifecycle.isOpen; ) {
      finished = 0;
      for (const job of await journal.claimAbandoned()) {
        if (lifecycle.isOpen) await this.#finish(job).then(() => finished++, report);
      }
    }
  }

  async #isStored({ change, item }: Job): Promise<boolean> {
    const hasPost = await this.#context.authors.hasPost(parseItem(item).author, item);
    return hasPost === (change === 'publish');
  }

  async #finish(job: Job): Promise<void> {
    await this.#deliverToAll(job.item);
    await this.#context.journal.end(job);
  }

  /**
   * Each chunk comes with the post's present state, and so does a last, empty one. If that has
   * changed, what we delivered may have overwritten something newer, so we start again.
   */
  async #deliverToAll(item: string): Promise<void> {
    const { authors, readers, lifecycle, report } = this.#context;
    const { author } = parseItem(item);
    let [delivered, after]: (string | undefined)[] = [];
    for (;;) {
      lifecycle.signal.throwIfAborted();
      const audience = await authors.audience(author, item, after, CHUNK);
      const [status, followers, time] = audience;
      const state = time || status;
      if (after !== undefined && state !== delivered) {
        after = undefined;
      } else if (followers.length === 0) {
        return state === 'merging' ? authors.finishMerging(author) : undefined;
      } else {
        const { errors } = await readers.deliver(followers, author, deliveryFor(audience, item));
        for (const error of errors) report(error);
        [delivered, after] = [state, followers.at(-1)];
      }
    }
  }
}
