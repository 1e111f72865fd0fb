import type { IncomingMessage, ServerResponse } from 'node:http';
import { checkFunction, checkKnownOptions, type Id, type OptionNames } from '@x/redis-core';
import { LIMITS_OPTIONS } from './charge';
import type { Limits, RateLimiter, RateLimitResult } from './types';

/** Each function may be async. What it throws goes to `next`. */
export interface RateLimitMiddlewareOptions<Request> {
  /** Whose request this is. `undefined` is an error, so that no request goes uncounted. */
  key: (request: Request) => Id | undefined | Promise<Id | undefined>;
  /** Default 1. */
  cost?: ((request: Request) => number | Promise<number>) | undefined;
  /** This request's limits, or `undefined` for the limiter's. */
  limits?: ((request: Request) => Limits | undefined | Promise<Limits | undefined>) | undefined;
}

const MIDDLEWARE_OPTIONS: OptionNames<RateLimitMiddlewareOptions<unknown>> = {
  key: true,
  cost: true,
  limits: true,
};

function seconds(ms: number): number {
  return Math.ceil(ms / 1000);
}

/** `RateLimit` and `RateLimit-Policy`, and for a refusal `Retry-After`. */
export function rateLimitHeaders(result: RateLimitResult): Record<string, string> {
  const { allowed, limit, windowMs, remaining, resetMs, retryAfterMs } = result;
  const policy = `"${limit}-in-${windowMs / 1000}s"`;
  const reset = seconds(resetMs);
  return {
    // The IETF's draft 12 says `a` and `w`. Clients that follow drafts 8 to 11 read `r` and `t`.
    RateLimit: `${policy};a=${remaining};w=${reset};r=${remaining};t=${reset}`,
    'RateLimit-Policy': `${policy};q=${limit};w=${seconds(windowMs)}`,
    ...(allowed ? undefined : { 'Retry-After': String(seconds(retryAfterMs)) }),
  };
}

/** For Express, Connect and Nest. It sets the headers, and answers a refusal with status 429. */
export function rateLimitMiddleware<Request = IncomingMessage & { ip?: string | undefined }>(
  limiter: RateLimiter,
  options: RateLimitMiddlewareOptions<Request>,
): (request: Request, response: ServerResponse, next: (error?: unknown) => void) => void {
  checkFunction('limiter.take', limiter?.take);
  const { key, cost, limits } = checkKnownOptions(
    'rateLimitMiddleware',
    options,
    MIDDLEWARE_OPTIONS,
  );
  checkFunction('key', key);
  if (cost !== undefined) checkFunction('cost', cost);
  if (limits !== undefined) checkFunction('limits', limits);

  async function admit(request: Request, response: ServerResponse): Promise<boolean> {
    const id = (await key(request)) as Id;
    const own = checkKnownOptions('limits', (await limits?.(request)) ?? {}, LIMITS_OPTIONS);
    const result = await limiter.take(id, { ...own, cost: await cost?.(request) });
    // Appended, so that each of several limiters on one route is listed.
    for (const [name, value] of Object.entries(rateLimitHeaders(result)))
      response.appendHeader(name, value);
    if (result.allowed) return true;
    response.statusCode = 429;
    response.setHeader('Content-Type', 'text/plain; charset=utf-8');
    response.end('Too many requests');
    return false;
  }

  return (request, response, next) => {
    admit(request, response).then(
      (isAllowed) => isAllowed && next(),
      // Given nothing, `next` would let the request through.
      (error: unknown) => next(error || new Error('A function of rateLimitMiddleware failed.')),
    );
  };
}
