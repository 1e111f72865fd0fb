import { createHash } from 'node:crypto';
import {
  checkKnownOptions,
  type OptionNames,
  SHARED_OPTIONS,
  type SupportedClient,
} from '@x/redis-core';
import { createRateLimiter } from '../rate-limiter';
import type { RateLimiter, RateLimitResult, Rule, StoreOptions } from '../types';

const STORE_OPTIONS: OptionNames<StoreOptions> = {
  ...SHARED_OPTIONS,
  name: true,
  whenUnavailable: true,
  answerTimeoutMs: true,
};
/** A framework's key can be as long as a token, and an id has 1 KiB at most. */
const MAX_KEY_LENGTH = 200;

/** What the frameworks' stores share: a limiter whose rule comes with each call. */
export class Counter {
  readonly limiter: RateLimiter;

  constructor(owner: string, client: SupportedClient, name: string, options: StoreOptions) {
    checkKnownOptions(owner, options, STORE_OPTIONS);
    const settings = { ...options, name: options.name ?? name, limit: 1, windowMs: 1 };
    this.limiter = createRateLimiter(client, settings);
  }

  /** To the frameworks a limit of 0 means that every request is refused. */
  ask(operation: 'take' | 'peek' | 'refund', id: string, rule: Rule): Promise<RateLimitResult> {
    if (rule.limit !== 0) return this.limiter[operation](id, rule);
    const wait = { retryAfterMs: rule.windowMs, resetMs: rule.windowMs };
    return Promise.resolve({ ...rule, ...wait, allowed: false, remaining: 0, degraded: false });
  }
}

/** `scope` keeps apart the counts of one key, as for two routes. */
export function idOf(scope: string, key: unknown): string {
  const id = JSON.stringify([scope, String(key)]);
  return id.length > MAX_KEY_LENGTH ? createHash('sha256').update(id).digest('base64url') : id;
}

/** The frameworks count the request at hand, and refuse it if that is over the limit. */
export function hitsAfterTake({ allowed, limit, remaining }: RateLimitResult): number {
  return allowed ? limit - remaining : limit + 1;
}

/** The milliseconds until the client may try again, or else until its count next falls. */
export function waitOf({ allowed, resetMs, retryAfterMs }: RateLimitResult): number {
  return allowed ? resetMs : retryAfterMs;
}
