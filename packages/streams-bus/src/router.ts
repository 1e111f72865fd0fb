import { randomBytes, randomInt } from 'node:crypto';
import { checkName, partitionOf, type Traced, traceContextIn } from '@x/redis-core';
import { addTraceContext, encodeHeaders } from './entry';
import type { Delayed } from './store/delays';
import type { Outgoing } from './store/partition';
import type { MessageOptions } from './types';

/** What a publish has and a request has not. */
export type Plan = Pick<Delayed, 'when' | 'extras' | 'debounceId'>;

export const PLAIN: Plan = { when: '', extras: '', debounceId: '' };

export interface Routed extends Delayed {
  readonly partition: number;
}

export function bytesOf({ payload, headers, key, requestId }: Outgoing): number {
  // A request id is also in two Redis keys, and the message key in one of them.
  return Buffer.byteLength(payload) + headers.length + 2 * key.length + 3 * requestId.length;
}

/** A repeat must go to the same partition, so a request id stands in for a missing key. */
export function partitionFor(key: string, requestId: string, count: number): number {
  return partitionOf(key || requestId, count);
}

/** Checks a message's options, and gives it a partition and an id. */
export class Router {
  readonly #partitionCount: number;
  readonly #instance = `k${randomBytes(10).toString('hex')}`;
  #count = 0;
  #lastKeyless: number;

  constructor(partitionCount: number) {
    this.#partitionCount = partitionCount;
    this.#lastKeyless = randomInt(partitionCount);
  }

  route(
    payload: string,
    given: MessageOptions,
    traced: Traced | undefined,
    { when, extras, debounceId }: Plan = PLAIN,
    position?: number,
  ): Routed {
    // The runs of one debounce must not overlap, or an earlier payload could win.
    const key = given.key === undefined ? debounceId : checkName('key', given.key);
    const requestId = given.requestId === undefined ? '' : checkName('requestId', given.requestId);
    const own = given.headers === undefined ? '' : encodeHeaders(given.headers);
    const context = traceContextIn(traced?.traceContext);
    const headers = context ? addTraceContext(own, context) : own;
    const partition =
      key || requestId
        ? partitionFor(key, requestId, this.#partitionCount)
        : ++this.#lastKeyless % this.#partitionCount;
    const id = `${partition}-${this.#instance}-${(++this.#count).toString(36)}`;
    return { partition, id, payload, key, headers, requestId, position, when, extras, debounceId };
  }
}

/** Our ids start with their partition. One that another program chose can be anywhere. */
export function likelyFirst<Item>(partitions: readonly Item[], id: string): Set<Item> {
  const likely = partitions[Number.parseInt(id, 10)];
  return new Set(likely ? [likely, ...partitions] : partitions);
}
