import { clearInterval, setInterval } from 'node:timers';
import { setTimeout as sleep } from 'node:timers/promises';
import { sharedError } from '../data/errors';
import { backoffMs } from '../runtime/backoff';
import type { Redis } from './redis';

/**
 * The deadline is counted in this many timers, one after another. A blocked event loop uses up only
 * one of them, however long it lasts, so Redis is not blamed for a request that was not yet written.
 */
const SLICES = 5;
/** Opening the first connection takes several round trips. */
const FIRST_SLICES = 20;
const PROBE_GAP = { firstMs: 20, maxMs: 1000 };

/** A circuit breaker for each primary, so that calls do not wait for one that is silent. */
export class Breaker {
  readonly #redis: Redis;
  readonly #timeoutMs: number;
  readonly #advice: string;
  /** The addresses of the servers for which it is open. Only Cluster has more than one. */
  readonly #silent = new Set<string | undefined>();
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
    if (this.#silent.size > 0 && this.#silent.has(this.#serverOf(key)))
      return Promise.resolve(undefined);
    return new Promise((resolve) => {
      let [slices, isOver, progress] = [0, false, this.#redis.progressOf(key)];
      const end = (reply: Reply | undefined, error?: unknown): void => {
        if (isOver) return;
        isOver = true;
        clearInterval(timer.unref());
        // A quick refusal, as from a full server, does not trip it: other calls may still work.
        this.#wasRefused = error !== undefined && slices <= SLICES / 2;
        if (this.#wasRefused) this.#report(error);
        else if (error !== undefined) void this.#trip(key, error);
        resolve(reply);
      };
      const timer = setInterval(() => {
        const before = progress;
        progress = this.#redis.progressOf(key);
        // A server that is answering earlier commands is no outage, however narrow the link.
        slices = (progress ?? 0) > (before ?? 0) ? 0 : slices + 1;
        if (slices >= (progress === 0 ? FIRST_SLICES : SLICES)) end(undefined, this.#timedOut());
      }, this.#timeoutMs / SLICES);
      send().then(end, (error: unknown) => end(undefined, error));
    });
  }

  close(): void {
    this.#isClosed = true;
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
