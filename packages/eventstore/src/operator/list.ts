import { decodeLastPart, scanKeys } from '@x/redis-core';
import type { StoreContext } from '../context';
import { readStatus } from '../store/status';
import type { DomainEvent } from '../types';
import type { SubscriptionStatus } from './types';

/** It scans, because format 1 has no index of subscriptions. */
export async function listSubscriptions(
  store: StoreContext<DomainEvent>,
): Promise<SubscriptionStatus[]> {
  await store.layout.check();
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
  const statuses: SubscriptionStatus[] = [];
  for (const name of [...names].sort((a, b) => Buffer.from(a).compare(Buffer.from(b)))) {
    statuses.push(await readStatus(store, name));
  }
  return statuses.filter(({ exists }) => exists);
}
