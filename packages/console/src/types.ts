import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Closable, DurableOptions } from '@x/redis-core';
import type { Archive } from '@x/redis-eventstore';

/** Where a value comes from. */
export interface RedactContext {
  readonly kind: 'topic' | 'store';
  /** The topic's or the store's. */
  readonly name: string;
  /** A message has a `payload` and `headers`, and an event `data` and `metadata`. An `error` is text. */
  readonly field: 'payload' | 'headers' | 'data' | 'metadata' | 'error';
}

/** `NodeRequest` is your framework's request, such as Express's. */
export interface ConsoleOptions<NodeRequest extends IncomingMessage = IncomingMessage>
  extends DurableOptions {
  /**
   * Asked for every request. `true` lets it in, a Response is sent as it is, and anything else is a
   * 403. `nodeRequest` is given when the request came through `node`.
   */
  authorize: (
    request: Request,
    nodeRequest: NodeRequest | undefined,
  ) => boolean | Response | Promise<boolean | Response>;
  /** Whether the page may replay, remove, pause, seek, skip and release. Default `false`. */
  allowWrites?: boolean | undefined;
  /** The event stores' archive, such as `postgresArchive(pool)`. Without it, old events do not show. */
  archive?: Archive | undefined;
  /** Gives what to show in place of a value. It is synchronous. If it throws, the value is hidden. */
  redact?: ((value: unknown, context: RedactContext) => unknown) | undefined;
}

/** The page and all that it asks for are at one address, so any path will do. */
export interface ConsoleHandler<NodeRequest extends IncomingMessage = IncomingMessage>
  extends Closable {
  /** For Hono, Next and whatever else speaks Fetch. */
  fetch(request: Request): Promise<Response>;
  /** For Express and node:http. */
  node(request: NodeRequest, response: ServerResponse): void;
}
