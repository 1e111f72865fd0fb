import {
  checkBoolean,
  checkDuration,
  checkInteger,
  checkKnownOptions,
  checkName,
  checkOptions,
  checkSynchronous,
  checkSynchronousFunction,
  DURABLE_OPTIONS,
  invalidArgument,
  MAX_TIMER_MS,
  type OptionNames,
  PAYLOAD_OPTIONS,
} from '@x/redis-core';
import type {
  CacheOptions,
  EntryOptions,
  LoadOptions,
  LocalOptions,
  SetOptions,
  Ttl,
  WriteOptions,
} from './types';

type WithDefaults<Options> = {
  readonly [Name in keyof Options]-?: Exclude<Options[Name], undefined>;
};

export type LocalSettings = WithDefaults<LocalOptions>;

interface TtlSettings {
  /** With `ttlOf`, this stands in until the value is known. */
  readonly ttlMs: number;
  readonly ttlOf: ((value: never) => number) | undefined;
}

/** The cache's options, checked and with their defaults. */
export interface Settings extends TtlSettings {
  readonly name: string;
  readonly missingTtlMs: number | undefined;
  readonly jitter: number;
  readonly staleMs: number;
  readonly staleIfErrorMs: number;
  /** How long a value stays in Redis after its TTL. */
  readonly keepMs: number;
  isValidKey(key: string): boolean;
  readonly local: LocalSettings | undefined;
  readonly readTimeoutMs: number;
  readonly loadTimeoutMs: number;
  readonly leaseMs: number;
  readonly maxConcurrentLoads: number;
  readonly maxQueuedLoads: number;
}

/** How one call wants its entries stored. */
export interface EntrySettings extends TtlSettings {
  readonly missingTtlMs: number;
  readonly tags: readonly string[];
}

const CACHE_OPTIONS: OptionNames<CacheOptions> = {
  ...DURABLE_OPTIONS,
  ...PAYLOAD_OPTIONS,
  name: true,
  ttlMs: true,
  missingTtlMs: true,
  jitter: true,
  staleMs: true,
  staleIfErrorMs: true,
  isValidKey: true,
  bloom: true,
  local: true,
  readTimeoutMs: true,
  loadTimeoutMs: true,
  leaseMs: true,
  maxConcurrentLoads: true,
  maxQueuedLoads: true,
};
const LOCAL_OPTIONS: OptionNames<LocalOptions> = {
  maxEntries: true,
  maxBytes: true,
  ttlMs: true,
  share: true,
};
const WRITE_OPTIONS: OptionNames<WriteOptions> = { retry: true };
export const LOAD_OPTIONS: OptionNames<LoadOptions> = { ttlMs: true, tags: true, signal: true };
export const SET_OPTIONS: OptionNames<SetOptions> = { ttlMs: true, tags: true, retry: true };

const MAX_TAGS = 100;
const MAX_MISSING_TTL_MS = 60_000;
const UNBOUNDED = { max: Infinity };
const POSITIVE = { min: 1, max: Infinity };
const TIMER = { min: 1, max: MAX_TIMER_MS };

export function settingsOf(
  options: Omit<CacheOptions<unknown, unknown, Ttl<never>>, 'schema'>,
): Settings {
  checkKnownOptions('createCache', options, CACHE_OPTIONS);
  const { missingTtlMs, jitter = 0.1, isValidKey, local } = options;
  if (typeof jitter !== 'number' || !(jitter >= 0 && jitter <= 1)) {
    throw invalidArgument('jitter', 'a fraction from 0 to 1', jitter);
  }
  const staleMs = checkDuration('staleMs', options.staleMs ?? 0, UNBOUNDED);
  const staleIfErrorMs = checkDuration('staleIfErrorMs', options.staleIfErrorMs ?? 0, UNBOUNDED);
  const { maxConcurrentLoads = 64, maxQueuedLoads = 10_000 } = options;
  return {
    name: checkName('name', options.name),
    ...ttlSettingsOf(options.ttlMs),
    missingTtlMs:
      missingTtlMs === undefined ? undefined : checkDuration('missingTtlMs', missingTtlMs),
    jitter,
    staleMs,
    staleIfErrorMs,
    keepMs: Math.max(staleMs, staleIfErrorMs),
    isValidKey: isValidKey === undefined ? () => true : keyTestOf(isValidKey),
    local: local === undefined ? undefined : localSettingsOf(local),
    readTimeoutMs: checkDuration('readTimeoutMs', options.readTimeoutMs ?? 250, TIMER),
    loadTimeoutMs: checkDuration('loadTimeoutMs', options.loadTimeoutMs ?? 30_000, POSITIVE),
    leaseMs: checkDuration('leaseMs', options.leaseMs ?? 3000, TIMER),
    maxConcurrentLoads: checkInteger('maxConcurrentLoads', maxConcurrentLoads, POSITIVE),
    maxQueuedLoads: checkInteger('maxQueuedLoads', maxQueuedLoads, UNBOUNDED),
  };
}

