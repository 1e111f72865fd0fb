import { setTimeout as sleep } from 'node:timers/promises';
import { sharedError } from '../data/errors';
import { backoffMs } from '../runtime/backoff';
import { Semaphore } from '../runtime/semaphore';
import { startTimeout } from '../runtime/timeouts';
import type { Redis } from './redis';

/**
 * The deadline is counted in this many timers, one after another. A blocked event loop uses up only
 * one of them, however long it lasts, so Redis is not blamed for a request that was not yet written.
 */
const SLICES = 5;
/**
 * A burst goes out this many requests at a time, each with its own deadline. Sent all at once, the
 * last would wait so long behind the first that a healthy server would seem silent.
 */
const MAX_UNANSWERED = 500;
const PROBE_GAP = { firstMs: 20, maxMs: 1000 };

/** A circuit breaker for each primary, so that calls do not wait for one that is silent. */
export class Breaker {
  readonly #redis: Redis;
  readonly #timeoutMs: number;
  readonly #advice: string;
  /** The addresses of the servers for which it is open. Only Cluster has more than one. */
  readonly #silent = new Set<string | undefined>();
  readonly #slots = new Semaphore(MAX_UNANSWERED);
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
    const release = this.#slots.tryAcquire();
    if (release) return this.#underDeadline(key, send, release);
    return this.#slots.wait().then((late) => this.#underDeadline(key, send, late));
  }

  close(): void {
    this.#isClosed = true;
  }

  #underDeadline<Reply>(
    key: string,
    send: () => Promise<Reply>,
    release: () => void,
  ): Promise<Reply | undefined> {
    if (this.#silent.size > 0 && this.#silent.has(this.#serverOf(key))) {
      release();
      return Promise.resolve(undefined);
    }
    return new Promise((resolve) => {
      let slices = 0;
      let progress = this.#redis.progressOf(key);
      const end = (reply: Reply | undefined, wasRefused: boolean = false): void => {
        this.#wasRefused = wasRefused;
        slice.cancel();
        release();
        resolve(reply);
      };
      const giveUp = (error: unknown): void => {
        // A quick refusal, as from a full server, does not trip it: other calls may still work.
        const wasRefused = slices <= SLICES / 2;
        if (wasRefused) this.#report(error);
        else this.#trip(key, error);
        end(undefined, wasRefused);
      };
      const endSlice = (): void => {
        const before = progress;
        progress = this.#redis.progressOf(key);
        // A server that is answering earlier commands is no outage, however narrow the link.
        slices = progress !== undefined && progress > (before ?? 0) ? 0 : slices + 1;
        if (slices === SLICES) giveUp(this.#timedOut());
        else slice = startTimeout(this.#timeoutMs / SLICES, endSlice);
      };
      let slice = startTimeout(this.#timeoutMs / SLICES, endSlice);
      send().then(
        (reply) => slices < SLICES && end(reply),
        (error: unknown) => slices < SLICES && giveUp(error),
      );
    });
  }

  #trip(key: string, error: unknown): void {
    const server = this.#serverOf(key);
    if (this.#silent.has(server)) return;
    this.#silent.add(server);
    this.#report(error);
    void this.#untilAnswered(key).then(() => this.#silent.delete(server));
  }

  async #untilAnswered(key: string): Promise<void> {
    for (let attempt = 0; !this.#isClosed; attempt++) {
      try {
        await this.#redis.send(key, ['EXISTS', key], { timeoutMs: this.#timeoutMs });
        return;
      } catch {
        await sleep(backoffMs(attempt, PROBE_GAP), undefined, { ref: false });
      }
    }
  }

  #serverOf(key: string): string | undefined {
    return this.#redis.isCluster ? this.#redis.addressOf(key) : undefined;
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
