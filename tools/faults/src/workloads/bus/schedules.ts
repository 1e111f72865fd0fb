import { setTimeout as sleep } from 'node:timers/promises';
import { createBus } from '@x/redis-streams-bus';
import { until } from '@x/testkit/worker';
import { pairs, type Workload } from '../../workload';
import { permanentKeysOf, readTopic, type Stored } from './shared';

const EVERY_MS = 100;

export const busSchedules: Workload = {
  operations: ['bus-schedules.declare'],
  permanentKeys: permanentKeysOf('ticks'),

  async start(context) {
    const { client, durable, record, worker } = context;
    const bus = createBus(client, durable);
    const topic = bus.topic<string>('ticks');
    // Each worker's payload differs, so that declarations also replace one another.
    const options = { everyMs: EVERY_MS, missed: 'all', payload: worker } as const;
    const declare = async (): Promise<void> => {
      await record.call('bus-schedules.declare', worker, () => topic.schedule('tick', options));
      await sleep(150);
    };
    return {
      loops: [declare],
      async recordFinalState() {
        const endedAt = Date.now();
        await until(async () => ((await topic.schedules())[0]?.nextAt ?? 0) > endedAt);
        await until(() => topic.unschedule('tick').then(() => true));
        record.note('bus-schedules.stream', await readTopic(context, 'ticks', 1));
      },
      close: () => bus.close(),
    };
  },

  *check(history) {
    const ticks = history
      .ok<Stored<string>[]>('bus-schedules.stream')
      .flatMap(({ input }) => input);
    if (ticks.length < 10) yield 'too little succeeded: hardly a tick fired';
    for (const { id, dueAt, addedAt } of ticks)
      if (addedAt < dueAt) yield `a tick came early: ${id}`;
    for (const [before, tick] of pairs(ticks)) {
      if (tick.dueAt <= before.dueAt) yield `a tick fired twice: ${tick.id}`;
      if (tick.dueAt > before.dueAt + EVERY_MS) yield `a tick skipped: the one before ${tick.id}`;
    }
  },
};
