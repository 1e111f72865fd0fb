import { type Bucket, judge, type Usage } from './buckets';
import type { Charge } from './charge';
import { Recent } from './recent';
import type { RateLimitResult, Rule } from './types';

export interface Floor {
  /** For each rule ` <used> <microseconds until the last of that expires>`, as take.lua reads it. */
  readonly text: string;
  /** Tells it from the floor after a later call. */
  readonly version: number;
}

interface Counts {
  /** The buckets by the length of their window. */
  readonly windows: Map<number, Bucket[]>;
  /** Names the last call that was allowed without Redis, until Redis has been told. Otherwise 0. */
  untold: number;
}

// As in counts.lua.
const BUCKETS_PER_WINDOW = 32;
const MAX_WINDOWS = 16;

/**
 * The counting of take.lua, in this process. It follows Redis's answers, so that an outage does not
 * start from zero, and tells Redis afterwards, so that the recovery does not either.
 */
export class LocalCounts {
  readonly #byId = new Recent<Counts>();
  #version = 0;

  take(id: string, charge: Charge): RateLimitResult {
    const before = this.peek(id, charge);
    if (!before.allowed) return before;
    const [counts, now] = [this.#countsOf(id), performance.now()];
    counts.untold = ++this.#version;
    const usage = charge.rules.map(({ windowMs }) => add(counts, windowMs, charge.cost, now));
    return judge({ ...charge, cost: 0 }, usage, now, true);
  }

  peek(id: string, charge: Charge): RateLimitResult {
    const windows = this.#byId.get(id)?.windows;
    const usage = charge.rules.map(({ windowMs }) => windows?.get(windowMs) ?? []);
    return judge(charge, usage, performance.now(), true);
  }

  refund(id: string, charge: Charge): RateLimitResult {
    for (const { windowMs } of charge.rules) {
      const buckets = liveBuckets(this.#countsOf(id), windowMs, performance.now()).reverse();
      trim(buckets, Math.max(totalOf(buckets) - charge.cost, 0));
      buckets.reverse();
    }
    return this.peek(id, charge);
  }

  reset(id: string): void {
    this.#byId.delete(id);
  }

  /** A total and not a debt, since Redis may have charged a call that it did not answer in time. */
  floorOf(id: string, { rules }: Charge): Floor | undefined {
    const counts = this.#byId.get(id);
    if (!counts?.untold) return undefined;
    const now = performance.now();
    const parts = rules.map(({ windowMs }) => {
      const buckets = liveBuckets(counts, windowMs, now);
      const leftMs = Math.min((buckets.at(-1)?.expiresAt ?? now) - now, windowMs);
      return ` ${totalOf(buckets)} ${Math.ceil(leftMs * 1000)}`;
    });
    return { text: parts.join(''), version: counts.untold };
  }

  learn(
    id: string,
    charge: Charge,
    known: RateLimitResult | Usage,
    floor: Floor | undefined,
  ): void {
    const counts = this.#countsOf(id);
    const now = performance.now();
    if (floor?.version === counts.untold) counts.untold = 0;
    const isInStep = counts.untold === 0;
    for (let n = 0; n < charge.rules.length; n++) {
      const { windowMs } = charge.rules[n] as Rule;
      if ('allowed' in known) {
        const buckets = add(counts, windowMs, charge.cost, now);
        // Redis counts less after a reset by another process.
        if (isInStep && windowMs === known.windowMs) trim(buckets, known.limit - known.remaining);
      } else if (isInStep) {
        liveBuckets(counts, windowMs, now).splice(0, Infinity, ...(known[n] as Bucket[]));
      }
    }
  }

  #countsOf(id: string): Counts {
    let counts = this.#byId.get(id);
    if (!counts) {
      counts = { windows: new Map(), untold: 0 };
      this.#byId.set(id, counts);
    }
    return counts;
  }
}

function liveBuckets({ windows }: Counts, windowMs: number, now: number): Bucket[] {
  let buckets = windows.get(windowMs);
  if (!buckets) {
    if (windows.size === MAX_WINDOWS) windows.delete(windows.keys().next().value as number);
    buckets = [];
    windows.set(windowMs, buckets);
  }
  while (buckets[0] && buckets[0].expiresAt <= now) buckets.shift();
  return buckets;
}

function add(counts: Counts, windowMs: number, cost: number, now: number): Bucket[] {
  const buckets = liveBuckets(counts, windowMs, now);
  const newest = buckets[buckets.length - 1];
  const expiresAt = now + windowMs;
  const bucketStart = expiresAt - (expiresAt % (windowMs / BUCKETS_PER_WINDOW));
  if (!newest || newest.expiresAt < bucketStart) buckets.push({ expiresAt, cost });
  else buckets[buckets.length - 1] = { expiresAt, cost: newest.cost + cost };
  return buckets;
}

function totalOf(buckets: readonly Bucket[]): number {
  return buckets.reduce((total, { cost }) => total + cost, 0);
}

/** Forgets the first calls of the list, until no more than `total` is counted. */
function trim(buckets: Bucket[], total: number): void {
  for (let excess = totalOf(buckets) - total; excess > 0; ) {
    const { expiresAt, cost } = buckets.shift() as Bucket;
    if (cost > excess) buckets.unshift({ expiresAt, cost: cost - excess });
    excess -= cost;
  }
}
