import type { Sample } from './views';

/** Five minutes of polling. */
const MAX_SAMPLES = 150;
const MIN_GAP_MS = 1000;
const KEEP_MS = 600_000;
const GROWTH_SAMPLES = 5;

/** Recent samples of each group and subscription. They are taken only while someone looks. */
export class History {
  /** The one that was sampled longest ago is first. */
  readonly #series = new Map<string, Sample[]>();

  /** Gives the series, with this sample unless it follows the last too closely. */
  add(path: readonly string[], values: Omit<Sample, 'time'>): Sample[] {
    const [key, time] = [JSON.stringify(path), Date.now()];
    const samples = (this.#series.get(key) ?? []).filter((each) => each.time > time - KEEP_MS);
    if (time - (samples.at(-1)?.time ?? 0) >= MIN_GAP_MS) samples.push({ time, ...values });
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
  const lags = samples.slice(-GROWTH_SAMPLES).map(({ lag }) => lag ?? Number.NaN);
  const steps = lags.slice(1).map((lag, n) => lag - (lags[n] as number));
  return steps.every((step) => step >= 0) && steps.filter((step) => step > 0).length >= 2;
}
