import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { backoffMs, checkDuration, checkKnownOptions, type OptionNames } from '@x/redis-core';
import type { TopicContext } from '../context';
import { busError } from '../errors';
import { deleteGroup, type Seek, seekStep, setPaused } from '../store/group';
import { errorOf } from '../store/partition';
import type { WaitOptions } from '../types';
import { changeEach, type GroupPart, partsOf } from './partitions';

const WAIT_OPTIONS: OptionNames<WaitOptions> = { timeoutMs: true };
/** Longer than the default lease, for which a consumer that has just died still counts. */
export const DEFAULT_TIMEOUT_MS = 60_000;
const POLL = { firstMs: 20, maxMs: 250 } as const;

export async function pause(
  topic: TopicContext,
  group: string,
  options: WaitOptions,
): Promise<void> {
  const timeoutMs = timeoutOf('pause', options);
  const parts = await partsOf(topic, group);
  await changeEach(parts, ({ partition }) => setPaused(partition, group, true));
  await untilHeard(
    topic,
    group,
    timeoutMs,
    `Group "${group}" of "${topic.name}" is paused`,
    'Call it again to wait longer.',
  );
}

/** Waits until each live consumer has acted on a change, which `done` describes. */
export async function untilHeard(
  topic: TopicContext,
  group: string,
  timeoutMs: number,
  done: string,
  remedy: string,
): Promise<void> {
  const unaware = await waitForConsumers(topic, timeoutMs, async () => {
    const consumers = (await partsOf(topic, group)).flatMap((part) => part.consumers);
    return consumers.find(({ hasHeard }) => !hasHeard)?.name;
  }).catch((cause: unknown) => {
    const message = `${done}, but its consumers may not have heard of that yet. ${remedy}`;
    throw busError('OUTCOME_UNKNOWN', message, { cause });
  });
  if (unaware === undefined) return;
  const message = `${done}, but consumer ${unaware} did not confirm that within ${timeoutMs} ms. ${remedy}`;
  throw busError('OUTCOME_UNKNOWN', message, {});
}

export async function resume(topic: TopicContext, group: string): Promise<void> {
  await changeEach(await partsOf(topic, group), ({ partition }) =>
    setPaused(partition, group, false),
  );
}

/** Stops the consumers and waits for their handlers first, or those would overlap with the new order. */
export async function seek(
  topic: TopicContext,
  group: string,
  position: string,
  options: WaitOptions,
): Promise<void> {
  const timeoutMs = timeoutOf('seek', options);
  const parts = await partsOf(topic, group);
  const holdMs = topic.bus.redis.commandTimeoutMs + 1000;
  const call: Seek = { token: randomBytes(8).toString('hex'), holdMs, position };
  const endsAt = performance.now() + timeoutMs;

  async function repeatStep(step: 'hold' | 'move', some: readonly GroupPart[]): Promise<void> {
    const consumer = await waitForConsumers(topic, endsAt - performance.now(), async () => {
      const busy = await Promise.all(
        some.map(({ partition }) => seekStep(partition, group, step, call)),
      );
      return busy.find((each) => each !== undefined);
    });
    if (consumer === undefined) return;
    const message = `Group "${group}" of "${topic.name}" was not moved: consumer ${consumer} was still busy after ${timeoutMs} ms. Raise timeoutMs, or end its handlers. A handler must not await a seek of its own group.`;
    throw busError('GROUP_IN_USE', message, { topic: topic.name, group, consumer });
  }

  try {
    // No partition moves until all can.
    await repeatStep('hold', parts);
    await changeEach(parts, (part) => repeatStep('move', [part]));
  } catch (error) {
    await Promise.allSettled(
      parts.map(({ partition }) => seekStep(partition, group, 'release', call)),
    );
    throw error;
  }
}

export async function remove(topic: TopicContext, group: string): Promise<void> {
  const parts = await partsOf(topic, group);
  for (const {
    partition,
    consumers: [alive],
  } of parts) {
    if (alive) throw errorOf(partition, ['GROUP_IN_USE', group, alive.name]);
  }
  await changeEach(parts, ({ partition }) => deleteGroup(partition, group));
}

function timeoutOf(caller: string, options: WaitOptions): number {
  const { timeoutMs = DEFAULT_TIMEOUT_MS } = checkKnownOptions(caller, options, WAIT_OPTIONS);
  return checkDuration('timeoutMs', timeoutMs, { max: Infinity });
}

/** Asks until `findBusy` names no consumer. Gives the last one that it named if the time runs out. */
async function waitForConsumers(
  { bus }: TopicContext,
  timeoutMs: number,
  findBusy: () => Promise<string | undefined>,
): Promise<string | undefined> {
  const endsAt = performance.now() + timeoutMs;
  for (let polls = 0; ; polls++) {
    const busy = await findBusy();
    const leftMs = endsAt - performance.now();
    if (busy === undefined || leftMs <= 0) return busy;
    await sleep(Math.min(backoffMs(polls, POLL), leftMs));
    bus.lifecycle.assertOpen();
  }
}
