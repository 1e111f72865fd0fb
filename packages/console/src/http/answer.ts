import { messageOf, withoutSecrets } from '@x/redis-core';
import { isXRedisError } from '../errors';
import { ageOf } from '../system/shared-reads';
import type { System } from '../system/system';
import { PAGE_POLICY, pageOf } from './page';

const HEADERS = {
  'Cache-Control': 'no-store',
  'Content-Security-Policy': "default-src 'none'; frame-ancestors 'none'",
  'Content-Type': 'application/json; charset=utf-8',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
};

/** Any other error of ours means that the system's state does not allow the call. */
const STATUSES: Record<string, number> = {
  INVALID_ARGUMENT: 400,
  INVALID_CURSOR: 400,
  TOO_LARGE: 400,
  NOT_FOUND: 404,
  GROUP_NOT_FOUND: 404,
  SUBSCRIPTION_NOT_FOUND: 404,
  UNAVAILABLE: 503,
  OUTCOME_UNKNOWN: 503,
  CLOSED: 503,
};

/** The headers are copied, since Hono's server for Node adds the length to the object that it is given. */
function json(value: unknown, status = 200): Response {
  return new Response(JSON.stringify(value ?? null), { status, headers: { ...HEADERS } });
}

export function refusal(status: number, message: string): Response {
  return json({ message }, status);
}

/**
 * A form or an image on another site cannot set our header. A script there can, if the service allows
 * CORS everywhere, but it cannot hide where it comes from.
 */
function isFromOurPage({ headers, url }: Request): boolean {
  const [site, origin] = [headers.get('Sec-Fetch-Site'), headers.get('Origin')];
  if (!headers.has('X-Redis-Console')) return false;
  if (site !== null) return site === 'same-origin';
  return origin === null || URL.parse(origin)?.host === (headers.get('Host') ?? new URL(url).host);
}

/** Answers a request that has been let in: GET for the page, GET `?read=` and POST `?write=`. */
export async function answer(
  system: System,
  request: Request,
  allowWrites: boolean,
): Promise<Response> {
  const { read, write, ...input } = Object.fromEntries(new URL(request.url).searchParams);
  const method = request.method === 'HEAD' ? 'GET' : request.method;
  if (method !== (write === undefined ? 'GET' : 'POST'))
    return refusal(405, 'A read is a GET, and a write is a POST.');
  const name = write ?? read;
  if (name === undefined) {
    const type = 'text/html; charset=utf-8';
    const headers = { ...HEADERS, 'Content-Type': type, 'Content-Security-Policy': PAGE_POLICY };
    return new Response(pageOf(allowWrites), { headers });
  }
  if (!isFromOurPage(request)) return refusal(403, "Only the console's own page may ask this.");
  if (write !== undefined && !allowWrites)
    return refusal(403, 'This console is read-only. Start it with writes allowed.');
  const calls: object = write === undefined ? system.reads : system.writes;
  if (!Object.hasOwn(calls, name))
    return refusal(404, 'The console has no such call. Reload the page.');
  try {
    const call = calls[name as keyof object] as (input: object) => Promise<unknown>;
    const result = await call(input);
    const response = json(result);
    // An age, since the browser's clock need not agree with ours.
    response.headers.set('X-Read-Age-Ms', ageOf(result).toFixed());
    return response;
  } catch (error) {
    if (!isXRedisError(error)) throw error;
    return refusal(STATUSES[error.code] ?? 409, withoutSecrets(messageOf(error)));
  }
}
