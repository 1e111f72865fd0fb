import { clearInterval, setInterval } from 'node:timers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from '../adapters/adapter';
import { detached } from '../runtime/detached';
import type { Connection } from './connection';
import { Failure } from './failures';
import { JobQueues } from './job-queues';
import { type Job, Pipeline, STALL_MS } from './pipeline';
import type { Server } from './server';

export interface LinkPolicy {
  /** How long a command may rightly keep its connection quiet, as WAIT does. */
  readonly blocksMs: number;
  /** How long the connection is kept with nothing to do. */
  keepsIdleMs(): number;
}

/** The link looks at its connections this often while it is busy, and at the slower pace otherwise. */
const TICK = { busyMs: 20, idleMs: 1000, busyForMs: 200 };
const INSPECT = { busyMs: 1000, idleMs: 5000 };
/** A server that was only busy answers the old connection within this time of opening the new one. */
const LATE_ANSWER_MS = 50;
/** After a failure to replace a silent connection, the next try waits this long. */
const REOPEN_MS = 2000;
const SPARE_MS = 3000;

/**
 * Queues the commands for one server, and sends them over a connection that works. A write that was
 * sent is never sent again from here, since a silent socket may still deliver it.
 */
export class Link {
  readonly server: Server;
  readonly #database: number;
  readonly #policy: LinkPolicy;
  readonly #onUnused: () => void;
  readonly #queued = new JobQueues();
  /** The current connection, and earlier ones that still owe an answer. */
  readonly #pipelines = new Set<Pipeline>();
  #current: Pipeline | undefined;
  /**
   * Takes turns with the current connection while that waits for the replicas. They change places only
   * once every command has run, so that commands keep their order.
   */
  #spare: Pipeline | undefined;
  #generation = 0;
  #opening: Connection | undefined;
  #timer: NodeJS.Timeout | undefined;
  #tickMs = 0;
  /** The sum of the ticks, by which the times below are counted. */
  #clockMs = 0;
  #usedAt = 0;
  #inspectedAt = 0;
  #reopenAt = 0;
  #swappedAt = 0;
  #answers = 0;
  #deferredAt = -Infinity;

  constructor(server: Server, database: number, policy: LinkPolicy, onUnused: () => void) {
    this.server = server;
    this.#database = database;
    this.#policy = policy;
    this.#onUnused = onUnused;
  }

  /** Rises with every answer. Absent while the server answers only "try again" or "moved". */
  get progress(): number | undefined {
    return performance.now() - this.#deferredAt > STALL_MS ? this.#answers : undefined;
  }

  get hasQueue(): boolean {
    return this.#queued.size > 0;
  }

  /** Whether this connection leads to the process that the server's facts are about. */
  isCurrent(connection: Connection): boolean {
    return (
      this.#pipelineOf(connection) !== undefined && this.#generation === this.server.generation
    );
  }

  /** Sends a command that holds up its connection, such as WAIT. */
  async block(connection: Connection, command: Command): Promise<unknown> {
    const pipeline = this.#pipelineOf(connection);
    if (pipeline) pipeline.isBlocked = true;
    try {
      return await connection.send(command);
    } finally {
      if (pipeline) pipeline.isBlocked = false;
      if (this.hasQueue) this.#advance();
    }
  }

