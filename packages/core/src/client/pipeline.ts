import type { Sender } from '../drivers/driver';
import { Fifo } from '../runtime/fifo';

/** One command on its way to one server. */
export interface Job {
  readonly bytes: number;
  /** Goes ahead of the queue, as a lease's renewal must. */
  readonly isUrgent: boolean;
  readonly isWrite: boolean;
  /** Whether there is still time for an answer that takes `ms`. */
  canWait(ms: number): boolean;
  send(sender: Sender): Promise<unknown>;
  onReply(reply: unknown): void;
  onFailure(error: unknown, wasSent: boolean): void;
  /** Its connection has gone silent, and another one works. */
  onBypassed(): void;
}

const MIN_WINDOW_BYTES: number = 16 * 2 ** 10;
const FIRST_WINDOW_BYTES: number = 128 * 2 ** 10;
/** This much can still be written after its deadline, and stays in memory while Redis is frozen. */
const MAX_WINDOW_BYTES: number = 4 * 2 ** 20;
/** How long a renewal may have to wait behind what is in flight. */
const TARGET_DELAY_MS = 100;

/** A clock that runs only while the event loop waits, so that our own work never looks like a slow link. */
function idleMs(): number {
  return performance.nodeTiming.idleTime;
}

/**
 * The unanswered commands of one connection. Like TCP, it keeps a window of bytes in flight that
 * follows the speed of the link. What has been handed to a socket can be neither recalled nor
 * overtaken, so the rest waits in a queue of ours.
 */
export class Pipeline {
  readonly sender: Sender;
  /** The jobs that were sent, and still wait for a reply or for its confirmation. */
  readonly awaited = new Fifo<Job>();
  /** The commands in flight, those past their deadline included. */
  count = 0;
  bytes = 0;
  /** How long commands have been in flight with no answer. The link counts it. */
  silentMs = 0;
  readonly #delayMs: number;
  #windowBytes = FIRST_WINDOW_BYTES;
  #answeredBytes = 0;
  /** How many answers `drain` still waits for. */
  #undrained = 0;
  #quickestMs = Infinity;
  /** The latest answer: how long it took, and how many bytes were answered in that time. */
  #sampleMs = 0;
  #sampleBytes = 0;

  /** `blocksMs` is how long a command may rightly hold up those behind it. */
  constructor(sender: Sender, blocksMs: number) {
    this.#delayMs = TARGET_DELAY_MS + blocksMs;
    this.sender = sender;
  }

  get hasRoom(): boolean {
    return this.#undrained === 0 && this.bytes < this.#windowBytes;
  }

  get isWaiting(): boolean {
    return this.count > 0 || this.awaited.size > 0;
  }

  /** How long the answer to `job` would take if it were sent now. */
  expectedMs({ bytes }: Job): number {
    // A small sample shows the round trip, and says nothing of the link's speed.
    if (this.#sampleBytes < MIN_WINDOW_BYTES) return this.#sampleMs;
    return (this.#sampleMs * (this.bytes + bytes)) / this.#sampleBytes;
  }

  /** It has no room until what is in flight now is answered. Later urgent commands do not prolong that. */
  drain(): void {
    this.#undrained = this.count;
  }

  /** `onSettled` gets the command's error, if there is one. */
  send(job: Job, onSettled: (pipeline: Pipeline, job: Job, error?: unknown) => void): void {
    const { bytes } = job;
    const [sentAt, answeredBefore] = [idleMs(), this.#answeredBytes];
    const settle = (): void => {
      this.count--;
      if (this.#undrained > 0) this.#undrained--;
      this.bytes -= bytes;
      this.silentMs = 0;
      this.#answeredBytes += bytes;
      this.#resize(idleMs() - sentAt, this.#answeredBytes - answeredBefore);
    };
    this.awaited.add(job);
    this.count++;
    this.bytes += bytes;
    job.send(this.sender).then(
      (reply) => {
        settle();
        job.onReply(reply);
        onSettled(this, job);
      },
      (error: unknown) => {
        settle();
        job.onFailure(error, true);
        onSettled(this, job, error);
      },
    );
  }

  #resize(ms: number, bytes: number): void {
    this.#sampleMs = ms;
    this.#sampleBytes = bytes;
    this.#quickestMs = Math.min(this.#quickestMs, ms);
    const fitting = (bytes * (2 * this.#quickestMs + this.#delayMs)) / Math.max(ms, 0.001);
    // It at most doubles in a round trip, since one quick answer may only have been a burst.
    const grown = Math.max(2 * bytes, FIRST_WINDOW_BYTES);
    this.#windowBytes = Math.max(Math.min(fitting, grown, MAX_WINDOW_BYTES), MIN_WINDOW_BYTES);
  }
}
