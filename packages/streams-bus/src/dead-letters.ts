import { checkName, type Id, type Payloads } from '@x/redis-core';
import type { TopicContext } from './context';
import { groupInfo, listDeadLetters, type StoredLetter, takeDeadLetter } from './store/group';
import type { DeadLetter, DeadLetters } from './types';

export function deadLettersOf<Payload>(
  { bus: { lifecycle }, name, partitions, payloads }: TopicContext<Payload>,
  group: string,
): DeadLetters<Payload> {
  async function* list(): AsyncIterable<DeadLetter<Payload>> {
    for (const partition of partitions) {
      // With no fixed end, a loop that replays each letter would meet it again when it fails.
      const { lastLetter } = await lifecycle.call('list', name, () => groupInfo(partition, group));
      for (let after = '0-0'; after !== lastLetter; ) {
        const page = await lifecycle.call('list', name, () =>
          listDeadLetters(partition, group, after, lastLetter),
        );
        for (const letter of page) yield await decode(letter, payloads);
        after = page.at(-1)?.entry.streamId ?? lastLetter;
      }
    }
  }

  function take(purpose: 'replay' | 'remove', given: Id): Promise<boolean> {
    return lifecycle.call(purpose, name, async () => {
      const id = checkName('id', given);
      // Our ids start with their partition. One that another program chose can be anywhere.
      const likely = partitions[Number.parseInt(id, 10)];
      for (const partition of new Set(likely ? [likely, ...partitions] : partitions)) {
        if (await takeDeadLetter(partition, group, id, purpose)) return true;
      }
      return false;
    });
  }

  return { list, replay: (id) => take('replay', id), remove: (id) => take('remove', id) };
}

async function decode<Payload>(
  { entry, ...letter }: StoredLetter,
  payloads: Payloads<Payload>,
): Promise<DeadLetter<Payload>> {
  return {
    ...letter,
    payload: await unlessBroken(() => entry.decodePayload(payloads)),
    rawPayload: entry.payload,
    key: entry.key,
    headers: (await unlessBroken(() => entry.decodeHeaders())) ?? {},
    publishedAt: entry.publishedAt,
  };
}

/** Being undecodable may be why the letter is here, and its `error` then says so. */
async function unlessBroken<T>(read: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await read();
  } catch {
    return undefined;
  }
}