  submit(job: Job): void {
    this.#usedAt = this.#clockMs;
    this.#tickEvery(TICK.busyMs);
    const pipeline = this.#usable();
    if (pipeline && (job.isUrgent || (!this.hasQueue && this.#hasRoom(pipeline, job.flow)))) {
      if (job.mayGo()) pipeline.send(job, this.#onSettled);
      return;
    }
    this.#queued.add(job);
    this.#advance();
  }

  /** The job waits no longer. If it is still queued, it is never sent. */
  forget(job: Job): void {
    this.#queued.delete(job);
    if (!job.sent) return;
    const { pipeline, place } = job.sent;
    job.sent = undefined;
    pipeline.awaited.remove(place);
    this.#closeIfUseless(pipeline);
  }

  /** Fails what is queued, and what is in flight. */
  abort(reason: string): void {
    clearInterval(this.#timer);
    this.#onUnused();
    this.#opening?.close();
    this.#opening = undefined;
    for (const { connection } of this.#pipelines) connection.close();
    this.#queued.failAll(new Error(reason));
  }

  #usable(): Pipeline | undefined {
    if (this.#generation !== this.server.generation) this.#retire(this.#current);
    const current = this.#current;
    if (
      current?.isBlocked &&
      current.isAnswered &&
      this.#spare?.isBlocked === false &&
      !this.#spare.isStalled
    ) {
      [this.#current, this.#spare, this.#swappedAt] = [this.#spare, current, this.#clockMs];
    }
    return this.#current?.isStalled ? undefined : this.#current;
  }

  #hasRoom(pipeline: Pipeline, flow: string): boolean {
    if (pipeline.isBlocked && this.#spare) return false;
    if (pipeline.isBlocked && this.#clockMs >= this.#reopenAt) this.#open();
    return pipeline.hasRoom(flow);
  }

  #pipelineOf(connection: Connection): Pipeline | undefined {
    return [this.#current, this.#spare].find((each) => each?.connection === connection);
  }

  /** Sends what the window allows, or opens a connection if there is none. */
  #advance(): void {
    const pipeline = this.#usable();
    if (!this.#current && this.hasQueue) this.#open();
    while (pipeline && pipeline === this.#current) {
      const job = this.#queued.shift(
        (flow) => this.#hasRoom(pipeline, flow),
        (flow) => pipeline.bytesOf(flow),
      );
      if (!job) return;
      // Sent too late, it would use the link and still fail, and its outcome would be unknown.
      if (!job.isUrgent && !job.canWait(1.5 * pipeline.expectedMs(job))) {
        const reason = `the command waited too long for the link to ${this.server.address}, which may be overloaded`;
        job.onFailure(new Failure('refused', reason), false);
      } else if (job.mayGo()) pipeline.send(job, this.#onSettled);
    }
  }

  readonly #onSettled = (pipeline: Pipeline, failure?: Failure): void => {
    const kind = failure?.kind;
    if (kind === 'not-now' || kind === 'moved') this.#deferredAt = performance.now();
    else if (kind !== 'no-reply') this.#answers++;
    if (kind === 'read-only' && pipeline === this.#current) {
      this.server.doubt('demoted');
      this.#retire(pipeline);
    }
    if (this.hasQueue) this.#advance();
  };

  /** Opens a connection, and switches to it unless the current one recovers meanwhile. */
  #open(): void {
    if (this.#opening) return;
    const connection = this.server.connect(this.#database);
    this.#opening = connection;
    const use = async (): Promise<void> => {
      const generation = await this.server.greet(connection);
      if (this.#current) await sleep(LATE_ANSWER_MS, undefined, { ref: false });
      if (connection.isClosed) throw new Error(`The connection to ${this.server.address} was lost`);
      this.#opening = undefined;
      if (!this.#usable()) this.#switchTo(this.#pipelineOn(connection), generation);
      else if (this.#spare || this.#policy.blocksMs === 0) connection.close();
      else [this.#spare, this.#swappedAt] = [this.#pipelineOn(connection), this.#clockMs];
    };
    use().catch((error: unknown) => {
      connection.close();
      if (this.#opening !== connection) return;
      this.#opening = undefined;
      this.#reopenAt = this.#clockMs + REOPEN_MS;
      if (!this.#current) this.#queued.failAll(error);
    });
  }

  #pipelineOn(connection: Connection): Pipeline {
    const pipeline = new Pipeline(connection, this.#policy.blocksMs);
    this.#pipelines.add(pipeline);
    connection.onClose = () => {
      this.#pipelines.delete(pipeline);
      if (this.#current === pipeline) this.#current = undefined;
      if (this.#spare === pipeline) this.#spare = undefined;
      if (!this.#current) this.#dropSpare();
    };
    return pipeline;
  }

  #dropSpare(): void {
    const spare = this.#spare;
    this.#spare = undefined;
    if (spare) this.#closeIfUseless(spare);
  }

  #switchTo(pipeline: Pipeline, generation: number): void {
    for (const job of this.#current?.awaited.toArray() ?? []) job.onBypassed();
    this.#retire(this.#current);
    [this.#current, this.#generation, this.#inspectedAt] = [pipeline, generation, this.#clockMs];
    this.#answers++;
    this.#advance();
  }

  /** It gets no more commands, and is closed once it has answered those that it has. */
  #retire(pipeline: Pipeline | undefined): void {
    if (!pipeline || pipeline !== this.#current) return;
    this.#current = undefined;
    this.#dropSpare();
    this.#closeIfUseless(pipeline);
  }

  #closeIfUseless(pipeline: Pipeline): void {
    const isRetired = pipeline !== this.#current && pipeline !== this.#spare;
    const isUseless = isRetired || pipeline.silentMs >= STALL_MS;
    if (isUseless && pipeline.awaited.size === 0) pipeline.connection.close();
  }

  #tickEvery(ms: number): void {
    if (ms === this.#tickMs) return;
    clearInterval(this.#timer);
    this.#tickMs = ms;
    this.#timer = detached(() => setInterval(() => this.#tick(ms), ms).unref());
  }

  #tick(ms: number): void {
    const { server } = this;
    if (!server.isPrimary()) {
      this.abort(`${server.address} is no longer a primary`);
      return;
    }
    this.#clockMs += ms;
    for (const pipeline of this.#pipelines) pipeline.tick(ms);
    // Nothing checks that an unused spare still works.
    if (this.#clockMs - this.#swappedAt > SPARE_MS) this.#dropSpare();
    const current = this.#current;
    if (current?.isStalled) server.doubt();
    if (current) this.#closeIfUseless(current);
    if (this.#current?.isStalled && this.#clockMs >= this.#reopenAt) this.#open();
    const isBusy = this.#clockMs - this.#usedAt < TICK.busyForMs + ms;
    this.#inspectIfDue(isBusy ? INSPECT.busyMs : INSPECT.idleMs);
    this.#advance();
    this.#tickEvery(isBusy ? TICK.busyMs : TICK.idleMs);
    const isAwaited = [...this.#pipelines].some(({ awaited }) => awaited.size > 0);
    if (isAwaited || this.hasQueue) this.#usedAt = this.#clockMs;
    else if (this.#clockMs - this.#usedAt > this.#policy.keepsIdleMs()) this.abort('It was idle');
  }

  /** The question also keeps an idle connection alive, and shows one that has gone silent. */
  #inspectIfDue(gapMs: number): void {
    const pipeline = this.#usable();
    const isDue = this.#clockMs - this.#inspectedAt >= gapMs;
    if (!pipeline || pipeline.isInspecting || !isDue || this.#policy.blocksMs === Infinity) return;
    pipeline.isInspecting = true;
    void this.server.isStillRight(pipeline.connection).then((isRight) => {
      [pipeline.isInspecting, pipeline.silentMs, this.#inspectedAt] = [false, 0, this.#clockMs];
      if (!isRight) this.#retire(pipeline);
    });
  }
}
