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
    let response: Response | undefined;
    const verdict = await guard(request, {
      method: request.method,
      target: pathname + search,
      header: (name) => request.headers.get(name) ?? undefined,
      readBody: (maxBytes) => bytesOf(request, maxBytes).then((body) => body && { body }),
      async handle(maxBytes) {
        response = await handler(request, ...rest);
        // A body that fails halfway does not undo the work.
        const body = await bytesOf(response, maxBytes).catch(() => undefined);
        return { status: response.status, headers: response.headers, body };
      },
    });
    if (verdict === 'unguarded') return handler(request, ...rest);
    if (verdict === 'handled') return response as Response;
    const { status, headers, body } = verdict;
    return new Response(body?.length ? new Uint8Array(body) : null, { status, headers });
  };
}
