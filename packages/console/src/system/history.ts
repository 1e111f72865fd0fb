import type { Sample, Trend } from './views';

/** Five minutes of polling. */
const MAX_SAMPLES = 150;
const MIN_GAP_MS = 1000;
const KEEP_MS = 600_000;
const GROWTH_SAMPLES = 5;
const LATELY_MS = 10_000;

/** Recent samples of each group and subscription. They are taken only while someone looks. */
export class History {
  /** The one that was sampled longest ago is first. */
  readonly #series = new Map<string, Sample[]>();

  /** Gives the series, which ends with this sample. */
  add(path: readonly string[], values: Omit<Sample, 'time'>): Sample[] {
    const [key, time] = [JSON.stringify(path), Date.now()];
    const samples = (this.#series.get(key) ?? []).filter((each) => each.time > time - KEEP_MS);
    // The last sample is always the present one, so that no trend lags behind its figures.
    if (time - (samples.at(-2)?.time ?? 0) < MIN_GAP_MS) samples.pop();
    samples.push({ time, ...values });
    this.#series.delete(key);
    this.#series.set(key, samples.slice(-MAX_SAMPLES));
    for (const [other, old] of this.#series) {
      if ((old.at(-1)?.time ?? 0) > time - KEEP_MS) break;
      this.#series.delete(other);
    }
    return samples;
  }
}

/** A busy consumer's lag goes up and down, so it counts as growing only if it never fell lately. */
export function isGrowing(samples: readonly Sample[]): boolean {
  const lags = samples.slice(-GROWTH_SAMPLES).map(({ lag }) => lag);
  const steps = lags.slice(1).map((lag, n) => lag - (lags[n] as number));
  return steps.every((step) => step >= 0) && steps.filter((step) => step > 0).length >= 2;
}

export function trendOf(samples: readonly Sample[]): Trend {
  const { time, handled } = samples.at(-1) as Sample;
  const lastMove = samples.findLastIndex((each) => each.handled !== handled || each.lag === 0);
  return {
    isGrowing: isGrowing(samples),
    isMoving: samples.some((each) => each.time > time - LATELY_MS && each.handled !== handled),
    stillMs: time - (samples[lastMove + 1]?.time ?? time),
  };
}
