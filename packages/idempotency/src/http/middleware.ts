import type { IncomingMessage, ServerResponse } from 'node:http';
import type { HttpOptions, Idempotency } from '../types';
import { guardOf } from './guard';
import { Recorder } from './recorder';

type Incoming = IncomingMessage & { body?: unknown; originalUrl?: string };

/** Reads a body that no parser has read yet, and puts it back for the one that will. */
function peekBody(request: Incoming, maxBytes: number): Promise<{ body: unknown } | undefined> {
  if (request.readableEnded) return Promise.resolve({ body: request.body });
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const read = (): void => {
      size += request.readableLength;
      if (request.readableLength > 0) chunks.push(request.read());
      if (size <= maxBytes && !request.complete) return;
      request.off('readable', read).off('error', reject);
      const body = Buffer.concat(chunks);
      if (size <= maxBytes) request.unshift(body);
      else request.resume();
      resolve(size <= maxBytes ? { body } : undefined);
    };
    if (request.complete) read();
    else if (request.destroyed) reject(request.errored);
    else request.on('readable', read).on('error', reject);
  });
}

/** For Express, Connect and Nest. Put it after whatever tells `scope` who the user is. */
export function idempotencyMiddleware<Request = IncomingMessage>(
  idempotency: Idempotency,
  options: HttpOptions<Request>,
): (request: Request, response: ServerResponse, next: (error?: unknown) => void) => void {
  const guard = guardOf('idempotencyMiddleware', idempotency, options);

  async function serve(
    request: Request,
    response: ServerResponse,
    next: () => void,
  ): Promise<void> {
    const incoming = request as Incoming;
    let recorder: Recorder | undefined;
    const verdict = await guard(request, {
      method: incoming.method as string,
      target: incoming.originalUrl ?? (incoming.url as string),
      header: (name) => incoming.headers[name] as string | undefined,
      readBody: (maxBytes) => peekBody(incoming, maxBytes),
      async handle(maxBytes) {
        if (response.headersSent) throw new Error('The request was answered while it waited.');
        // A parser would now skip the body, and the handler's answer to an empty request would be stored.
        if (!incoming.readableEnded && (incoming.destroyed || incoming.socket?.readableEnded))
          throw new Error('The client left before its request was read.');
        recorder = new Recorder(response, maxBytes);
        next();
        return recorder.answer;
      },
    }).finally(() => recorder?.release());
    if (verdict === 'unguarded') next();
    else if (verdict !== 'handled' && !response.headersSent)
      response.writeHead(verdict.status, Object.fromEntries(verdict.headers)).end(verdict.body);
  }

  return (request, response, next) => {
    serve(request, response, next).catch((error: unknown) => {
      // Given nothing, `next` would let the request through.
      if (!response.writableEnded) next(error || new Error('idempotencyMiddleware failed.'));
    });
  };
}
