import {
  type AsJson,
  checkDuration,
  checkFunction,
  checkKnownOptions,
  checkName,
  checkRequestId,
  checkText,
  DURABLE_OPTIONS,
  decodeLastPart,
  describeResult,
  type FromJson,
  type Id,
  jsonCodec,
  Lifecycle,
  type OptionNames,
  PAYLOAD_OPTIONS,
  Payloads,
  Redis,
  type SupportedClient,
  scanKeys,
  type TracedWork,
} from '@x/redis-core';
import { anyMayHaveWritten, isRefusal, prepareError } from './errors';
import { reservationKey } from './keys';
import { newReservation, Registry } from './registry';
import { Reservations } from './reservations';
import type {
  ExpiryOptions,
  ListOptions,
  PreparedKey,
  PrepareKeys,
  PrepareKeysOptions,
  RequestOptions,
  WithPreparedOptions,
} from './types';

const KEYS_OPTIONS: OptionNames<PrepareKeysOptions> = {
  ...DURABLE_OPTIONS,
  ...PAYLOAD_OPTIONS,
  name: true,
};
const EXPIRY_OPTIONS: OptionNames<ExpiryOptions> = { ttlMs: true };
const LIST_OPTIONS: OptionNames<ListOptions> = { prefix: true };
const REQUEST_OPTIONS: OptionNames<RequestOptions> = { requestId: true };
const WITH_OPTIONS: OptionNames<WithPreparedOptions> = { ...REQUEST_OPTIONS, rollbackIf: true };
const PREPARE_OPTIONS: OptionNames<ExpiryOptions & RequestOptions> = {
  ...EXPIRY_OPTIONS,
  ...REQUEST_OPTIONS,
};

/** Sets a caller's request id apart from those that we make. */
const CALLERS = 'request:';

/** How many values a listing holds in memory. */
const READ_AT_ONCE = 32;

function ttlOf({ ttlMs }: ExpiryOptions): number {
  return ttlMs === undefined ? 0 : checkDuration('ttlMs', ttlMs, { min: 1 });
}

function requestOf(options: RequestOptions): string | undefined {
  const requestId = checkRequestId(options.requestId);
  return requestId && `${CALLERS}${requestId}`;
}

