import {
  checkDuration,
  checkKnownOptions,
  checkOptions,
  detached,
  invalidArgument,
  type OptionNames,
} from '@x/redis-core';
import type { BusContext, TopicContext } from './context';
import { type Partition, trim } from './store/partition';
import type { Retention } from './types';

const RETENTION_OPTIONS: OptionNames<Retention> = { acked: true, keepMs: true };
const PAUSE_MS = 900;

/** Publishers and consumers call the result as they work, so retention needs no timer. */
export function trimmerOf(
  { redis, lifecycle }: BusContext,
  retention: Retention,
): TopicContext['trim'] {
  checkKnownOptions('retention', checkOptions('retention', retention), RETENTION_OPTIONS);
  const { acked, keepMs: given = 0 } = retention;
  if (acked !== true) {
    throw invalidArgument('retention.acked', 'true, as unread messages are never removed', acked);
  }
  const keepMs = checkDuration('retention.keepMs', given);

  const lastTrims = new Map<Partition, 'running' | { readonly endedAt: number }>();
  async function trimAll(partition: Partition, isRoutine: boolean): Promise<void> {
    let hasMore = await trim(partition, keepMs, isRoutine);
    while (hasMore && lifecycle.isOpen) hasMore = await trim(partition, keepMs, false);
  }
  return (partition, isRoutine = false) => {
    if (!lifecycle.isOpen) return;
    const last = lastTrims.get(partition);
    if (last === 'running' || (last && performance.now() < last.endedAt + PAUSE_MS)) return;
    lastTrims.set(partition, 'running');
    lifecycle
      .track(detached(() => trimAll(partition, isRoutine)))
      .catch(redis.report)
      .finally(() => lastTrims.set(partition, { endedAt: performance.now() }));
  };
}
