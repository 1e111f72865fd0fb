import { Lifecycle, Payloads, Port, type RedisClient, Watchdog } from '@x/redis-core';
import { bloomSettingsOf } from './bloom/bitmap';
import { Bloom } from './bloom/bloom';
import { EntrySize } from './chunks';
import { type Context, emptyStats } from './context';
import { Keys } from './keys';
import { Alarms } from './load/alarms';
import { LoaderPool } from './load/loader-pool';
import { ReadThrough } from './load/read-through';
import { SingleFlight } from './load/single-flight';
import { Reader } from './read/reader';
import { settingsOf } from './settings';
import { Breaker } from './store/breaker';
import { defaultCodec } from './store/codec';
import { Entries } from './store/entries';
import { Reads } from './store/reads';
import { Stamps } from './store/stamps';
import type { CacheOptions } from './types';
import { FailedWrites } from './write/failed-writes';
import { Retries } from './write/retries';
import { Writer } from './write/writer';

export interface Parts<Value> {
  readonly context: Context;
  readonly reader: Reader<Value>;
  readonly readThrough: ReadThrough<Value>;
  readonly pool: LoaderPool;
  readonly writer: Writer;
  readonly bloom: Bloom | undefined;
}

/** Checks the options, and connects the parts of one cache. */
export function assemble<Value>(
  client: RedisClient,
  options: CacheOptions<Value, unknown>,
): Parts<Value> {
  const port = new Port(client, 'cache', options);
  const settings = settingsOf(options, port.mistakes);
  const keys = new Keys(port.namespace, settings.name);
  const payloads = new Payloads(options, defaultCodec);
  const deadline = new AbortController();
  const context: Context = {
    port,
    settings,
    keys,
    entrySize: new EntrySize(),
    failedWrites: new FailedWrites(keys.dropChannel, settings),
    breaker: new Breaker(port, settings.readTimeoutMs),
    watchdog: new Watchdog(port.report),
    stats: emptyStats(),
    deadline: deadline.signal,
    lifecycle: new Lifecycle(port, `Cache "${settings.name}"`, {
      onClosing(reason) {
        pool.refuseWaiters(reason);
        retries.flush();
        alarms.ringAll();
      },
      onDeadline(reason) {
        deadline.abort(reason);
        retries.giveUp();
      },
      onDrained() {
        for (const part of [reader, alarms, context.breaker, port]) part.close();
        context.watchdog.rest();
      },
    }),
  };

  const reads = new Reads(context);
  const stamps = new Stamps(context, reads);
  const entries = new Entries(context);
  const bloom =
    options.bloom === undefined ? undefined : new Bloom(context, bloomSettingsOf(options.bloom));
  const reader = new Reader(context, reads, stamps, payloads);
  const pool = new LoaderPool(context);
  const retries = new Retries(context);
  const alarms = new Alarms(context);
  const flights = new SingleFlight(context, { entries, stamps, pool, payloads, reader }, alarms);
  const readThrough = new ReadThrough(context, { reader, flights, pool, bloom });
  const writer = new Writer(context, { entries, stamps, flights, retries, payloads, bloom });
  return { context, reader, readThrough, pool, writer, bloom };
}
