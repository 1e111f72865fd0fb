import type { IncomingMessage, ServerResponse } from 'node:http';
import { checkFunction, checkKnownOptions, type Id, type OptionNames } from '@x/redis-core';
import { addressKey } from './address';
import { LIMITS_OPTIONS } from './charge';
import type { Limits, RateLimiter, RateLimitResult } from './types';

/** Each function may be async. What it throws goes to `next`. */
export interface RateLimitMiddlewareOptions<Request, Response = ServerResponse> {
  /**
   * Whose request this is. Default: the client's address, by {@link addressKey}. `undefined` is an
   * error, so that no request goes uncounted.
   */
  key?: ((request: Request) => Id | undefined | Promise<Id | undefined>) | undefined;
  /** Default 1. */
  cost?: ((request: Request) => number | Promise<number>) | undefined;
  /** This request's limits, or `undefined` for the limiter's. */
  limits?: ((request: Request) => Limits | undefined | Promise<Limits | undefined>) | undefined;
  /** Ends the response to a refused request. Its status is 429 and its headers are set by then. */
  onRefused?:
    | ((request: Request, response: Response, result: RateLimitResult) => unknown)
    | undefined;
}

const MIDDLEWARE_OPTIONS: OptionNames<RateLimitMiddlewareOptions<unknown>> = {
  key: true,
  cost: true,
  limits: true,
  onRefused: true,
};

function seconds(ms: number): number {
  return Math.ceil(ms / 1000);
}

/** `RateLimit` and `RateLimit-Policy`, and for a refusal `Retry-After`. A list is of several limiters. */
export function rateLimitHeaders(
  results: RateLimitResult | readonly RateLimitResult[],
): Record<string, string> {
  const headers: Record<string, string> = {};
  for (const result of [results].flat())
    Object.assign(
      headers,
      withResult(result, (name) => headers[name]),
    );
  return headers;
}

/** The headers that add a result to the earlier ones. No two policies may have the same name. */
function withResult(
  result: RateLimitResult,
  earlier: (name: string) => unknown,
): Record<string, string> {
  const { allowed, limit, windowMs, remaining, resetMs, retryAfterMs } = result;
  const after = (name: string): string => (earlier(name) ? `${earlier(name)}, ` : '');
  const stem = `${limit}-in-${windowMs / 1000}s`;
  let policy = `"${stem}"`;
  for (let n = 2; after('RateLimit-Policy').includes(policy); n++) policy = `"${stem}-${n}"`;
  const retryAfter = Math.max(seconds(retryAfterMs), Number(earlier('Retry-After')) || 0);
  const reset = seconds(resetMs);
  return {
    // The IETF's draft 12 says `a` and `w`. Clients that follow drafts 8 to 11 read `r` and `t`.
    RateLimit: `${after('RateLimit')}${policy};a=${remaining};w=${reset};r=${remaining};t=${reset}`,
    'RateLimit-Policy': `${after('RateLimit-Policy')}${policy};q=${limit};w=${seconds(windowMs)}`,
    ...(allowed ? undefined : { 'Retry-After': String(retryAfter) }),
  };
}

/** For Express, Connect and Nest. It sets the headers, and answers a refusal with status 429. */
export function rateLimitMiddleware<
  Request = IncomingMessage & { ip?: string | undefined },
  Response extends ServerResponse = ServerResponse,
>(
  limiter: RateLimiter,
  options: RateLimitMiddlewareOptions<Request, Response> = {},
): (request: Request, response: Response, next: (error?: unknown) => void) => void {
  checkFunction('limiter.take', limiter?.take);
  const {
    key,
    cost,
    limits,
    onRefused = refuse,
  } = checkKnownOptions('rateLimitMiddleware', options, MIDDLEWARE_OPTIONS);
  if (key !== undefined) checkFunction('key', key);
  if (cost !== undefined) checkFunction('cost', cost);
  if (limits !== undefined) checkFunction('limits', limits);
  checkFunction('onRefused', onRefused);

  async function admit(request: Request, response: Response): Promise<boolean> {
    const { ip, socket } = request as Partial<IncomingMessage> & { ip?: string };
    const address = ip ?? socket?.remoteAddress;
    const given = key ? await key(request) : address;
    // A `key` that gives the address means the client, whatever its port.
    const id = given !== undefined && given === address ? addressKey(address) : (given as Id);
    const own = checkKnownOptions('limits', (await limits?.(request)) ?? {}, LIMITS_OPTIONS);
    const result = await limiter.take(id, { ...own, cost: await cost?.(request) });
    if (response.writableEnded) return false;
    if (!response.headersSent) setHeaders(response, result);
    if (!result.allowed) await onRefused(request, response, result);
    return result.allowed;
  }

  return (request, response, next) => {
    admit(request, response).then(
      (isAllowed) => isAllowed && next(),
      (error: unknown) => {
        // Once a timeout has answered, Express would cut the connection, and its next request with it.
        if (response.writableEnded) return;
        // Given nothing, `next` would let the request through.
        next(error || new Error('A function of rateLimitMiddleware failed.'));
      },
    );
  };
}

function setHeaders(response: ServerResponse, result: RateLimitResult): void {
  const headers = withResult(result, (name) => response.getHeader(name));
  for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
  if (!result.allowed) response.statusCode = 429;
}

function refuse(_request: unknown, response: ServerResponse): void {
  if (!response.headersSent) response.setHeader('Content-Type', 'text/plain; charset=utf-8');
  response.end('Too many requests');
}
