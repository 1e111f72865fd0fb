import { checkFunction } from '@x/redis-core';
import type { HttpOptions, Idempotency } from '../types';
import { guardOf } from './guard';

/** Reads a copy, so that the original can still be used. Gives nothing if it is over `maxBytes`. */
async function bytesOf(message: Request | Response, maxBytes: number): Promise<Buffer | undefined> {
  const [reader, chunks] = [message.clone().body?.getReader(), [] as Uint8Array[]];
  for (let size = 0; ; ) {
    const chunk = (await reader?.read())?.value;
    if (!chunk) return Buffer.concat(chunks);
    chunks.push(chunk);
    size += chunk.length;
    // A copy's cancellation settles only once the original has been read.
    if (size > maxBytes) return void reader?.cancel().catch(() => undefined);
  }
}

/** Next.js's `redirect` throws, and other frameworks throw a `Response`. Both are answers, not failures. */
function responseIn(thrown: unknown): Response | undefined {
  if (thrown instanceof Response) return thrown;
  const { digest } = Object(thrown) as { digest?: unknown };
  const [, location, status] = /^NEXT_REDIRECT;\w+;(.*);(3\d\d);$/.exec(String(digest)) ?? [];
  if (location === undefined) return undefined;
  const headers = { location: location.replace(/[^ -~]+/g, encodeURI) };
  return new Response(null, { status: Number(status), headers });
}

/** For Next.js, Hono and whatever else has a `Request` and a `Response`. */
export function withIdempotency<Incoming extends Request, Rest extends unknown[]>(
  idempotency: Idempotency,
  options: HttpOptions<Incoming>,
  handler: (request: Incoming, ...rest: Rest) => Response | Promise<Response>,
): (request: Incoming, ...rest: Rest) => Promise<Response> {
  const guard = guardOf('withIdempotency', idempotency, options);
  checkFunction('handler', handler);
  return async (request, ...rest) => {
    const { pathname, search } = new URL(request.url);
    let handled: Promise<Response> | undefined;
    const verdict = await guard(request, {
      method: request.method,
      target: pathname + search,
      header: (name) => request.headers.get(name) ?? undefined,
      readBody: (maxBytes) => bytesOf(request, maxBytes).then((body) => body && { body }),
      async handle(maxBytes) {
        handled = (async () => handler(request, ...rest))();
        const response = await handled.catch(
          (error: unknown) => responseIn(error) ?? Promise.reject(error),
        );
        // A body that fails halfway does not undo the work.
        const body = await bytesOf(response, maxBytes).catch(() => undefined);
        return { status: response.status, headers: response.headers, body };
      },
    });
    if (verdict === 'unguarded') return handler(request, ...rest);
    if (verdict === 'handled') return handled as Promise<Response>;
    const { status, headers, body } = verdict;
    return new Response(body?.length ? new Uint8Array(body) : null, { status, headers });
  };
}