function keyTestOf(isValidKey: (key: string) => unknown): Settings['isValidKey'] {
  checkSynchronousFunction('isValidKey', isValidKey);
  return (key) => Boolean(checkSynchronous('isValidKey', isValidKey(key)));
}

function localSettingsOf(local: LocalOptions): LocalSettings {
  checkKnownOptions('local', checkOptions('local', local), LOCAL_OPTIONS);
  const { maxEntries = 10_000, maxBytes = 64 * 2 ** 20, ttlMs = 60_000, share = false } = local;
  return {
    // V8 limits a Map to this many entries.
    maxEntries: checkInteger('local.maxEntries', maxEntries, { min: 1, max: 2 ** 24 - 1 }),
    maxBytes: checkInteger('local.maxBytes', maxBytes, { min: 1 }),
    ttlMs: checkDuration('local.ttlMs', ttlMs, POSITIVE),
    share: checkBoolean('local.share', share),
  };
}

function ttlSettingsOf(ttl: Ttl<never>): TtlSettings {
  if (typeof ttl === 'function')
    return { ttlMs: MAX_MISSING_TTL_MS, ttlOf: checkSynchronousFunction('ttlMs', ttl) };
  return { ttlMs: checkDuration('ttlMs', ttl, { min: 1 }), ttlOf: undefined };
}

export function entrySettingsOf(
  settings: Settings,
  options: EntryOptions<Ttl<never>>,
): EntrySettings {
  const { tags = [] } = options;
  if (!Array.isArray(tags) || tags.length > MAX_TAGS) {
    const expected =
      typeof tags === 'function'
        ? 'known before the load, or a deleteByTag during it would go unnoticed'
        : `an array of at most ${MAX_TAGS} tags`;
    throw invalidArgument('tags', expected, tags);
  }
  const { ttlMs, ttlOf } = options.ttlMs === undefined ? settings : ttlSettingsOf(options.ttlMs);
  return {
    ttlMs,
    ttlOf,
    missingTtlMs: settings.missingTtlMs ?? Math.min(ttlMs, MAX_MISSING_TTL_MS),
    tags: Array.from(tags, (tag) => checkName('tags', tag)),
  };
}

/** The settings of the entry that stores `value`. A time that has passed, as of a token, gives 0. */
export function withTtlOf(entry: EntrySettings, value: unknown): EntrySettings {
  const { ttlOf } = entry;
  if (!ttlOf) return entry;
  const given = checkSynchronous('ttlMs', ttlOf(value as never));
  const ttlMs = checkDuration(
    "ttlMs's result",
    typeof given === 'number' ? Math.max(given, 0) : given,
  );
  return { ...entry, ttlMs, ttlOf: undefined };
}

/** Checks a write's options, and tells whether it is to be retried. */
export function wantsRetry(
  owner: string,
  options: WriteOptions = {},
  known: OptionNames<WriteOptions> = WRITE_OPTIONS,
): boolean {
  const { retry = 'background' } = checkKnownOptions(owner, options, known);
  if (retry !== false && retry !== 'background')
    throw invalidArgument('retry', "'background' or false", retry);
  return retry !== false;
}
