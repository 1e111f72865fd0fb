import { setTimeout as sleep } from 'node:timers/promises';
import {
  backoffMs,
  checkDuration,
  checkFunction,
  checkKnownOptions,
  checkName,
  checkSignal,
  DURABLE_OPTIONS,
  describeResult,
  devalueCodec,
  type Id,
  Lifecycle,
  type OptionNames,
  Payloads,
  Redis,
  type SupportedClient,
  unlessAborted,
  Watchdog,
} from '@x/redis-core';
import { Attempt, type Context } from './attempt';
import { idempotencyError } from './errors';
import { fingerprintOf } from './fingerprint';
import { recordKey } from './keys';
import { decodeResult } from './results';
import { loadScripts } from './scripts';
import type { Idempotency, IdempotencyOptions, RunContext, RunOptions, RunResult } from './types';

const OPTIONS: OptionNames<IdempotencyOptions> = {
  ...DURABLE_OPTIONS,
  name: true,
  ttlMs: true,
  leaseMs: true,
  codec: true,
  maxValueBytes: true,
};
const RUN_OPTIONS: OptionNames<RunOptions> = { fingerprint: true, waitMs: true, signal: true };
const POLL = { firstMs: 10, maxMs: 250 };

/** Idempotency keys on the caller's client. Does no I/O until first used. */
export function createIdempotency(
  client: SupportedClient,
  options: IdempotencyOptions,
): Idempotency {
  const needs = { needsHashTags: false, keeps: 'all', isOnlyCopy: true } as const;
  const redis = new Redis(client, { name: 'idempotency', ...needs }, options);
  checkKnownOptions('createIdempotency', options, OPTIONS);
  const name = checkName('name', options.name);
  const watchdog = new Watchdog(redis.report);
  const lifecycle = new Lifecycle(redis, 'This set of idempotency keys', {
    onDeadline(reason) {
      for (const { controller } of watchdog.holders as Attempt[]) controller.abort(reason);
    },
    onDrained() {
      watchdog.rest();
      redis.close();
    },
  });
  const context: Context = {
    redis,
    lifecycle,
    watchdog,
    scripts: loadScripts(redis),
    payloads: new Payloads(options, devalueCodec),
    ttlMs: checkDuration('ttlMs', options.ttlMs ?? 86_400_000, { min: 1 }),
    leaseMs: checkDuration('leaseMs', options.leaseMs ?? 30_000, { min: 1 }),
  };

  async function run(
    given: Id | readonly Id[],
    work: (context: RunContext) => unknown,
    each: RunOptions,
  ): Promise<RunResult<unknown>> {
    const key = recordKey(redis.namespace, name, given);
    checkFunction('work', work);
    checkKnownOptions('run', each, RUN_OPTIONS);
    const until = performance.now() + checkDuration('waitMs', each.waitMs ?? 0, { max: Infinity });
    const signal = checkSignal(each.signal);
    const attempt = new Attempt(context, key, fingerprintOf(each.fingerprint));
    for (let asks = 0; ; asks++) {
      const reply = await attempt.begin();
      if (reply[0] === 'started') return { value: await attempt.work(work), duplicate: false };
      if (reply[0] === 'done')
        return { value: await decodeResult(context.payloads, key, reply[1]), duplicate: true };
      if (reply[0] === 'mismatch') {
        const message = `"${key}" was first used with another fingerprint. Give each request a key of its own, and a retry the same content.`;
        throw idempotencyError('REQUEST_MISMATCH', message, { key });
      }
      const leftMs = until - performance.now();
      if (leftMs <= 0) {
        const message = `Another call is doing the work of "${key}". Try again later, or pass waitMs.`;
        throw idempotencyError('IN_PROGRESS', message, { key });
      }
      await unlessAborted(sleep(Math.min(backoffMs(asks, POLL), leftMs)), signal);
      lifecycle.assertOpen();
    }
  }

  return {
    run: <T>(key: Id | readonly Id[], work: (context: RunContext) => T, each: RunOptions = {}) =>
      lifecycle.call('run', name, (traced) =>
        describeResult(traced, run(key, work, each), ({ duplicate }) => ({
          outcome: duplicate ? 'duplicate' : 'ran',
        })),
      ) as Promise<RunResult<Awaited<T>>>,
    ...lifecycle.closable,
  };
}
