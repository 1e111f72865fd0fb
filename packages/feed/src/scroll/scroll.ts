import {
  checkInteger,
  checkKnownOptions,
  checkName,
  invalidArgument,
  type OptionNames,
  rejectionWithCallerStack,
  type SupportedClient,
} from '@x/redis-core';
import { accessOf } from './access';
import { scoreText } from './cursor';
import { checkLimit, PAGE_OPTIONS, pairsOf, parseSlice, Query } from './query';
import type { OffsetOptions, OffsetPage, Page, ScrollItem, ScrollOptions } from './types';

const SCROLL_OPTIONS: OptionNames<ScrollOptions> = {
  ...PAGE_OPTIONS,
  order: true,
  commandTimeoutMs: true,
};
const OFFSET_OPTIONS: OptionNames<OffsetOptions> = {
  limit: true,
  max: true,
  offset: true,
  commandTimeoutMs: true,
};

/**
 * One page of the caller's own sorted set. An item that keeps its score for the whole scroll is
 * returned exactly once, whatever else is added or removed. It only reads.
 */
export async function scroll(
  client: SupportedClient,
  key: string,
  options: ScrollOptions = {},
): Promise<Page<ScrollItem>> {
  checkKnownOptions('scroll', options, SCROLL_OPTIONS);
  const { redis, scripts } = accessOf(client, options);
  const set = redis.keyPrefix + checkName('key', key);
  const query = new Query(options, options.order ?? 'desc');
  const { reply } = await redis
    .trace('scroll', key, () => scripts.slice([set], query.args))
    .catch(rejectionWithCallerStack);
  return query.pageOf(parseSlice(reply[1]), ({ member, score }, cursor) => ({
    id: member,
    score,
    cursor,
  }));
}

/** Paging for front ends that send `max` and `offset`. Changes among tied items can skip or repeat. */
export async function scrollByOffset(
  client: SupportedClient,
  key: string,
  options: OffsetOptions = {},
): Promise<OffsetPage> {
  checkKnownOptions('scrollByOffset', options, OFFSET_OPTIONS);
  const { redis, scripts } = accessOf(client, options);
  const set = redis.keyPrefix + checkName('key', key);
  const { max = Infinity, offset = 0, limit } = options;
  if (typeof max !== 'number' || Number.isNaN(max)) throw invalidArgument('max', 'a number', max);
  const args = [scoreText(max), String(checkInteger('offset', offset)), String(checkLimit(limit))];
  const { reply } = await redis
    .trace('scrollByOffset', key, () => scripts.byOffset([set], args))
    .catch(rejectionWithCallerStack);
  const items = pairsOf(reply[1]).map(({ member, score }) => ({ id: member, score }));
  const minTime = items.at(-1)?.score ?? max;
  const ties = items.filter(({ score }) => score === minTime).length;
  // The usual recipe forgets the ties of earlier pages, and so gives the same page for ever.
  return { items, minTime, offset: minTime === max ? offset + ties : ties };
}
