import {
  checkDuration,
  checkOptions,
  invalidArgument,
  type OptionNames,
  outsideLocks,
} from '@x/redis-core';
import type { PartitionStore } from './store/partition-store';
import type { BusParts } from './topic';
import type { Retention } from './types';

const GAP_MS = 900;

const RETENTION_OPTIONS: OptionNames<Retention> = { acked: true, keepMs: true };

/** An unknown option may have been meant to keep messages, so with one there is no trimming. */
export function trimmerOf(bus: BusParts, retention: Retention): Trimmer | undefined {
  const { acked, keepMs = 0 } = checkOptions('retention', retention);
  const owner = 'retention (nothing is trimmed until that is corrected)';
  const hasUnknown = bus.port.mistakes.unknownOptions(owner, retention, RETENTION_OPTIONS);
  if (acked !== true) {
    throw invalidArgument('retention.acked', 'true, as unread messages are never removed', acked);
  }
  const trimmer = new Trimmer(bus, checkDuration('retention.keepMs', keepMs));
  return hasUnknown ? undefined : trimmer;
}

/** Applies a topic's retention as a side effect of using it, so it needs no timer. */
export class Trimmer {
  readonly #bus: BusParts;
  readonly #keepMs: number;
  readonly #nextAt = new Map<PartitionStore, number>();

  constructor(bus: BusParts, keepMs: number) {
    this.#bus = bus;
    this.#keepMs = keepMs;
  }

  /** Trims the partition in the background, unless that was done a moment ago. */
  visit(partition: PartitionStore): void {
    if (performance.now() < (this.#nextAt.get(partition) ?? 0)) return;
    this.#nextAt.set(partition, Infinity);
    this.#bus.lifecycle
      .track(outsideLocks(() => this.#trim(partition)))
      .catch(this.#bus.port.report)
      .finally(() => this.#nextAt.set(partition, performance.now() + GAP_MS));
  }

  async #trim(partition: PartitionStore): Promise<void> {
    while (this.#bus.lifecycle.isOpen && (await partition.trim(this.#keepMs)));
  }
}
