import { isTooOld } from '../consumer/names';
import { consumerTooOld } from '../errors';
import { groupInfo } from '../store/group';
import { type Partition, readStats } from '../store/partition';

const VALID_MS = 1000;

/**
 * Refuses while a topic has live consumers, and none of them can promote. What is delayed would then
 * wait unnoticed once its publisher has exited. One new consumer, of any group, promotes for all.
 */
export async function assertPromoter(partition: Partition): Promise<void> {
  const [, , , groups] = await readStats(partition);
  let refusal: Error | undefined;
  for (const [group] of groups) {
    for (const { name: consumer } of (await groupInfo(partition, group)).consumers) {
      if (!isTooOld(consumer)) return;
      refusal ??= consumerTooOld({ topic: partition.topic, group, consumer });
    }
  }
  if (refusal) throw refusal;
}

/** Runs `assertPromoter` at most once a second for each partition, as long as it passes. */
export class PromoterCheck {
  readonly #checks = new Map<Partition, { readonly result: Promise<void>; validUntil: number }>();

  pass(partition: Partition): Promise<void> {
    const last = this.#checks.get(partition);
    if (last && performance.now() < last.validUntil) return last.result;
    // All who come meanwhile wait for this one, and so stay in order.
    const check = { result: assertPromoter(partition), validUntil: Infinity };
    this.#checks.set(partition, check);
    check.result.then(
      () => {
        check.validUntil = performance.now() + VALID_MS;
      },
      () => this.#checks.delete(partition),
    );
    return check.result;
  }
}
