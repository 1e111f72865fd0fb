import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  backoffMs,
  detached,
  LazyAbortController,
  Lease,
  type LeaseHolder,
  type Lifecycle,
  mayHaveWritten,
  type Payloads,
  type Redis,
  type Scripts,
  type Watchdog,
} from '@x/redis-core';
import { idempotencyError } from './errors';
import { digestOf } from './fingerprint';
import { encodeResult } from './results';
import type { Replies } from './scripts';
import type { RunContext } from './types';

/** What the calls of one `createIdempotency` share. */
export interface Context {
  readonly redis: Redis;
  readonly scripts: Scripts<Replies>;
  readonly payloads: Payloads<unknown>;
  readonly lifecycle: Lifecycle;
  readonly watchdog: Watchdog;
  readonly ttlMs: number;
  readonly leaseMs: number;
}

const RETRY = { firstMs: 100, maxMs: 2000 };

/** One call's try for a key, and its work under the lease if it gets the key. */
export class Attempt implements LeaseHolder {
  readonly controller: LazyAbortController = new LazyAbortController();
  readonly #context: Context;
  readonly #key: string;
  readonly #fingerprint: string;
  readonly #owner = randomUUID();
  #sentAt = 0;

  constructor(context: Context, key: string, fingerprint: string) {
    this.#context = context;
    this.#key = key;
    this.#fingerprint = fingerprint;
  }

  async begin(): Promise<Replies['begin']> {
    const { scripts, leaseMs, lifecycle } = this.#context;
    this.#sentAt = performance.now();
    try {
      const args = [this.#owner, this.#fingerprint, String(leaseMs)];
      return (await scripts.begin([this.#key], args)).reply;
    } catch (error) {
      if (mayHaveWritten(error)) void lifecycle.track(this.free());
      throw error;
    }
  }

  /** After `begin` has answered `started`. */
  async work(work: (context: RunContext) => unknown): Promise<unknown> {
    const { watchdog, leaseMs, payloads, redis, lifecycle } = this.#context;
    const { controller } = this;
    const lease = new Lease(watchdog, this, { leaseMs, renew: true }, this.#sentAt);
    let result: unknown;
    try {
      if (!lease.isHeld()) throw controller.reason;
      result = await work({
        get signal() {
          return controller.signal;
        },
        idempotencyKey: digestOf(this.#key),
      });
    } catch (error) {
      lease.end();
      await this.free();
      throw error;
    }
    const [text, value] = encodeResult(payloads, this.#key, result, redis.report);
    const isStored = await this.#finish(text).catch(redis.report);
    // The work is done, so its caller gets the result even while Redis is away.
    if (isStored === undefined) void detached(() => lifecycle.track(this.#keepTrying(text, lease)));
    else lease.end();
    if (isStored === false) throw this.#lost({ result });
    return value;
  }

  /** Never rejects. */
  async free(): Promise<void> {
    const { scripts, redis } = this.#context;
    await scripts.free([this.#key], [this.#owner]).catch(redis.report);
  }

  async renew(ms: number): Promise<boolean> {
    const { reply } = await this.#context.scripts.renew([this.#key], [this.#owner, String(ms)]);
    return reply[0] === 'renewed';
  }

  onLost(): void {
    const error = this.#lost({});
    this.controller.abort(error);
    this.#context.redis.report(error);
  }

  async #finish(text: string): Promise<boolean> {
    const args = [this.#owner, this.#fingerprint, text, String(this.#context.ttlMs)];
    return (await this.#context.scripts.finish([this.#key], args)).reply[0] === 'stored';
  }

  async #keepTrying(text: string, lease: Lease): Promise<void> {
    const { lifecycle, ttlMs, redis } = this.#context;
    const until = performance.now() + ttlMs;
    for (let n = 0; !lifecycle.signal.aborted && performance.now() < until; n++) {
      await sleep(backoffMs(n, RETRY), undefined, { ref: redis.isClientOpen });
      const isStored = await this.#finish(text).catch(() => undefined);
      if (isStored === false) lease.lose('revoked');
      if (isStored !== undefined) break;
    }
    lease.end();
  }

  #lost(details: { result?: unknown }): Error {
    const message = `The lease of "${this.#key}" was lost, so another call may do its work too. Raise leaseMs if a pause or an outage can last that long.`;
    return idempotencyError('LEASE_LOST', message, { key: this.#key, ...details });
  }
}
