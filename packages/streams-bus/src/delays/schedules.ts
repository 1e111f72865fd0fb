import {
  checkKnownOptions,
  checkName,
  checkText,
  type Id,
  invalidArgument,
  type OptionNames,
  partitionOf,
} from '@x/redis-core';
import type { TopicContext } from '../context';
import { encodeHeaders, unlessBroken } from '../entry';
import { readSchedules } from '../store/delays';
import { type Partition, storeFormat } from '../store/partition';
import type { Schedule, ScheduleOptions } from '../types';
import { Timing } from './timing';
import { inTurn } from './turns';

/** A tick's id adds a partition and a time to the name, and must itself pass `checkName`. */
const MAX_NAME_BYTES = 1000;

const SCHEDULE_OPTIONS: OptionNames<ScheduleOptions> = {
  cron: true,
  timeZone: true,
  everyMs: true,
  missed: true,
  payload: true,
  headers: true,
};

export async function schedule(
  topic: TopicContext,
  given: Id,
  options: ScheduleOptions,
): Promise<void> {
  const name = checkText('name', checkName('name', given), MAX_NAME_BYTES);
  const timing = Timing.check(checkKnownOptions('schedule', options, SCHEDULE_OPTIONS));
  if (timing.tickAfter(Date.now()) === Infinity) {
    throw invalidArgument('cron', 'a pattern that some future time matches', options.cron);
  }
  const headers = options.headers === undefined ? '' : encodeHeaders(options.headers);
  const payload = await topic.payloads.encode('payload', options.payload);
  const partition = partitionOfSchedule(topic, name);
  // Partition 0 decides the count, as it is the only one that every count has.
  if (partition.index > 0) await storeFormat(topic.partitions[0] as Partition);
  const stored = { name, timing: JSON.stringify(timing.rule), payload, headers };
  await topic.bus.promoter.declare(partition, stored);
}

export function unschedule(topic: TopicContext, given: Id): Promise<boolean> {
  const name = checkName('name', given);
  return topic.bus.promoter.undeclare(partitionOfSchedule(topic, name), name);
}

export async function schedulesOf<Payload>({
  partitions,
  payloads,
}: TopicContext<Payload>): Promise<Schedule<Payload>[]> {
  const byName = new Map<string, Schedule<Payload>>();
  for (const partition of partitions) {
    for await (const { name, timing: text, payload, headers, after } of readSchedules(partition)) {
      const [rule, nextAt] =
        (await unlessBroken(() =>
          inTurn(() => {
            const timing = Timing.parse(text);
            return [timing.rule, timing.tickAfter(after)] as const;
          }),
        )) ?? [];
      byName.set(name, {
        name,
        cron: rule?.cron,
        timeZone: rule?.timeZone,
        everyMs: rule?.everyMs,
        missed: rule?.missed ?? 'latest',
        payload: await unlessBroken(() => payloads.decode(payload)),
        rawPayload: payload,
        headers: headers ? JSON.parse(headers) : {},
        nextAt: nextAt === Infinity ? undefined : nextAt,
      });
    }
  }
  return [...byName.keys()].sort().map((name) => byName.get(name) as Schedule<Payload>);
}

/** A schedule's name is its messages' key. */
function partitionOfSchedule({ partitions }: TopicContext, name: string): Partition {
  return partitions[partitionOf(name, partitions.length)] as Partition;
}
