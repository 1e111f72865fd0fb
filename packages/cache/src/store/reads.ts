import {
  Batcher,
  type Breaker,
  forward,
  isError,
  promiseOf,
  type Receiver,
  type Redis,
} from '@x/redis-core';
import type { EntrySize } from '../chunks';
import type { Keys } from '../keys';

/** What Redis held for a key. All who asked for it in one MGET share this. */
export interface RawEntry {
  readonly text: string | null;
  /** The cache's stamp, which was asked for at the same time. */
  readonly stamp: string | null;
  /** The server's clock just after the read, if that was asked for. */
  readonly nowMs: number | undefined;
}

type Text = string | null;

const READ = {};

/** Plain reads, with no script: those that come together share an MGET. `undefined` means no answer. */
export class Reads {
  readonly #redis: Redis;
  readonly #keys: Keys;
  readonly #breaker: Breaker;
  readonly #entrySize: EntrySize;
  readonly #entries: Batcher<string, RawEntry | undefined>;
  readonly #stamps: Batcher<string, Text | undefined>;
  #fetchesTime = false;

  constructor(redis: Redis, keys: Keys, breaker: Breaker, entrySize: EntrySize) {
    this.#redis = redis;
    this.#keys = keys;
    this.#breaker = breaker;
    this.#entrySize = entrySize;
    this.#entries = new Batcher(redis, {
      groupOf: (key) =>
        redis.sharding.mayCrossSlots ? undefined : redis.sharding.groupOf(keys.entry(key)),
      send: (batch, receiver) =>
        batch.length === 1
          ? this.#readEntries(batch, (entries) => receiver.resolve(entries ?? [undefined]))
          : onceEach(batch, (distinct) => this.#readInChunks(distinct)),
    });
    this.#stamps = new Batcher(redis, {
      send: (batch) =>
        onceEach(batch, (distinct) =>
          breaker.call(keys.stamp, () =>
            promiseOf<Text[]>((receiver) => this.#mget(distinct, receiver)),
          ),
        ),
    });
  }

  /** Has entries read with the server's time, which travels in the same round trip. */
  fetchTimeFromNowOn(): void {
    this.#fetchesTime = true;
  }

  entry(key: string): Promise<RawEntry | undefined> {
    return this.#entries.add(key);
  }

  stamp(redisKey: string): Promise<Text | undefined> {
    return this.#stamps.add(redisKey);
  }

  /** One MGET, unless entries are so large that its reply would pass a mebibyte. */
  async #readInChunks(batch: string[]): Promise<RawEntry[] | undefined> {
    const count = this.#entrySize.keysPerChunk();
    const first = await new Promise<RawEntry[] | undefined>((resolve) =>
      this.#readEntries(batch.slice(0, count), resolve),
    );
    if (batch.length <= count) return first;
    return first?.concat((await this.#readInChunks(batch.slice(count))) ?? []);
  }

  #readEntries(batch: string[], answer: (entries: RawEntry[] | undefined) => void): void {
    const keys = this.#keys;
    const redisKeys = batch.map((key) => keys.entry(key));
    const first = redisKeys[0] as string;
    // The stamp is in another slot, so on a sharded server it needs a command of its own.
    const separateStamp = this.#redis.sharding.mayCrossSlots ? undefined : this.stamp(keys.stamp);
    if (!separateStamp) redisKeys.push(keys.stamp);
    let nowMs: number | undefined;
    const watch = this.#breaker.watch<Text[]>(first, (texts) => {
      if (!texts) answer(undefined);
      else if (!separateStamp) answer(this.#entriesOf(texts, texts.pop(), nowMs));
      else void separateStamp.then((stamp) => answer(this.#entriesOf(texts, stamp, nowMs)));
    });
    if (!watch) return;
    if (!this.#fetchesTime) {
      this.#mget(redisKeys, watch);
      return;
    }
    const reading = promiseOf<Text[]>((receiver) => this.#mget(redisKeys, receiver));
    const both = Promise.all([reading, this.#time(first)]).then(([texts, time]) => {
      nowMs = time;
      return texts;
    });
    forward(both, watch);
  }

  #entriesOf(
    texts: Text[],
    stamp: Text | undefined,
    nowMs: number | undefined,
  ): RawEntry[] | undefined {
    let found = 0;
    let bytes = 0;
    for (const text of texts) {
      if (text === null) continue;
      found++;
      bytes += text.length;
    }
    if (found > 0) this.#entrySize.observe(bytes / found);
    return stamp === undefined ? undefined : texts.map((text) => ({ text, stamp, nowMs }));
  }

  #mget(redisKeys: string[], receiver: Receiver<Text[]>): void {
    this.#redis.sharding.across(redisKeys, String, this.#mgetTogether, {
      resolve(texts) {
        const failure = texts.find((text) => typeof text === 'object' && isError(text));
        if (failure) receiver.reject(failure);
        else receiver.resolve(texts as Text[]);
      },
      reject: (error) => receiver.reject(error),
    });
  }

  readonly #mgetTogether = (
    redisKeys: readonly string[],
    receiver: Receiver<readonly Text[]>,
  ): void =>
    this.#redis.submit<Text[]>(redisKeys, ['MGET', ...redisKeys], READ, {
      resolve: ({ reply }) => receiver.resolve(reply),
      reject: (error) => receiver.reject(error),
    });

  async #time(redisKey: string): Promise<number> {
    // A proxy in front of shards has no clock, but passes a script to the server of its key.
    const command = this.#redis.sharding.mayLack('TIME')
      ? ['EVAL', "return redis.call('TIME')", '1', redisKey]
      : ['TIME'];
    const { reply } = await this.#redis.send<[string, string]>(redisKey, command);
    return Number(reply[0]) * 1000 + Number(reply[1]) / 1000;
  }
}

/** Fetches a key once, however many in the batch want it. */
function onceEach<Result>(
  batch: string[],
  fetch: (distinct: string[]) => Promise<Result[] | undefined>,
): Promise<(Result | undefined)[]> {
  const distinct: string[] = [];
  const indexOf = new Map<string, number>();
  const indexes = batch.map((key) => {
    const index = indexOf.get(key) ?? distinct.push(key) - 1;
    indexOf.set(key, index);
    return index;
  });
  return fetch(distinct).then((results) => indexes.map((index) => results?.[index]));
}
