import { checkName, type Id, type Payloads } from '@x/redis-core';
import type { TopicContext } from '../context';
import { unlessBroken } from '../entry';
import { likelyFirst } from '../router';
import {
  getDeadLetter,
  listDeadLetters,
  replayDeadLetters,
  type StoredLetter,
  takeDeadLetter,
} from '../store/dead-letters';
import { groupInfo } from '../store/group';
import type { DeadLetter, DeadLetters } from '../types';
import { changeEach, partlyDone, partsOf } from './partitions';

export function deadLettersOf<Payload>(
  topic: TopicContext<Payload>,
  group: string,
): DeadLetters<Payload> {
  const {
    bus: { lifecycle },
    name,
    partitions,
    payloads,
  } = topic;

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

  async function get(given: Id): Promise<DeadLetter<Payload> | undefined> {
    const id = checkName('id', given);
    for (const partition of likelyFirst(partitions, id)) {
      const letter = await getDeadLetter(partition, group, id);
      if (letter) return decode(letter, payloads);
    }
    await partsOf(topic, group);
    return undefined;
  }

  function take(purpose: 'replay' | 'remove', given: Id): Promise<boolean> {
    return lifecycle.call(purpose, name, async () => {
      const id = checkName('id', given);
      for (const partition of likelyFirst(partitions, id)) {
        if (await takeDeadLetter(partition, group, id, purpose)) return true;
      }
      return false;
    });
  }

  async function replayAll(): Promise<number> {
    const parts = (await partsOf(topic, group)).filter(({ deadLetters }) => deadLetters > 0);
    let total = 0;
    await changeEach(parts, async ({ partition, lastLetter }) => {
      for (let count = Infinity; count > 0; total += count) {
        lifecycle.signal.throwIfAborted();
        count = await replayDeadLetters(partition, group, lastLetter);
      }
    }).catch((error: unknown) => Promise.reject(total > 0 ? partlyDone(error) : error));
    return total;
  }

  return {
    list,
    get: (id) => lifecycle.call('get', name, () => get(id)),
    replay: (id) => take('replay', id),
    replayAll: () => lifecycle.call('replayAll', name, replayAll),
    remove: (id) => take('remove', id),
  };
}

/** Being undecodable may be why the letter is here, and its `error` then says so. */
async function decode<Payload>(
  { entry, failure, ...letter }: StoredLetter,
  payloads: Payloads<Payload>,
): Promise<DeadLetter<Payload>> {
  const details: Pick<DeadLetter, 'stack' | 'cause'> | undefined = await unlessBroken(() =>
    JSON.parse(failure ?? ''),
  );
  return {
    ...letter,
    stack: details?.stack,
    cause: details?.cause,
    payload: await unlessBroken(() => entry.decodePayload(payloads)),
    rawPayload: entry.payload,
    key: entry.key,
    headers: (await unlessBroken(() => entry.decodeHeaders())) ?? {},
    requestId: entry.requestId,
    publishedAt: entry.publishedAt,
    dueAt: entry.dueAt,
  };
}