/** Unique keys on the caller's client. Does no I/O until first used. */
export function createPrepareKeys<Value = unknown>(
  client: SupportedClient,
  options: PrepareKeysOptions & AsJson,
): PrepareKeys<FromJson<Value>, Value>;
/** With a codec or a schema, reads give `Value`, and writes take `Input`. */
export function createPrepareKeys<Value = unknown, Input = Value>(
  client: SupportedClient,
  options: PrepareKeysOptions<Value, Input>,
): PrepareKeys<Value, Input>;
export function createPrepareKeys<Value, Input>(
  client: SupportedClient,
  options: PrepareKeysOptions<Value, Input>,
): PrepareKeys<Value, Input> {
  const redis = new Redis(
    client,
    { name: 'prepare', needsHashTags: false, keeps: 'all', isOnlyCopy: true },
    options,
  );
  checkKnownOptions('createPrepareKeys', options, KEYS_OPTIONS);
  const name = checkName('name', options.name);
  const payloads = new Payloads(options, jsonCodec);
  const reservations = new Reservations(redis);
  const registry = new Registry(reservations, payloads);
  const lifecycle = new Lifecycle(redis, 'This set of prepared keys', {
    onDrained: () => redis.close(),
  });

  const keyOf = (key: Id, argument: string = 'key'): string =>
    reservationKey(redis.namespace, name, checkName(argument, key));
  const operate = <T>(operation: string, work: TracedWork<T>): Promise<T> =>
    lifecycle.call(operation, name, work);

  async function withPrepared<T>(
    key: Id,
    value: Input,
    work: (context: { signal: AbortSignal }) => T,
    each: WithPreparedOptions = {},
  ): Promise<Awaited<T>> {
    const stored = keyOf(key);
    checkFunction('work', work);
    const { rollbackIf = () => false } = checkKnownOptions('withPrepared', each, WITH_OPTIONS);
    checkFunction('rollbackIf', rollbackIf);
    const ours = newReservation(await payloads.encode('value', value), 0, requestOf(each));
    // Goes by our revision, so it frees nothing that another call reserved or relies on.
    const undo = (): Promise<unknown> => reservations.remove(stored, ours).catch(redis.report);
    const isOurs = await registry.prepare(stored, ours, true).catch((error: unknown) => {
      if (anyMayHaveWritten(error)) void lifecycle.track(undo());
      throw error;
    });
    if (!isOurs) {
      const message = `The ${name} "${key}" is taken. Choose another, or retry with the requestId that reserved it.`;
      throw prepareError('KEY_TAKEN', message, { key: String(key) });
    }
    try {
      return await work({ signal: lifecycle.signal });
    } catch (error) {
      const isUnwritten = async (): Promise<boolean> =>
        !anyMayHaveWritten(error) && (isRefusal(error) || rollbackIf(error));
      if (await isUnwritten().catch(redis.report)) await undo();
      throw error;
    }
  }

  // A listing does not count as running work, since its caller may never finish it.
  async function* list(each: ListOptions = {}): AsyncGenerator<PreparedKey<Value>> {
    const { prefix = '' } = checkKnownOptions('list', each, LIST_OPTIONS);
    const base = reservationKey(redis.namespace, name, '');
    const start = reservationKey(redis.namespace, name, checkText('prefix', prefix, 1024));
    lifecycle.assertOpen();
    for await (const page of scanKeys(redis, '*prepare:*', 'hash')) {
      lifecycle.assertOpen();
      const keys = page.filter((stored) => stored.startsWith(start));
      for (let at = 0; at < keys.length; at += READ_AT_ONCE) {
        const some = keys.slice(at, at + READ_AT_ONCE);
        const found = await operate('list', () =>
          Promise.all(some.map((stored) => reservations.read(stored))),
        );
        for (const [n, stored] of some.entries()) {
          const reservation = found[n];
          if (!reservation) continue;
          const { text, ttlMs, request } = reservation;
          yield {
            key: decodeLastPart(stored.slice(base.length)),
            value: await payloads.decodeStored(stored, text),
            ttlMs: ttlMs || undefined,
            requestId: request.startsWith(CALLERS) ? request.slice(CALLERS.length) : undefined,
          };
        }
      }
    }
  }

  return {
    list,
    prepare: (key, value, each = {}) =>
      operate('prepare', async (traced) => {
        checkKnownOptions('prepare', each, PREPARE_OPTIONS);
        const text = await payloads.encode('value', value);
        const ours = newReservation(text, ttlOf(each), requestOf(each));
        return describeResult(traced, registry.prepare(keyOf(key), ours, false), (isOurs) => ({
          outcome: isOurs ? 'reserved' : 'taken',
        }));
      }),
    get: (key) =>
      operate('get', async () => {
        const stored = keyOf(key);
        const found = await reservations.read(stored);
        return found && payloads.decodeStored(stored, found.text);
      }),
    reprepare: (key, expected, next, each = {}) =>
      operate('reprepare', async () =>
        registry.reprepare(
          keyOf(key),
          await payloads.encode('expected', expected),
          await payloads.encode('next', next),
          ttlOf(checkKnownOptions('reprepare', each, EXPIRY_OPTIONS)),
        ),
      ),
    rollback: (key, expected) =>
      operate('rollback', async () =>
        registry.rollback(keyOf(key), await payloads.encode('expected', expected)),
      ),
    move: (from, to, value) =>
      operate('move', async () =>
        registry.move(keyOf(from, 'from'), keyOf(to, 'to'), await payloads.encode('value', value)),
      ),
    withPrepared: (key, value, work, each) =>
      operate('withPrepared', () => withPrepared(key, value, work, each)),
    ...lifecycle.closable,
  };
}
