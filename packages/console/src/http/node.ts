import type { IncomingMessage, ServerResponse } from 'node:http';

/** Nothing if Fetch has no such request. It has no body, so a body parser may have run already. */
export function requestOf(
  message: IncomingMessage & { originalUrl?: string },
): Request | undefined {
  const { method, headers: given, socket, originalUrl = message.url } = message;
  try {
    const headers = new Headers();
    for (const [name, value] of Object.entries(given))
      if (!name.startsWith(':')) headers.set(name, String(value));
    const { origin } = new URL(
      `http${'encrypted' in socket ? 's' : ''}://${given.host ?? given[':authority']}`,
    );
    return new Request(origin + originalUrl, { method, headers });
  } catch {
    return undefined;
  }
}

export async function send(answer: Response, response: ServerResponse): Promise<void> {
  const body = Buffer.from(await answer.arrayBuffer());
  response.statusCode = answer.status;
  for (const [name, value] of answer.headers)
    response.setHeader(name, name === 'set-cookie' ? answer.headers.getSetCookie() : value);
  response.end(body);
}
