import { deserialize, serialize } from 'node:v8';
import {
  Batcher,
  checkBoolean,
  checkDuration,
  checkInteger,
  checkKnownOptions,
  checkName,
  checkOptions,
  checkSynchronous,
  checkTime,
  flushQueue,
  forward,
  invalidArgument,
  messageOf,
  type OptionNames,
  promiseOf,
  type Receiver,
  type Traced,
} from '@x/redis-core';
import type { TopicContext } from './context';
import { busError, isXRedisError } from './errors';
import { bytesOf, PLAIN, type Plan, type Routed, type Router } from './router';
import { delay } from './store/delays';
import { type Partition, publish, storeFormat } from './store/partition';
import type { Debounce, Published, PublishOptions } from './types';

type Results = (Published | Error)[];

/** A batch is one command for `publish` calls that come together. */
const MAX_BATCH_MESSAGES = 32;
/** `publishMany` sends one chunk at a time, and a chunk as one or more commands to each partition. */
const MAX_COMMAND_MESSAGES = 100;
const MAX_CHUNK_MESSAGES = 5000;
const MAX_CHUNK_BYTES: number = 2 ** 20;

const PUBLISH_OPTIONS: OptionNames<PublishOptions> = {
  key: true,
  headers: true,
  requestId: true,
  delayMs: true,
  at: true,
  priority: true,
  track: true,
  debounce: true,
};
const DEBOUNCE_OPTIONS: OptionNames<Debounce> = { id: true, ms: true };
/** As in lanes.lua. */
const PRIORITIES = { min: -1000, max: 1000 } as const;

/** Messages can share a command if they have one partition, and all or none are delayed. */
function commandOf({ partition, when }: Routed): number {
  return when ? -1 - partition : partition;
}

function whenOf({ delayMs, at }: PublishOptions): string {
  if (at === undefined) {
    const ms = delayMs === undefined ? 0 : checkDuration('delayMs', delayMs);
    return ms === 0 ? '' : `+${ms}`;
  }
  if (delayMs !== undefined) throw invalidArgument('at', 'left out if there is a delayMs', at);
  return String(checkTime('at', at));
}

function planOf(options: PublishOptions): Plan {
  const { priority = 0, track = false, debounce } = options;
  const when = whenOf(options);
  if (when === '' && priority === 0 && track === false && debounce === undefined) return PLAIN;
  const parts = [
    checkInteger('priority', priority, PRIORITIES) || '',
    checkBoolean('track', track) ? 1 : '',
  ];
  const extras = priority || track ? parts.join('/') : '';
  if (debounce === undefined) return { when, extras, debounceId: '' };
  if (when !== '')
    throw invalidArgument('debounce', 'left out if there is a delayMs or an at', debounce);
  const { id, ms } = checkKnownOptions(
    'debounce',
    checkOptions('debounce', debounce),
    DEBOUNCE_OPTIONS,
  );
  const debounceId = checkName('debounce.id', id);
  return { when: `+${checkDuration('debounce.ms', ms, { min: 1 })}`, extras, debounceId };
}

/** Turns payloads into messages, and sends them in batches. */
export class Publisher {
  readonly #topic: TopicContext;
  readonly #router: Router;
  readonly #batcher: Batcher<Routed, Published>;
  /** The partitions that had a delayed message at the last publish. */
  readonly #withDelayed = new Set<Partition>();
  /** Partition 0 decides the count, as it is the only one that every count has. */
  #storedCount: Promise<void> | 'stored' | undefined;

