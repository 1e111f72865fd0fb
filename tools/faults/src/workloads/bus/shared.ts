import { setTimeout as sleep } from 'node:timers/promises';
import type { Topic } from '@x/redis-streams-bus';
import { until } from '@x/testkit/worker';
import type { Context } from '../../workload';

/** Gets over a dead consumer within about a second. */
export const QUICK = { leaseMs: 800, recovery: { minIdleMs: 300, intervalMs: 200 } } as const;

/** What a group has while it has pending messages. */
export const UNDRAINED = ['due', 'queue', 'lanes', 'turns', 'held', 'notes'];

/** A stream entry, as Redis has it at the end of a run. */
export interface Stored<Payload> {
  readonly id: string;
  readonly payload: Payload;
  readonly dueAt: number;
  readonly addedAt: number;
}

/**
 * The stream, its metadata and marks, and the lasting keys of the group `g`. A dead consumer's lease
 * stays until another consumer removes it. `topic` is a pattern.
 */
export function permanentKeysOf(topic: string, ...more: string[]): RegExp {
  const ofGroup = ['dead', 'dead-index', 'leases', ...more].join('|');
  return new RegExp(`^xr:streams-bus:\\{${topic}:\\d+\\}(:meta|:marks|:group:g(:(${ofGroup}))?)?$`);
}

/** Reads a topic's streams with bare commands, so that no consumer stands between them and the checker. */
export async function readTopic<Payload>(
  { send }: Context,
  topic: string,
  partitions: number,
): Promise<Stored<Payload>[]> {
  const stored: Stored<Payload>[] = [];
  for (let partition = 0; partition < partitions; partition++) {
    const stream = `xr:streams-bus:{${topic}:${partition}}`;
    for (const [streamId, fields] of await until(() =>
      send<[string, string[]][]>('XRANGE', stream, '-', '+'),
    )) {
      const field = (name: string): string => fields[fields.indexOf(name) + 1] as string;
      stored.push({
        id: field('id'),
        payload: JSON.parse(field('payload')),
        dueAt: Number(field('dueAt')),
        addedAt: Number.parseInt(streamId, 10),
      });
    }
  }
  return stored;
}

/** Resolves once the group's consumers have nothing left to do. */
export async function untilDrained(topic: Pick<Topic, 'stats'>, name: string): Promise<void> {
  for (; ; await sleep(100)) {
    const { groups, delayed } = await until(() => topic.stats());
    const group = groups.find((each) => each.name === name);
    if (!delayed && !group?.pending && (!group || group.lag === 0)) return;
  }
}
