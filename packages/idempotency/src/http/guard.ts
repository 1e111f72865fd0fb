import {
  checkBoolean,
  checkDuration,
  checkFunction,
  checkInteger,
  checkKnownOptions,
  checkName,
  invalidArgument,
  type OptionNames,
} from '@x/redis-core';
import { isXRedisError } from '../errors';
import type { HttpOptions, Idempotency } from '../types';
import { type Answer, problem, problemFor, replayOf, type Stored, toStored } from './answers';
import { contentOf, parseKey } from './requests';

/** One request, as an adapter shows it. */
export interface Exchange {
  readonly method: string;
  /** The path and the query. */
  readonly target: string;
  header(name: string): string | undefined;
  /** Bytes, or what a parser has made of them. Gives nothing if it is over `maxBytes`. */
  readBody(maxBytes: number): Promise<{ body: unknown } | undefined>;
  /** Runs the handler, and gives its response. That has no body if it is over `maxBytes`. */
  handle(maxBytes: number): Promise<Answer>;
}

/** `unguarded`: call the handler. `handled`: send the handler's response. Otherwise send this answer. */
export type Verdict = 'unguarded' | 'handled' | Answer;

const HTTP_OPTIONS: OptionNames<HttpOptions<unknown>> = {
  scope: true,
  required: true,
  headers: true,
  maxBodyBytes: true,
  waitMs: true,
};
const REPLAYED = [
  'content-type',
  'content-encoding',
  'content-language',
  'content-disposition',
  'content-location',
  'location',
  'etag',
  'last-modified',
  'cache-control',
];
const SAFE_METHOD = /^(GET|HEAD|OPTIONS)$/;
/** Like a 5xx, these ask the client to try again. */
const RETRY_STATUSES = [408, 425, 429];
const FREE_THE_KEY = Symbol();

/** A second guard on one route would find the key taken by the first, which would then store that 409. */
const guarded = new WeakSet<object>();

function checkHeaders(headers: readonly string[]): string[] {
  if (!Array.isArray(headers)) throw invalidArgument('headers', 'a list of names', headers);
  const names = headers.map((name) => checkName('headers', name).toLowerCase());
  if (names.every((name) => /^[\w-]+$/.test(name) && name !== 'set-cookie')) return names;
  throw invalidArgument('headers', 'names of headers, and not Set-Cookie', headers);
}

/** The rules of the IETF's Idempotency-Key draft, for any framework. */
export function guardOf<Request>(
  owner: string,
  idempotency: Idempotency,
  options: HttpOptions<Request>,
): (request: Request, exchange: Exchange) => Promise<Verdict> {
  checkFunction('idempotency.run', idempotency?.run);
  const scope = checkFunction('scope', checkKnownOptions(owner, options, HTTP_OPTIONS).scope);
  const isRequired = checkBoolean('required', options.required ?? true);
  const replayed = [...REPLAYED, ...checkHeaders(options.headers ?? [])];
  const maxBytes = checkInteger('maxBodyBytes', options.maxBodyBytes ?? 2 ** 20, { min: 1 });
  const waitMs = checkDuration('waitMs', options.waitMs ?? 0, { max: Infinity });

  return async (request, exchange) => {
    const { method, target } = exchange;
    const header = exchange.header('idempotency-key');
    if (SAFE_METHOD.test(method) || (header === undefined && !isRequired)) return 'unguarded';
    if (guarded.has(request as object)) return 'unguarded';
    const key = parseKey(header);
    if (!key) return problem(400, 'Send an Idempotency-Key header of 1 to 255 characters.');
    const whose = checkName("scope's result", await scope(request));
    const read = await exchange.readBody(maxBytes);
    if (!read) return problem(413, `The body may have ${maxBytes} bytes at most.`);
    const fingerprint = [method, target, contentOf(read.body, exchange.header('content-type'))];
    let handling: Promise<Answer> | undefined;
    const work = async (): Promise<Stored | undefined> => {
      guarded.add(request as object);
      handling = exchange.handle(maxBytes);
      const answer = await handling;
      if (answer.status >= 500 || RETRY_STATUSES.includes(answer.status)) throw FREE_THE_KEY;
      return toStored(answer, replayed);
    };
    try {
      const { value, duplicate } = await idempotency.run([whose, key], work, {
        fingerprint,
        waitMs,
      });
      return duplicate ? replayOf(value) : 'handled';
    } catch (error) {
      // Once the handler has run, its response or its error is the truth, whatever became of the key.
      if (handling) return handling.then(() => 'handled');
      if (!isXRedisError(error)) throw error;
      return problemFor(error);
    }
  };
}
