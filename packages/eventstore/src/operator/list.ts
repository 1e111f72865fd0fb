import { decodeLastPart, scanKeys } from '@x/redis-core';
import type { StoreContext } from '../context';
import { readStatus } from '../store/status';
import type { DomainEvent } from '../types';
import type { SubscriptionStatus } from './types';

/** A stored subscription need not be in the index, so only a scan finds them all. */
export async function scanSubscriptions(store: StoreContext<DomainEvent>): Promise<Set<string>> {
  const starts = new Set(store.keys.partitions.map((keys) => keys.checkpoint('')));
  const names = new Set<string>();
  for await (const page of scanKeys(store.redis, '*}:checkpoint:*', 'hash')) {
    store.lifecycle.assertOpen();
    for (const key of page) {
      // A name's own braces are encoded, so the last brace ends the hash tag.
      const nameAt = key.lastIndexOf('}') + '}:checkpoint:'.length;
      if (starts.has(key.slice(0, nameAt))) names.add(decodeLastPart(key.slice(nameAt)));
    }
  }
  return names;
}

export async function listSubscriptions(
  store: StoreContext<DomainEvent>,
): Promise<SubscriptionStatus[]> {
  await store.layout.check();
  const names = await scanSubscriptions(store);
  const statuses: SubscriptionStatus[] = [];
  for (const name of [...names].sort((a, b) => Buffer.from(a).compare(Buffer.from(b)))) {
    statuses.push(await readStatus(store, name));
  }
  return statuses.filter(({ exists }) => exists);
}
