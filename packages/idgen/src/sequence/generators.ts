import {
  checkInteger,
  checkKnownOptions,
  checkName,
  DURABLE_OPTIONS,
  type Id,
  invalidArgument,
  Lifecycle,
  type OptionNames,
  Redis,
  type SupportedClient,
} from '@x/redis-core';
import { LRUCache } from 'lru-cache';
import type {
  BatchIdsOptions,
  BufferedIds,
  CounterIdsOptions,
  Ids,
  SegmentIdsOptions,
  WaitOptions,
} from '../types';
import { signalOf } from '../waiters';
import { Counters } from './counters';
import { Sequence, type SequenceContext } from './sequence';
import { batchStrategy, COUNTER, SegmentStrategy, type Strategy } from './strategies';

const DEFAULT_TAG = 'default';
const MAX_TAKE = 1_000_000;
const MAX_STEP = 1_000_000_000;

const COUNTER_OPTIONS: OptionNames<CounterIdsOptions> = {
  ...DURABLE_OPTIONS,
  key: true,
  floor: true,
  maxTags: true,
};
const BATCH_OPTIONS: OptionNames<BatchIdsOptions> = { ...COUNTER_OPTIONS, step: true };
const SEGMENT_OPTIONS: OptionNames<SegmentIdsOptions> = {
  ...BATCH_OPTIONS,
  maxStep: true,
  prefetchAt: true,
};

/** IDs straight from Redis, in the order of asking. The calls of one tick share an increment. */
export function createCounterIds(client: SupportedClient, options: CounterIdsOptions = {}): Ids {
  checkKnownOptions('createCounterIds', options, COUNTER_OPTIONS);
  const { tryNext: _tryNext, warm: _warm, ...ids } = createIds(client, options, () => COUNTER);
  return ids;
}

/** IDs from a buffer that is refilled when it runs out. */
export function createBatchIds(
  client: SupportedClient,
  options: BatchIdsOptions = {},
): BufferedIds {
  checkKnownOptions('createBatchIds', options, BATCH_OPTIONS);
  const strategy = batchStrategy(stepOf(options));
  return createIds(client, options, () => strategy);
}

/** IDs from a buffer whose successor loads in the background, so that callers do not wait. */
export function createSegmentIds(
  client: SupportedClient,
  options: SegmentIdsOptions = {},
): BufferedIds {
  const step = stepOf(checkKnownOptions('createSegmentIds', options, SEGMENT_OPTIONS));
  const usualMax = Math.max(step, options.floor === 'clock' ? 100_000 : 1_000_000);
  const { maxStep = usualMax, prefetchAt = 0.7 } = options;
  checkInteger('maxStep', maxStep, { min: step, max: MAX_STEP });
  if (typeof prefetchAt !== 'number' || !(prefetchAt >= 0 && prefetchAt <= 1)) {
    throw invalidArgument('prefetchAt', 'a share from 0 to 1', prefetchAt);
  }
  return createIds(client, options, () => new SegmentStrategy({ step, maxStep, prefetchAt }));
}

function stepOf(options: BatchIdsOptions): number {
  return checkInteger('step', options.step ?? 1000, { min: 1, max: MAX_STEP });
}

function createIds(
  client: SupportedClient,
  options: CounterIdsOptions,
  strategy: () => Strategy,
): BufferedIds {
  // A counter that follows the clock repeats no ID, whatever the server loses.
  const needs =
    options.floor === 'clock' ? {} : ({ keeps: 'permanent', isOnlyCopy: true } as const);
  const redis = new Redis(client, { name: 'idgen', needsHashTags: false, ...needs }, options);
  const counters = new Counters(redis, options);
  const busy = new Map<string, Sequence>();
  const sequences = new LRUCache<string, Sequence>({
    max: checkInteger('maxTags', options.maxTags ?? 10_000, { min: 1, max: 10_000_000 }),
    dispose: (sequence) => sequence.retire(),
  });
  let latest: { readonly tag: Id; readonly sequence: Sequence } | undefined;
  const lifecycle = new Lifecycle(redis, 'This ID generator', {
    onClosing(reason) {
      latest = undefined;
      sequences.clear();
      for (const sequence of busy.values()) sequence.failAll(reason);
    },
    onDrained: () => redis.close(),
  });
  const context: SequenceContext = {
    allocate: counters.allocate.bind(counters),
    report: redis.report,
    lifecycle,
    busy,
  };

  function sequenceOf(tag: Id = DEFAULT_TAG): Sequence {
    if (latest?.tag === tag) return latest.sequence;
    lifecycle.assertOpen();
    const name = checkName('tag', tag);
    let sequence = sequences.get(name);
    if (!sequence) {
      sequence = busy.get(name) ?? new Sequence(name, context, strategy());
      sequences.set(name, sequence);
    }
    latest = { tag, sequence };
    return sequence;
  }

  async function take(tag: Id | undefined, count: unknown, each: unknown): Promise<number[]> {
    const wanted = checkInteger('count', count, { max: MAX_TAKE });
    return sequenceOf(tag).get(wanted, signalOf(each as WaitOptions | undefined));
  }

  return {
    // Not an async function, which would cost as much as all the rest.
    next(tag, each) {
      try {
        const [signal, sequence] = [signalOf(each), sequenceOf(tag)];
        const id = sequence.shift();
        return id === undefined ? sequence.get('one', signal) : Promise.resolve(id);
      } catch (error) {
        return Promise.reject(error);
      }
    },
    take: (first: Id | undefined, second?: number | WaitOptions, third?: WaitOptions) =>
      typeof first === 'number' && (second === undefined || typeof second === 'object')
        ? take(undefined, first, second)
        : take(first, second, third),
    current: (tag = DEFAULT_TAG) => lifecycle.run(() => counters.current(checkName('tag', tag))),
    tryNext(tag) {
      const sequence = sequenceOf(tag);
      const id = sequence.shift();
      if (id === undefined) sequence.prefetch();
      return id;
    },
    async warm(tags = [DEFAULT_TAG], each = undefined) {
      if (!Array.isArray(tags)) throw invalidArgument('tags', 'an array', tags);
      const signal = signalOf(each);
      await Promise.all(tags.map(async (tag) => sequenceOf(tag).get('warm', signal)));
    },
    ...lifecycle.closable,
  };
}
