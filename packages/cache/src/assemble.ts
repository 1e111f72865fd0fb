import { Breaker, Lifecycle, Payloads, Redis, type SupportedClient, Watchdog } from '@x/redis-core';
import { bloomSettingsOf } from './bloom/bitmap';
import { Bloom } from './bloom/bloom';
import { EntrySize } from './chunks';
import { type CacheContext, NO_STATS } from './context';
import { Keys } from './keys';
import { LoaderPool } from './load/loader-pool';
import { ReadThrough } from './load/read-through';
import { SingleFlight } from './load/single-flight';
import { Reader } from './read/reader';
import { settingsOf } from './settings';
import { defaultCodec } from './store/codec';
import { Entries } from './store/entries';
import { Reads } from './store/reads';
import { loadScripts } from './store/scripts';
import { Stamps } from './store/stamps';
import type { CacheOptions, Ttl } from './types';
import { FailedWrites } from './write/failed-writes';
import { Retries } from './write/retries';
import { Writer } from './write/writer';

interface Parts<Value> {
  readonly context: CacheContext<Value>;
  readonly readThrough: ReadThrough<Value>;
  readonly pool: LoaderPool;
  readonly writer: Writer;
  readonly bloom: Bloom | undefined;
}

/** Checks the options, connects the parts of one cache, and says how they close. */
export function assemble<Value>(
  client: SupportedClient,
  options: CacheOptions<Value, unknown, Ttl<never>>,
): Parts<Value> {
  const settings = settingsOf(options);
  const redis = new Redis(client, { name: 'cache' }, options);
  const keys = new Keys(redis.namespace, settings.name);
  const scripts = loadScripts(redis);
  const breaker = new Breaker(
    redis,
    settings.readTimeoutMs,
    'Reads go to the loader until it answers. If it is only slow, raise readTimeoutMs.',
  );
  const entrySize = new EntrySize();
  const reads = new Reads(redis, keys, breaker, entrySize);
  const context: CacheContext<Value> = {
    redis,
    settings,
    keys,
    scripts,
    breaker,
    entrySize,
    reads,
    entries: new Entries(scripts, keys),
    stamps: new Stamps(scripts, keys, reads, settings),
    payloads: new Payloads(options, defaultCodec),
    failedWrites: new FailedWrites(redis, keys.dropChannel, settings),
    watchdog: new Watchdog(redis.report),
    stats: { ...NO_STATS },
    lifecycle: new Lifecycle(redis, `Cache "${settings.name}"`, {
      onClosing(reason) {
        pool.rejectWaiters(reason);
        flights.wakeWaiters();
        retries.flush();
      },
      onDeadline: () => retries.giveUp(),
      onDrained() {
        for (const part of [reader, flights, breaker, redis]) part.close();
        context.watchdog.rest();
      },
    }),
  };

  const bloom =
    options.bloom === undefined ? undefined : new Bloom(context, bloomSettingsOf(options.bloom));
  const reader = new Reader(context);
  const pool = new LoaderPool(context);
  const flights = new SingleFlight(context, pool, reader);
  const readThrough = new ReadThrough(context, { reader, flights, pool, bloom });
  const retries = new Retries(context);
  const writer = new Writer(context, { flights, retries, bloom });
  return { context, readThrough, pool, writer, bloom };
}
