import { backoffMs, detached, Fifo, Wakeup } from '@x/redis-core';
import { isXRedisError } from '../errors';
import { collectReply, type OutgoingRequest, type Reply } from '../store/requests';

/** A request that is in its stream, and has no reply yet. */
export interface Awaited {
  readonly request: OutgoingRequest;
  /** For a repeat, that of the first message. */
  readonly id: string;
  answer(reply: Reply | 'lost'): void;
  fail(reason: unknown): void;
}

/** A notice can be lost, so a bus also asks. It asks more often while none can arrive. */
const POLL = { firstMs: 250, maxMs: 1000 } as const;
const POLL_UNLESS_LISTENING = { firstMs: 10, maxMs: 250 } as const;
/** One command's worth. */
const MAX_POLLED = 100;
const MAX_ANNOUNCED = 1000;

/**
 * Reads the replies of one group on one partition, in one round at a time. A poll asks about a fixed
 * number of requests, in turn, so that waiting callers cannot crowd out the handler's commands.
 */
export class ReplyCollector {
  readonly #isListening: () => boolean;
  readonly #onEmpty: () => void;
  /** The next to be polled come first. */
  readonly #all = new Fifo<Awaited>();
  /** Those whose reply is likely to be there. */
  readonly #announced = new Fifo<Awaited>();
  readonly #wakeup = new Wakeup();
  #isRunning = false;
  /** How many polls in a row have found nothing. */
  #idlePolls = 0;
  #pollAt = Infinity;

  constructor(isListening: () => boolean, onEmpty: () => void) {
    this.#isListening = isListening;
    this.#onEmpty = onEmpty;
  }

  add(awaited: Awaited): void {
    this.#all.add(awaited);
    if (this.#all.size === 1) this.#planPoll(0);
    if (!this.#isRunning) void detached(() => this.#run());
  }

  delete(awaited: Awaited): void {
    this.#all.delete(awaited);
    this.#announced.delete(awaited);
    if (this.#all.size === 0) this.#wakeup.wake();
  }

  askSoon(awaited: Awaited): void {
    this.#announced.add(awaited);
    this.#wakeup.wake();
  }

  #planPoll(idlePolls: number): void {
    this.#idlePolls = idlePolls;
    const gap = this.#isListening() ? POLL : POLL_UNLESS_LISTENING;
    this.#pollAt = performance.now() + backoffMs(idlePolls, gap);
  }

  async #run(): Promise<void> {
    this.#isRunning = true;
    while (this.#all.size > 0) {
      const leftMs = this.#pollAt - performance.now();
      if (leftMs <= 0) await this.#poll();
      if (this.#announced.size > 0) await askAll(take(this.#announced, MAX_ANNOUNCED));
      else if (leftMs > 0) await this.#wakeup.sleep(leftMs);
    }
    this.#onEmpty();
  }

  async #poll(): Promise<void> {
    const polled = take(this.#all, MAX_POLLED);
    for (const awaited of polled) this.#all.add(awaited);
    const hasMore = this.#all.size > polled.length;
    const hasFound = await askAll(polled);
    this.#planPoll(hasFound ? 0 : this.#idlePolls + 1);
    // Notices are being lost, so the next in turn may have their replies too.
    if (hasFound && hasMore) this.#pollAt = 0;
  }
}

function take(queue: Fifo<Awaited>, limit: number): Awaited[] {
  return Array.from({ length: Math.min(limit, queue.size) }, () => queue.shift() as Awaited);
}

/** True if any had its reply. */
async function askAll(list: readonly Awaited[]): Promise<boolean> {
  return (await Promise.all(list.map(ask))).includes(true);
}

async function ask({ request, id, answer, fail }: Awaited): Promise<boolean> {
  try {
    const reply = await collectReply(request, id);
    if (reply !== 'waiting') answer(reply);
    return reply !== 'waiting';
  } catch (error) {
    // The request is in the stream, so an outage is no answer to it. Only its timeout ends the wait.
    if (!isXRedisError(error, 'UNAVAILABLE') && !isXRedisError(error, 'OUTCOME_UNKNOWN'))
      fail(error);
    return false;
  }
}
