import { randomBytes, randomInt } from 'node:crypto';
import { deserialize, serialize } from 'node:v8';
import {
  Batcher,
  checkName,
  flushQueue,
  invalidArgument,
  messageOf,
  type OptionNames,
  partitionOf,
} from '@x/redis-core';
import type { TopicContext } from './context';
import { encodeHeaders } from './entry';
import { busError, isXRedisError } from './errors';
import { type Outgoing, type Partition, publish, storeFormat } from './store/partition';
import type { Published, PublishOptions } from './types';

interface Routed extends Outgoing {
  readonly partition: number;
}

/** A batch is one command for `publish` calls that come together. */
const MAX_BATCH_MESSAGES = 32;
/** `publishMany` sends one chunk at a time, and a chunk as one or more commands to each partition. */
const MAX_COMMAND_MESSAGES = 100;
const MAX_CHUNK_MESSAGES = 5000;
const MAX_CHUNK_BYTES: number = 2 ** 20;

const PUBLISH_OPTIONS: OptionNames<PublishOptions> = { key: true, headers: true, requestId: true };

function bytesOf({ payload, headers, key, requestId }: Routed): number {
  // A request id is in two Redis keys, and the message key in one of them.
  return Buffer.byteLength(payload) + headers.length + 2 * (key.length + requestId.length);
}

/** Turns payloads into messages, chooses their partitions, and sends them in batches. */
export class Publisher {
  readonly #topic: TopicContext;
  readonly #dedupeMs: number;
  readonly #batcher = new Batcher<Routed, Published>({
    groupOf: ({ partition }) => partition,
    bytesOf,
    maxItems: MAX_BATCH_MESSAGES,
    isStaggered: true,
    send: (messages) => this.#send(messages),
  });
  /** publish.lua takes the "k" to mean that this message's request id is remembered by key. */
  readonly #instance = `k${randomBytes(10).toString('hex')}`;
  #count = 0;
  #lastKeyless: number;
  /** Partition 0 decides the count, as it is the only one that every count has. */
  #storedCount: Promise<void> | 'stored' | undefined;

  constructor(topic: TopicContext, dedupeMs: number) {
    this.#topic = topic;
    this.#dedupeMs = dedupeMs;
    if (topic.partitions.length === 1) this.#storedCount = 'stored';
    this.#lastKeyless = randomInt(topic.partitions.length);
  }

  /** It may throw, and not only reject. */
  publish(payload: unknown, options: PublishOptions = {}): Promise<Published> {
    const text = this.#topic.payloads.encode('payload', payload);
    if (typeof text === 'string') return this.#batcher.add(this.#route('publish', text, options));
    return text.then((checked) => this.#batcher.add(this.#route('publish', checked, options)));
  }

  async publishMany<Input>(
    payloads: readonly Input[],
    options: PublishOptions | ((payload: Input, index: number) => PublishOptions) = {},
  ): Promise<Published[]> {
    if (!Array.isArray(payloads)) throw invalidArgument('payloads', 'an array', payloads);
    const { mistakes } = this.#topic.bus.redis;
    const all = [...payloads];
    // All are checked before the first is sent. Until then, full chunks wait outside the heap.
    const packed: Buffer[] = [];
    let chunk: Routed[] = [];
    let bytes = 0;
    for (const [index, payload] of all.entries()) {
      const encoded = this.#topic.payloads.encode(`payloads[${index}]`, payload);
      const text = typeof encoded === 'string' ? encoded : await encoded;
      const own = typeof options === 'function' ? options(payload, index) : options;
      const position = typeof options === 'function' ? undefined : index;
      mistakes.checkSynchronous('options', own);
      const message = this.#route('publishMany', text, own, position);
      const size = bytesOf(message);
      if (chunk.length === MAX_CHUNK_MESSAGES || (bytes > 0 && bytes + size > MAX_CHUNK_BYTES)) {
        packed.push(serialize(chunk));
        [chunk, bytes] = [[], 0];
      }
      chunk.push(message);
      bytes += size;
    }
    // Earlier `publish` calls go first.
    flushQueue.flushEarlierTicks();
    const published: Published[] = [];
    for (let next = packed.shift(); next; next = packed.shift()) {
      await this.#sendChunk(deserialize(next), published, all.length);
    }
    await this.#sendChunk(chunk, published, all.length);
    return published;
  }

  #route(caller: string, payload: string, options: PublishOptions, position?: number): Routed {
    const { partitions, bus } = this.#topic;
    const given = bus.redis.mistakes.checkOptions(caller, options, PUBLISH_OPTIONS);
    const key = given.key === undefined ? '' : checkName('key', given.key);
    const requestId = given.requestId === undefined ? '' : checkName('requestId', given.requestId);
    const headers = given.headers === undefined ? '' : encodeHeaders(given.headers);
    // A repeat must go to the same partition, so a request id stands in for a missing key.
    const partition =
      key || requestId
        ? partitionOf(key || requestId, partitions.length)
        : ++this.#lastKeyless % partitions.length;
    const id = `${partition}-${this.#instance}-${(++this.#count).toString(36)}`;
    return { partition, id, payload, key, headers, requestId, position };
  }

  /** A partition's commands go one after another, since a resent one could otherwise be overtaken. */
  async #sendChunk(chunk: readonly Routed[], published: Published[], total: number): Promise<void> {
    const results = new Map<Routed, Published>();
    const failures: unknown[] = [];
    const sendInOrder = async (messages: Routed[]): Promise<void> => {
      while (messages.length > 0 && failures.length === 0) {
        const sent = messages.splice(0, MAX_COMMAND_MESSAGES);
        for (const [index, result] of (await this.#send(sent)).entries()) {
          if (result instanceof Error) failures.push(result);
          else results.set(sent[index] as Routed, result);
        }
      }
    };
    await Promise.all(
      byPartition(chunk).map((each) => sendInOrder(each).catch((error) => failures.push(error))),
    );
    if (failures.length === 0) {
      for (const message of chunk) published.push(results.get(message) as Published);
      return;
    }
    const known = published.length + results.size;
    const cause = failures.find((each) => !isXRedisError(each, 'UNAVAILABLE')) ?? failures[0];
    if (known === 0 || isXRedisError(cause, 'NOT_DURABLE')) throw cause;
    throw busError(
      'OUTCOME_UNKNOWN',
      `Only ${known} of ${total} messages are known to be published. Publish all again, with the same requestId to add none twice. The next failed: ${messageOf(cause)}`,
      { cause },
    );
  }

  async #send(messages: readonly Routed[]): Promise<(Published | Error)[]> {
    const partition = this.#topic.partitions[(messages[0] as Routed).partition] as Partition;
    this.#storedCount ??= this.#storeCount();
    if (this.#storedCount !== 'stored') await this.#storedCount;
    const results = await publish(partition, messages, this.#dedupeMs);
    this.#topic.trim?.(partition);
    return results;
  }

  async #storeCount(): Promise<void> {
    try {
      await storeFormat(this.#topic.partitions[0] as Partition);
      this.#storedCount = 'stored';
    } catch (error) {
      this.#storedCount = undefined;
      throw error;
    }
  }
}

function byPartition(messages: readonly Routed[]): Routed[][] {
  const lists = new Map<number, Routed[]>();
  for (const message of messages) {
    if (!lists.get(message.partition)?.push(message)) lists.set(message.partition, [message]);
  }
  return [...lists.values()];
}
