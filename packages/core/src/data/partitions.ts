import { crc32 } from 'node:zlib';

/** The partition of a key: the CRC-32 of its UTF-8 bytes, modulo the count. Stored data rests on it. */
export function partitionOf(key: string, partitions: number): number {
  return partitions === 1 ? 0 : crc32(key) % partitions;
}

/** The member that works on a partition. Members that see the same list agree, in every release. */
export function ownerOfPartition(
  partition: number,
  members: readonly string[],
): string | undefined {
  return members.toSorted()[partition % members.length];
}
