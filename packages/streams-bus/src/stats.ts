import { groupInfo } from './store/group';
import { expectOk, type Partition } from './store/partition';
import type { GroupStats, TopicStats } from './types';

/** A group's figures in one partition. */
interface GroupPart {
  readonly name: string;
  readonly lag: number | null;
  readonly pending: number;
  readonly oldestPendingAgeMs: number | null;
  readonly consumers: readonly string[];
  readonly deadLetters: number;
}

/** Each partition is read on its own, so the sums are not of one moment. */
export async function statsOf(partitions: readonly Partition[]): Promise<TopicStats> {
  const each = await Promise.all(partitions.map(readPartition));
  const parts = each.flatMap(({ groups }) => groups);
  const names = [...new Set(parts.map(({ name }) => name))].sort();
  return {
    length: sum(each.map(({ length }) => length)),
    groups: names.map((name) => combine(name, parts)),
  };
}

async function readPartition(
  partition: Partition,
): Promise<{ length: number; groups: GroupPart[] }> {
  const { store, keys, count } = partition;
  const [, length, rows] = expectOk(partition, await store.scripts.stats(keys, [count]));
  const groups = rows.map(async ([name, lag, pending, oldestPendingAgeMs]) => {
    return { name, lag, pending, oldestPendingAgeMs, ...(await groupInfo(partition, name)) };
  });
  return { length, groups: await Promise.all(groups) };
}

function combine(name: string, all: readonly GroupPart[]): GroupStats {
  const parts = all.filter((part) => part.name === name);
  const lags = parts.flatMap(({ lag }) => lag ?? []);
  const ages = parts.flatMap(({ oldestPendingAgeMs }) => oldestPendingAgeMs ?? []);
  return {
    name,
    lag: lags.length === parts.length ? sum(lags) : undefined,
    pending: sum(parts.map(({ pending }) => pending)),
    oldestPendingAgeMs: ages.length > 0 ? Math.max(...ages) : undefined,
    consumers: new Set(parts.flatMap(({ consumers }) => consumers)).size,
    deadLetters: sum(parts.map(({ deadLetters }) => deadLetters)),
  };
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
