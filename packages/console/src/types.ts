import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Closable, DurableOptions } from '@x/redis-core';
import type { Archive } from '@x/redis-eventstore';

/** Where a value comes from. */
export interface RedactContext {
  readonly kind: 'topic' | 'store' | 'workflow';
  /** The topic's, the store's or the workflow's. */
  readonly name: string;
  /**
   * A message has a `payload`, `headers`, `progress` and a `result`, an event `data` and `metadata`, and
   * a run an `input` and `result`s. An `error` is text.
   */
  readonly field:
    | 'payload'
    | 'headers'
    | 'progress'
    | 'result'
    | 'data'
    | 'metadata'
    | 'input'
    | 'error';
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
  /** Whether the page may change anything, such as replay, cancel, pause or skip. Default `false`. */
  allowWrites?: boolean | undefined;
  /** The event stores' archive, such as `postgresArchive(pool)`. Without it, old events do not show. */
  archive?: Archive | undefined;
  /**
   * The names of fields to hide, at any depth and wherever an error quotes their values. Or a synchronous
   * function that gives what to show in place of a value. If it throws, the value is hidden.
   */
  redact?: readonly string[] | ((value: unknown, context: RedactContext) => unknown) | undefined;
}

/** The page and all that it asks for are at one address, so any path will do. */
export interface ConsoleHandler<NodeRequest extends IncomingMessage = IncomingMessage>
  extends Closable {
  /** For Hono, Next and whatever else speaks Fetch. */
  fetch(request: Request): Promise<Response>;
  /** For Express and node:http. */
  node(request: NodeRequest, response: ServerResponse): void;
}
