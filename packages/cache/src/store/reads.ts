import { Batcher, slotOf } from '@x/redis-core';
import type { Context } from '../context';

/** What Redis held for a key. All who asked for it in one MGET share this. */
export interface Reading {
  readonly text: string | null;
  /** The cache's stamp, which was asked for at the same time. */
  readonly stamp: string | null;
  /** The server's clock just after the read, if that was asked for. */
  readonly nowMs: number | undefined;
}

type Text = string | null;

/** Plain reads, with no script: those of one tick share an MGET. `undefined` means no answer. */
export class Reads {
  /** Whether entries are read with the server's time, which travels in the same round trip. */
  readsClock: boolean;
  readonly #context: Context;
  readonly #entries: Batcher<string, Reading | undefined>;
  readonly #stamps: Batcher<string, Text | undefined>;

  constructor(context: Context) {
    const { port, keys, settings, breaker } = context;
    this.#context = context;
    this.readsClock = settings.keepMs > 0 || settings.local !== undefined;
    this.#entries = new Batcher({
      groupOf: port.isCluster ? (key) => slotOf(keys.entry(key)) : undefined,
      send: (batch) => onceEach(batch, (distinct) => this.#readInChunks(distinct)),
    });
    this.#stamps = new Batcher({
      send: (batch) =>
        onceEach(batch, (distinct) => breaker.ask(keys.stamp, () => this.#mget(distinct))),
    });
  }

  entry(key: string): Promise<Reading | undefined> {
    return this.#entries.add(key);
  }

  stamp(redisKey: string): Promise<Text | undefined> {
    return this.#stamps.add(redisKey);
  }

  /** One MGET, unless entries are so large that its reply would pass a mebibyte. */
  #readInChunks(batch: string[]): Promise<Reading[] | undefined> {
    const count = this.#context.entrySize.keysPerChunk();
    if (batch.length <= count) return this.#readEntries(batch);
    return this.#readEntries(batch.slice(0, count)).then(async (first) =>
      first?.concat((await this.#readInChunks(batch.slice(count))) ?? []),
    );
  }

  async #readEntries(batch: string[]): Promise<Reading[] | undefined> {
    const { port, keys, breaker, entrySize } = this.#context;
    const redisKeys = batch.map((key) => keys.entry(key));
    const first = redisKeys[0] as string;
    // On Cluster the stamp is in another slot, so it needs a command of its own.
    const distantStamp = port.isCluster ? this.stamp(keys.stamp) : undefined;
    if (!distantStamp) redisKeys.push(keys.stamp);
    const replies = await breaker.ask(first, () =>
      Promise.all([this.#mget(redisKeys), this.readsClock ? this.#time(first) : undefined]),
    );
    if (!replies) return undefined;
    const [texts, nowMs] = replies;
    const stamp = distantStamp ? await distantStamp : texts.pop();
    const found = texts.filter((text) => text !== null);
    if (found.length > 0) {
      entrySize.observe(found.reduce((sum, { length }) => sum + length, 0) / found.length);
    }
    return stamp === undefined ? undefined : texts.map((text) => ({ text, stamp, nowMs }));
  }

  async #mget(redisKeys: string[]): Promise<Text[]> {
    const command = ['MGET', ...redisKeys];
    return (await this.#context.port.send<Text[]>(redisKeys[0] as string, command)).reply;
  }

  async #time(redisKey: string): Promise<number> {
    const { reply } = await this.#context.port.send<[string, string]>(redisKey, ['TIME']);
    return Number(reply[0]) * 1000 + Number(reply[1]) / 1000;
  }
}

/** Fetches a key once, however many in the batch want it. */
async function onceEach<Result>(
  batch: string[],
  fetch: (distinct: string[]) => Promise<Result[] | undefined>,
): Promise<(Result | undefined)[]> {
  const distinct: string[] = [];
  const placeOf = new Map<string, number>();
  const places = batch.map((key) => {
    const place = placeOf.get(key) ?? distinct.push(key) - 1;
    placeOf.set(key, place);
    return place;
  });
  const results = await fetch(distinct);
  return places.map((place) => results?.[place]);
}
