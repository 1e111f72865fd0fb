import { Lifecycle, Payloads, Port, type RedisClient, Watchdog } from '@x/redis-core';
import { bloomSettingsOf } from './bloom/bitmap';
import { Bloom } from './bloom/bloom';
import { type Context, emptyStats } from './context';
import { Keys } from './keys';
import { Alarms } from './load/alarms';
import { Limiter } from './load/limiter';
import { Loads } from './load/loads';
import { ReadThrough } from './load/read-through';
import { Rounds } from './load/rounds';
import { Runner } from './load/runner';
import { Reader } from './read/reader';
import { settingsOf } from './settings';
import { Breaker } from './store/breaker';
import { defaultCodec } from './store/codec';
import { Entries } from './store/entries';
import { Reads } from './store/reads';
import { Stamps } from './store/stamps';
import type { CacheOptions } from './types';
import { Writer } from './writer';

export interface Parts<Value> {
  readonly context: Context;
  readonly reader: Reader<Value>;
  readonly readThrough: ReadThrough<Value>;
  readonly runner: Runner;
  readonly writer: Writer;
  readonly bloom: Bloom | undefined;
}

/** Checks the options, and connects the parts of one cache. */
export function assemble<Value>(
  client: RedisClient,
  options: CacheOptions<Value, unknown>,
): Parts<Value> {
  const port = new Port(client, 'cache', options);
  const settings = settingsOf(options);
  const payloads = new Payloads(options, defaultCodec);
  const deadline = new AbortController();
  const context: Context = {
    port,
    settings,
    keys: new Keys(port.namespace, settings.name),
    breaker: new Breaker(port, settings.readTimeoutMs),
    watchdog: new Watchdog(port.report),
    stats: emptyStats(),
    deadline: deadline.signal,
    lifecycle: new Lifecycle(port, `Cache "${settings.name}"`, {
      onClosing(reason) {
        limiter.refuseWaiters(reason);
        alarms.ringAll();
      },
      onDeadline: (reason) => deadline.abort(reason),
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
  const runner = new Runner(context);
  const limiter = new Limiter(context);
  const alarms = new Alarms(context);
  const loads = new Loads(context, { entries, runner, payloads, reader });
  const rounds = new Rounds(context, { entries, stamps, loads, alarms, limiter });
  const readThrough = new ReadThrough(context, { reader, rounds, bloom });
  const writer = new Writer(context, { entries, stamps, loads, payloads, bloom });
  return { context, reader, readThrough, runner, writer, bloom };
}
