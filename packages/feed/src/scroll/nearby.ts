import {
  checkKnownOptions,
  checkName,
  invalidArgument,
  type OptionNames,
  rejectionWithCallerStack,
  type SupportedClient,
} from '@x/redis-core';
import { accessOf } from './access';
import { scoreText } from './cursor';
import { parseSlice, Query } from './query';
import type { NearbyItem, NearbyOptions, Page } from './types';

const NEARBY_OPTIONS: OptionNames<NearbyOptions> = {
  longitude: true,
  latitude: true,
  radiusM: true,
  limit: true,
  after: true,
  commandTimeoutMs: true,
};

/** Where Redis's map ends. */
const MAX_LATITUDE = 85.05112878;
/** nearby.lua counts in tenths of a millimetre, which is what GEOSEARCH shows. */
const UNITS_PER_METRE = 10_000;

function isWithin(value: unknown, max: number): boolean {
  return typeof value === 'number' && Math.abs(value) <= max;
}

function checkCircle({ longitude, latitude, radiusM }: NearbyOptions): string[] {
  if (!isWithin(longitude, 180))
    throw invalidArgument('longitude', 'a number from -180 to 180', longitude);
  if (!isWithin(latitude, MAX_LATITUDE)) {
    const looksSwapped = isWithin(latitude, 180) && isWithin(longitude, MAX_LATITUDE);
    const hint = looksSwapped ? ' (longitude and latitude seem to be swapped)' : '';
    const expected = `a number from -${MAX_LATITUDE} to ${MAX_LATITUDE}${hint}`;
    throw invalidArgument('latitude', expected, latitude);
  }
  if (typeof radiusM !== 'number' || !(radiusM >= 0))
    throw invalidArgument('radiusM', 'a number of metres, from 0', radiusM);
  return [longitude, latitude, Math.round(radiusM * UNITS_PER_METRE)].map(scoreText);
}

/**
 * One page of the caller's own GEO set, nearest first. A place that stays where it is for the whole
 * scroll is returned exactly once. It only reads.
 */
export async function scrollNearby(
  client: SupportedClient,
  key: string,
  options: NearbyOptions,
): Promise<Page<NearbyItem>> {
  checkKnownOptions('scrollNearby', options, NEARBY_OPTIONS);
  const { redis, scripts } = accessOf(client, options);
  const set = redis.keyPrefix + checkName('key', key);
  const query = new Query(options, 'asc');
  const [, ...countAndPosition] = query.args;
  const args = [...countAndPosition, ...checkCircle(options)];
  const { reply } = await redis
    .trace('scrollNearby', key, () => scripts.nearby([set], args))
    .catch(rejectionWithCallerStack);
  return query.pageOf(parseSlice(reply[1]), ({ member, score }, cursor) => ({
    id: member,
    distanceM: score / UNITS_PER_METRE,
    cursor,
  }));
}
