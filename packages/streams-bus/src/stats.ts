import { type GroupInfo, groupInfo } from './store/group';
import { type Partition, readStats } from './store/partition';
import type { GroupStats, TopicStats } from './types';

/** A group's figures in one partition. */
interface Figures extends GroupInfo {
  readonly name: string;
  readonly lag: number | null;
  readonly read: number | null;
  readonly pending: number;
  readonly oldestPendingAgeMs: number | null;
}

/** Each partition is read on its own, so the sums are not of one moment. */
export async function statsOf(partitions: readonly Partition[]): Promise<TopicStats> {
  const each = await Promise.all(partitions.map(readPartition));
  const parts = each.flatMap(({ groups }) => groups);
  const names = [...new Set(parts.map(({ name }) => name))].sort();
  return {
    length: sum(each.map(({ length }) => length)),
    delayed: sum(each.map(({ delayed }) => delayed)),
    groups: names.map((name) => combine(name, parts)),
  };
}

async function readPartition(
  partition: Partition,
): Promise<{ length: number; delayed: number; groups: Figures[] }> {
  const [, length, delayed, rows] = await readStats(partition);
  const groups = rows.map(async ([name, lag, pending, oldestPendingAgeMs, read]) => {
    return { name, lag, read, pending, oldestPendingAgeMs, ...(await groupInfo(partition, name)) };
  });
  return { length, delayed, groups: await Promise.all(groups) };
}

function combine(name: string, all: readonly Figures[]): GroupStats {
  const parts = all.filter((part) => part.name === name);
  const ages = parts.flatMap(({ oldestPendingAgeMs }) => oldestPendingAgeMs ?? []);
  return {
    name,
    lag: sumIfKnown(parts.map(({ lag }) => lag)),
    read: sumIfKnown(parts.map(({ read }) => read)),
    pending: sum(parts.map(({ pending }) => pending)),
    oldestPendingAgeMs: ages.length > 0 ? Math.max(...ages) : undefined,
    consumers: new Set(parts.flatMap(({ consumers }) => consumers.map((each) => each.name))).size,
    paused: parts.some(({ isPaused }) => isPaused),
    deadLetters: sum(parts.map(({ deadLetters }) => deadLetters)),
  };
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

function sumIfKnown(values: readonly (number | null)[]): number | undefined {
  return values.includes(null) ? undefined : sum(values as number[]);
}
