import {
  checkDuration,
  checkOptions,
  invalidArgument,
  type OptionNames,
  outsideLocks,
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
  const { acked, keepMs: given = 0 } = checkOptions('retention', retention);
  const owner = 'retention (nothing is trimmed until that is corrected)';
  const hasUnknown = redis.mistakes.unknownOptions(owner, retention, RETENTION_OPTIONS);
  if (acked !== true) {
    throw invalidArgument('retention.acked', 'true, as unread messages are never removed', acked);
  }
  const keepMs = checkDuration('retention.keepMs', given);
  // An unknown option may have been meant to keep messages.
  if (hasUnknown) return undefined;

  const lastTrims = new Map<Partition, 'running' | { readonly endedAt: number }>();
  async function trimAll(partition: Partition): Promise<void> {
    while (lifecycle.isOpen && (await trim(partition, keepMs)));
  }
  return (partition) => {
    const last = lastTrims.get(partition);
    if (last === 'running' || (last && performance.now() < last.endedAt + PAUSE_MS)) return;
    lastTrims.set(partition, 'running');
    lifecycle
      .track(outsideLocks(() => trimAll(partition)))
      .catch(redis.report)
      .finally(() => lastTrims.set(partition, { endedAt: performance.now() }));
  };
}
