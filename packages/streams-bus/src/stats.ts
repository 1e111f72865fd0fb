import { type Counts, countGroup } from './store/group';
import { type Partition, readStats } from './store/partition';
import type { GroupStats, TopicStats } from './types';

/** Each partition is read on its own, so the sums are not of one moment. */
export async function statsOf(partitions: readonly Partition[]): Promise<TopicStats> {
  const each = await Promise.all(partitions.map(readStats));
  const names = [...new Set(each.flatMap(([, , , groups]) => groups))].sort();
  const groups = await Promise.all(names.map((name) => groupStatsOf(partitions, name)));
  return {
    length: sum(each.map(([, length]) => length)),
    delayed: sum(each.map(([, , delayed]) => delayed)),
    overdueMs: Math.max(...each.map(([, , , , overdueMs]) => overdueMs)),
    groups: groups.filter((group) => group !== undefined),
  };
}

export async function groupStatsOf(
  partitions: readonly Partition[],
  name: string,
): Promise<GroupStats | undefined> {
  const all = await Promise.all(partitions.map((partition) => countGroup(partition, name)));
  const parts = all.filter((part) => part !== undefined);
  if (parts.length === 0) return undefined;
  const total = (field: keyof Counts): number => sum(parts.map(({ counts }) => counts[field]));
  const longest = (field: 'oldestPendingAgeMs' | 'longestRunningMs'): number | undefined =>
    parts.flatMap(({ counts }) => counts[field] ?? []).sort((a, b) => b - a)[0];
  const failures = parts.flatMap(({ counts }) => counts.failure ?? []);
  return {
    name,
    delayed: total('delayed'),
    waiting: total('waiting'),
    running: total('running'),
    retrying: total('retrying'),
    done: total('done'),
    dead: total('dead'),
    cancelled: total('cancelled'),
    lag: total('waiting'),
    read: total('read'),
    pending: total('pending'),
    deadLetters: total('dead'),
    oldestPendingAgeMs: longest('oldestPendingAgeMs'),
    longestRunningMs: longest('longestRunningMs'),
    failure: failures.sort((a, b) => b.attempts - a.attempts)[0],
    consumers: new Set(parts.flatMap(({ consumers }) => consumers)).size,
    paused: parts.some(({ counts }) => counts.paused),
  };
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
