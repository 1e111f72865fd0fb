import { List, type Place } from '../runtime/list';
import type { Connection } from './connection';
import type { Failure } from './failures';

/** One command on its way to one server. */
export interface Job {
  readonly bytes: number;
  /** The package that sends it. Packages share the window fairly. */
  readonly flow: string;
  /** Goes ahead of the queue, as a lease's renewal must. */
  readonly isUrgent: boolean;
  /** Set while a pipeline awaits its answer. */
  sent: Sent | undefined;
  /** Asked at the last moment. If false, the job has left the link and looks after itself. */
  mayGo(): boolean;
  /** Whether there is still time for an answer that takes `ms`. */
  canWait(ms: number): boolean;
  send(connection: Connection, isAlone: boolean): Promise<unknown>;
  onReply(reply: unknown): void;
  onFailure(error: unknown, wasSent: boolean): void;
  /** Its connection has gone silent, and another one works. */
  onBypassed(): void;
}

export interface Sent {
  readonly pipeline: Pipeline;
  readonly place: Place<Job>;
}

const MIN_WINDOW_BYTES: number = 16 * 2 ** 10;
const FIRST_WINDOW_BYTES: number = 128 * 2 ** 10;
/** This much can still be written after its deadline, and stays in memory while Redis is frozen. */
const MAX_WINDOW_BYTES: number = 4 * 2 ** 20;
/** How long a renewal, or another package's call, may have to wait behind what is in flight. */
const TARGET_DELAY_MS = 100;
/** With no answer for this long, new commands are held back and another connection is tried. */
export const STALL_MS = 500;
const MAX_STALL_MS = 4000;
/** A large command is given time to be sent at this speed, before its connection counts as stalled. */
const SLOW_BYTES_PER_MS = 250;

/**
 * The unanswered commands of one connection. Like TCP, it keeps a window of bytes in flight that
 * follows the speed of the link. What has been handed to a socket can be neither recalled nor
 * overtaken, so the rest waits in a queue of ours.
 */
export class Pipeline {
  readonly connection: Connection;
  /** The jobs that were sent, and still wait for a reply or for its confirmation. */
  readonly awaited = new List<Job>();
  isInspecting = false;
  /** A WAIT is in flight, and Redis runs nothing behind it until the replicas have answered. */
  isBlocked = false;
  /** How long commands have been in flight with no answer. */
  silentMs = 0;
  readonly #blocksMs: number;
  readonly #bytesByFlow = new Map<string, { bytes: number }>();
  /** The commands in flight, those past their deadline included. */
  #count = 0;
  #bytes = 0;
  #clockMs = 0;
  #windowBytes = FIRST_WINDOW_BYTES;
  #answeredBytes = 0;
  /** How many answers must come before there is room again. */
  #undrained = 0;
  #quickestMs = Infinity;
  /** The latest answer: how long it took, and how many bytes were answered in that time. */
  #sampleMs = 0;
  #sampleBytes = 0;

  /** `blocksMs` is how long a command may rightly hold up those behind it. */
  constructor(connection: Connection, blocksMs: number) {
    this.connection = connection;
    this.#blocksMs = blocksMs;
  }

  get isAnswered(): boolean {
    return this.#count === 0;
  }

  get isStalled(): boolean {
    if (this.silentMs < STALL_MS) return false;
    const sendingMs = Math.min(STALL_MS + this.#bytes / SLOW_BYTES_PER_MS, MAX_STALL_MS);
    return this.silentMs >= this.#blocksMs + sendingMs;
  }

  /** Time is counted in timers, so that a blocked event loop never looks like a slow link. */
  tick(ms: number): void {
    this.#clockMs += ms;
    if (this.#count > 0 || this.awaited.size > 0 || this.isInspecting) this.silentMs += ms;
  }

  bytesOf(flow: string): number {
    return this.#bytesByFlow.get(flow)?.bytes ?? 0;
  }

  /** A package has a little room even while another one fills the window. */
  hasRoom(flow: string): boolean {
    if (this.#undrained > 0) return false;
    return this.#bytes < this.#windowBytes || this.bytesOf(flow) < MIN_WINDOW_BYTES;
  }

  /** How long the answer to `job` would take if it were sent now. */
  expectedMs({ bytes }: Job): number {
    // A small sample shows the round trip, and says nothing of the link's speed.
    if (this.#sampleBytes < MIN_WINDOW_BYTES) return this.#sampleMs;
    return (this.#sampleMs * (this.#bytes + bytes)) / this.#sampleBytes;
  }

  send(job: Job, onSettled: (pipeline: Pipeline, failure?: Failure) => void): void {
    const { bytes } = job;
    const flow = this.#bytesByFlow.get(job.flow) ?? this.#addFlow(job.flow);
    const sentAt = this.#clockMs;
    const answeredBefore = this.#answeredBytes;
    job.sent = { pipeline: this, place: this.awaited.push(job) };
    this.#count++;
    this.#bytes += bytes;
    flow.bytes += bytes;
    job.send(this.connection, this.#count === 1).then(
      (reply) => {
        this.#onAnswer(flow, bytes, sentAt, answeredBefore);
        job.onReply(reply);
        onSettled(this);
      },
      (error: unknown) => {
        const failure = this.connection.failureOf(error);
        this.#onAnswer(flow, bytes, sentAt, answeredBefore);
        job.onFailure(failure, true);
        // The commands behind it may come back to be sent again too, and must not be overtaken.
        if (failure.kind === 'no-script') this.#undrained = this.#count;
        onSettled(this, failure);
      },
    );
  }

  #addFlow(name: string): { bytes: number } {
    const flow = { bytes: 0 };
    this.#bytesByFlow.set(name, flow);
    return flow;
  }

  #onAnswer(flow: { bytes: number }, bytes: number, sentAt: number, answeredBefore: number): void {
    this.#count--;
    this.#bytes -= bytes;
    flow.bytes -= bytes;
    if (this.#undrained > 0) this.#undrained--;
    this.silentMs = 0;
    this.#answeredBytes += bytes;
    this.#resize(this.#clockMs - sentAt, this.#answeredBytes - answeredBefore);
  }

  #resize(ms: number, bytes: number): void {
    this.#sampleMs = ms;
    this.#sampleBytes = bytes;
    this.#quickestMs = Math.min(this.#quickestMs, ms);
    const allowedMs = 2 * this.#quickestMs + TARGET_DELAY_MS + this.#blocksMs;
    const fitting = (bytes * allowedMs) / Math.max(ms, 0.001);
    // It at most doubles in a round trip, since one quick answer may only have been a burst.
    const grown = Math.max(2 * bytes, FIRST_WINDOW_BYTES);
    this.#windowBytes = Math.max(Math.min(fitting, grown, MAX_WINDOW_BYTES), MIN_WINDOW_BYTES);
  }
}
