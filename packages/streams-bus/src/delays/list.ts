import { checkInteger, checkKnownOptions } from '@x/redis-core';
import type { TopicContext } from '../context';
import { unlessBroken } from '../entry';
import { firstDelayed, readDelayed } from '../store/delays';
import type { DelayedMessage } from '../types';

/** Payloads are read only for the messages that turn out to be first over all partitions. */
export async function listDelayed<Payload>(
  { partitions, payloads }: TopicContext<Payload>,
  options: { limit?: number | undefined } = {},
): Promise<DelayedMessage<Payload>[]> {
  const { limit = 10 } = checkKnownOptions('delayed', options, { limit: true });
  checkInteger('limit', limit, { min: 1, max: 100 });
  const each = await Promise.all(partitions.map((partition) => firstDelayed(partition, limit)));
  const first = each
    .flat()
    .sort((a, b) => a.dueAt - b.dueAt)
    .slice(0, limit);
  const messages = first.map(async ({ partition, id, dueAt }) => {
    const stored = await readDelayed(partition, id);
    if (!stored) return [];
    const payload = await unlessBroken(() => payloads.decode(stored.payload));
    return [{ id, key: stored.key || undefined, payload, dueAt }];
  });
  return (await Promise.all(messages)).flat();
}
