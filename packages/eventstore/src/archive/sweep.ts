import type { PartitionKeys } from '../keys';
import { parseLayout } from '../store/cursor';
import type { Store } from '../store/scripts';
import { scanRequests, type UpTo } from '../transfer/requests';

/** One command then holds the server for about two milliseconds. */
const AGGREGATES_PER_SWEEP = 250;
/** So that Redis and the archive work at the same time. */
const SWEEPS_AT_ONCE = 3;

/**
 * Moves the request ids of archived events. Nothing leads from an event to its request id, so they go
 * after a run's events, with one scan for each aggregate. Refusals have no event, and stay.
 */
export async function sweepRequests(
  store: Store,
  keys: PartitionKeys,
  checkRunning: () => void,
): Promise<void> {
  const { scripts, archived } = store;
  async function sweep(aggregates: readonly UpTo[], upTo: number): Promise<void> {
    for await (const page of scanRequests(store, keys, aggregates)) {
      checkRunning();
      const [hashes, fields] = [[keys.unswept, keys.sweeps], [] as string[]];
      const moved = page.flatMap(({ aggregateId, to, requests, isWhole }) => {
        const own = requests.filter(({ from, to }) => from <= to);
        hashes.push(keys.requests(aggregateId));
        const names = JSON.stringify(own.map(({ request }) => request));
        fields.push(aggregateId, names, String(isWhole ? to : 0));
        return own;
      });
      const count = await archived.call((archive) => archive.addRequests(keys.log, upTo, moved));
      await scripts.sweep(hashes, [String(count), ...fields]);
    }
  }
  for (;;) {
    const args = [String(AGGREGATES_PER_SWEEP * SWEEPS_AT_ONCE)];
    const [, layout, flat] = (await scripts.unswept([keys.layout, keys.unswept], args)).reply;
    const upTo = parseLayout(layout).end?.offset;
    if (flat.length === 0 || !upTo) return;
    await archived.assertHasRequests(keys, upTo);
    const left = Array.from({ length: flat.length / 2 }, (_, n) => ({
      aggregateId: flat[2 * n] as string,
      to: Number(flat[2 * n + 1]),
    }));
    const sweeps: Promise<void>[] = [];
    while (left.length > 0) sweeps.push(sweep(left.splice(0, AGGREGATES_PER_SWEEP), upTo));
    // No write may still be on its way when the caller hears of a failure.
    await Promise.allSettled(sweeps);
    await Promise.all(sweeps);
  }
}
