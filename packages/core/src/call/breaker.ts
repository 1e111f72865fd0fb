import { clearInterval, setInterval } from 'node:timers';
import { setTimeout as sleep } from 'node:timers/promises';
import { sharedError } from '../data/errors';
import { backoffMs } from '../runtime/backoff';
import { detached } from '../runtime/detached';
import { List, type Place } from '../runtime/list';
import { forward, type Receiver } from '../runtime/receiver';
import type { Redis } from './redis';

/**
 * The deadline is counted in this many timers, one after another. A blocked event loop uses up only
 * one of them, however long it lasts, so Redis is not blamed for a request that was not yet written.
 */
const SLICES = 10;
/** Opening the first connection takes several round trips. */
const FIRST_SLICES: number = 4 * SLICES;
const PROBE_GAP = { firstMs: 20, maxMs: 1000 };

type End = (watch: Watch, reply: unknown, error?: unknown) => void;

/** One call that the breaker times. */
class Watch implements Receiver<unknown> {
  readonly key: string;
  readonly onEnd: (reply: never) => void;
  /** Absent once it has ended. */
  place: Place<Watch> | undefined;
  /** The slice in which it began is not a whole one, and does not count. */
  slices = -1;
  progress: number | undefined;
  readonly #end: End;

  constructor(key: string, onEnd: Watch['onEnd'], end: End) {
    this.key = key;
    this.onEnd = onEnd;
    this.#end = end;
  }

  resolve(reply: unknown): void {
    this.#end(this, reply);
  }

  reject(error: unknown): void {
    this.#end(this, undefined, error);
  }
}

/** A circuit breaker for each primary, so that calls do not wait for one that is silent. */
export class Breaker {
  readonly #redis: Redis;
  readonly #timeoutMs: number;
  readonly #advice: string;
  /** The addresses of the servers for which it is open. Only Cluster has more than one. */
  readonly #silent = new Set<string | undefined>();
  readonly #watches = new List<Watch>();
  #timer: NodeJS.Timeout | undefined;
  #wasUsed = false;
  #lastReported: unknown;
  #wasRefused = false;
  #isClosed = false;

  /** `advice` ends the report of a silent server: what happens meanwhile, and which option to raise. */
  constructor(redis: Redis, timeoutMs: number, advice: string) {
    this.#redis = redis;
    this.#timeoutMs = Math.min(timeoutMs, redis.commandTimeoutMs);
    this.#advice = advice;
  }

  /** Whether calls skip a silent server at the moment, or the latest call was refused. */
  get isFailing(): boolean {
    return this.#silent.size > 0 || this.#wasRefused;
  }

  /** The reply, or `undefined` if the server of `key` fails, is too slow or is known to be silent. */
  call<Reply>(key: string, send: () => Promise<Reply>): Promise<Reply | undefined> {
    return new Promise((resolve) => {
      const receiver = this.watch<Reply>(key, resolve);
      if (receiver) forward(send(), receiver);
    });
  }

  /** `call` with no promise. It gives the receiver for the reply, or nothing if none may be asked for. */
  watch<Reply>(
    key: string,
    onEnd: (reply: Reply | undefined) => void,
  ): Receiver<Reply> | undefined {
    if (this.#silent.size > 0 && this.#silent.has(this.#serverOf(key)))
      return void onEnd(undefined);
    const watch = new Watch(key, onEnd, this.#end);
    watch.place = this.#watches.push(watch);
    this.#wasUsed = true;
    this.#timer ??= this.#startTimer();
    return watch;
  }

  close(): void {
    this.#isClosed = true;
  }

  readonly #end: End = (watch, reply, error) => {
    if (!watch.place) return;
    this.#watches.remove(watch.place);
    watch.place = undefined;
    // A quick refusal, as from a server at maxmemory, does not trip it: other calls may still work.
    this.#wasRefused = error !== undefined && watch.slices <= SLICES / 2;
    if (this.#wasRefused) this.#report(error);
    else if (error !== undefined) void this.#trip(watch.key, error);
    watch.onEnd(reply as never);
  };

  #startTimer(): NodeJS.Timeout {
    return detached(() => setInterval(() => this.#endSlice(), this.#timeoutMs / SLICES).unref());
  }

  #endSlice(): void {
    if (!this.#wasUsed && this.#watches.size === 0) {
      clearInterval(this.#timer);
      this.#timer = undefined;
    }
    this.#wasUsed = false;
    for (const watch of this.#watches.toArray()) {
      const progress = this.#redis.progressOf(watch.key);
      // A server that is answering earlier commands is no outage, however narrow the link.
      watch.slices = (progress ?? 0) > (watch.progress ?? 0) ? 0 : watch.slices + 1;
      watch.progress = progress;
      if (watch.slices >= (progress === 0 ? FIRST_SLICES : SLICES)) watch.reject(this.#timedOut());
    }
  }

  /** Calls skip the server until it has answered a probe. */
  async #trip(key: string, error: unknown): Promise<void> {
    const server = this.#serverOf(key);
    if (this.#silent.has(server)) return;
    this.#silent.add(server);
    this.#report(error);
    for (let attempt = 0; !this.#isClosed; attempt++) {
      const probe = this.#redis.send(key, ['EXISTS', key], { timeoutMs: this.#timeoutMs });
      if (await probe.catch(() => false)) break;
      await sleep(backoffMs(attempt, PROBE_GAP), undefined, { ref: false });
    }
    this.#silent.delete(server);
  }

  #serverOf(key: string): string | undefined {
    return this.#redis.kind === 'cluster' ? this.#redis.addressOf(key) : undefined;
  }

  /** The calls of one batch fail with the same error, which is reported once. */
  #report(error: unknown): void {
    if (error !== this.#lastReported) this.#redis.report(error);
    this.#lastReported = error;
  }

  #timedOut(): Error {
    const message = `Redis is unavailable: no answer came within ${this.#timeoutMs} ms. ${this.#advice}`;
    return sharedError('UNAVAILABLE', message, {});
  }
}
