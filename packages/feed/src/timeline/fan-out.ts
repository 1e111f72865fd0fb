import { detached, type Lifecycle, type Report } from '@x/redis-core';
import { halfDone, isXRedisError } from '../errors';
import { parseItem } from '../keys';
import { parseScore } from '../scroll/cursor';
import type { Authors } from './authors';
import type { Entry, Job, Journal } from './journal';
import type { Delivery, Readers } from './readers';
import { repeatWhileAlive } from './repeat';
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
    return { task: 'publish', posts: [{ member, score: parseScore(audience[2]) }] };
  return audience[0] === 'retracted'
    ? { task: 'remove', posts: [{ member, score: 0 }] }
    : { task: 'merge', posts: [] };
}

/** Brings followers' inboxes into line with an author's posts. Any number of processes may do so at once. */
export class FanOut {
  readonly #context: FanOutContext;
  readonly #resumeAfterMs: number;
  #stopTimer: (() => void) | undefined;
  #isResuming = false;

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
    this.#stopTimer ??= repeatWhileAlive(this, this.#resumeAfterMs, FanOut.#resume);
    const jobs: Job[] = [];
    let result: T | 'late' = 'late';
    while (result === 'late') {
      const { job, deadline, hasAbandoned } = await journal.begin(change, item, jobs.length);
      // A feed that is made for one request does not live until its timer fires.
      if (hasAbandoned && jobs.length === 0) detached(() => FanOut.#resume(this));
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
    for await (const entry of journal.all()) {
      try {
        if (await this.#finish(entry)) count++;
      } catch (error) {
        // One author's foreign key must not hold up everyone else's posts.
        if (!isXRedisError(error, 'CORRUPT_DATA')) throw error;
        report(error);
      }
    }
    return count;
  }

  stop(): void {
    this.#stopTimer?.();
  }

  /** Static, so that the timer has no hold on the feed. */
  static #resume(fanOut: FanOut): void {
    const { lifecycle, report } = fanOut.#context;
    if (fanOut.#isResuming || !lifecycle.isOpen) return;
    fanOut.#isResuming = true;
    void lifecycle
      .track(fanOut.#resumeAbandoned())
      .catch(report)
      .finally(() => {
        fanOut.#isResuming = false;
      });
  }

  async #resumeAbandoned(): Promise<void> {
    const { journal, lifecycle, report } = this.#context;
    for (let finished = 1; finished > 0 && lifecycle.isOpen; ) {
      finished = 0;
      for (const entry of await journal.claimAbandoned()) {
        if (lifecycle.isOpen && (await this.#finish(entry).catch(report))) finished++;
      }
    }
  }

  async #isStored({ change, item }: Job): Promise<boolean> {
    const time = await this.#context.authors.timeOf(parseItem(item).author, item);
    return (time !== undefined) === (change === 'publish');
  }

  async #finish({ job, isAbandoned }: Entry): Promise<boolean> {
    // Its process may be alive and about to write, and then needs the note in case it dies.
    if (!isAbandoned && !(await this.#isStored(job))) return false;
    await this.#deliverToAll(job.item);
    await this.#context.journal.end(job);
    return true;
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