  constructor(topic: TopicContext, router: Router) {
    this.#topic = topic;
    this.#router = router;
    this.#batcher = new Batcher<Routed, Published>(topic.bus.redis, {
      groupOf: commandOf,
      bytesOf,
      maxItems: MAX_BATCH_MESSAGES,
      isStaggered: true,
      send: (messages, receiver) => this.#send(messages, receiver),
    });
    if (topic.partitions.length === 1) this.#storedCount = 'stored';
  }

  /** It may throw, and not only reject. */
  publish(
    traced: Traced | undefined,
    payload: unknown,
    options: PublishOptions = {},
  ): Promise<Published> {
    const text = this.#topic.payloads.encode('payload', payload);
    const send = (checked: string): Promise<Published> =>
      this.#batcher.add(this.#route('publish', traced, checked, options));
    return typeof text === 'string' ? send(text) : text.then(send);
  }

  async publishMany<Input>(
    traced: Traced | undefined,
    payloads: readonly Input[],
    options: PublishOptions | ((payload: Input, index: number) => PublishOptions) = {},
  ): Promise<Published[]> {
    if (!Array.isArray(payloads)) throw invalidArgument('payloads', 'an array', payloads);
    if (typeof options !== 'function') checkKnownOptions('publishMany', options, PUBLISH_OPTIONS);
    const all = [...payloads];
    // All are checked before the first is sent. Until then, full chunks wait outside the heap.
    const packed: Buffer[] = [];
    let chunk: Routed[] = [];
    let bytes = 0;
    for (const [index, payload] of all.entries()) {
      const encoded = this.#topic.payloads.encode(`payloads[${index}]`, payload);
      const text = typeof encoded === 'string' ? encoded : await encoded;
      const own =
        typeof options === 'function'
          ? checkSynchronous('options', options(payload, index))
          : options;
      const position = typeof options === 'function' ? undefined : index;
      const message = this.#route('publishMany', traced, text, own, position);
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

  #route(
    caller: string,
    traced: Traced | undefined,
    payload: string,
    options: PublishOptions,
    position?: number,
  ): Routed {
    const given = checkKnownOptions(caller, options, PUBLISH_OPTIONS);
    return this.#router.route(payload, given, traced, planOf(given), position);
  }

  /** A partition's commands go one after another, since a resent one could otherwise be overtaken. */
  async #sendChunk(chunk: readonly Routed[], published: Published[], total: number): Promise<void> {
    const results = new Map<Routed, Published>();
    const failures: unknown[] = [];
    const sendInOrder = async (messages: Routed[]): Promise<void> => {
      while (messages.length > 0 && failures.length === 0) {
        const sent = messages.splice(0, MAX_COMMAND_MESSAGES);
        const answers = await promiseOf<Results>((receiver) => this.#send(sent, receiver));
        for (const [index, result] of answers.entries()) {
          if (result instanceof Error) failures.push(result);
          else results.set(sent[index] as Routed, result);
        }
      }
    };
    await Promise.all(
      byCommand(chunk).map((each) => sendInOrder(each).catch((error) => failures.push(error))),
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

  #send(messages: readonly Routed[], receiver: Receiver<Results>): void {
    const { partitions, dedupeMs, trim } = this.#topic;
    const first = messages[0] as Routed;
    const partition = partitions[first.partition] as Partition;
    const reject = (error: unknown): void => receiver.reject(error);
    this.#storedCount ??= this.#storeCount();
    if (this.#storedCount !== 'stored')
      this.#storedCount.then(() => this.#send(messages, receiver), reject);
    else if (first.when) forward(this.#sendDelayed(partition, messages), receiver);
    else
      publish(partition, messages, dedupeMs, this.#withDelayed.has(partition), {
        resolve: ({ results, hasDelayed }) => {
          if (hasDelayed) this.#withDelayed.add(partition);
          else this.#withDelayed.delete(partition);
          trim?.(partition);
          receiver.resolve(results);
        },
        reject,
      });
  }

  async #sendDelayed(partition: Partition, messages: readonly Routed[]): Promise<Results> {
    this.#withDelayed.add(partition);
    const { results, promoteInMs } = await delay(partition, messages, this.#topic.dedupeMs);
    this.#topic.bus.promoter.expect(partition, promoteInMs);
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

function byCommand(messages: readonly Routed[]): Routed[][] {
  const lists = new Map<number, Routed[]>();
  for (const message of messages) {
    const command = commandOf(message);
    if (!lists.get(command)?.push(message)) lists.set(command, [message]);
  }
  return [...lists.values()];
}
