import { setTimeout as sleep } from 'node:timers/promises';
import { createBus } from '@x/redis-streams-bus';
import { until } from '@x/testkit/worker';
import { groupBy, retryUntilOk, type Workload } from '../../workload';
import { permanentKeysOf, QUICK, readTopic, type Stored, untilDrained } from './shared';

interface Delayed {
  readonly name: string;
  /** By the servers' clock. */
  readonly notBefore: number;
}

const PARTITIONS = 2;

export const busDelays: Workload = {
  operations: ['bus-delays.publish', 'bus-delays.cancel'],
  permanentKeys: permanentKeysOf('delays'),

  async start(context) {
    const { client, durable, record, worker, below } = context;
    const bus = createBus(client, durable);
    const topic = bus.topic<Delayed>('delays', { partitions: PARTITIONS });
    await until(() => topic.subscribe('g', () => undefined, QUICK));
    let count = 0;

    async function publishAndMaybeCancel(): Promise<void> {
      const [name, delayMs] = [`${worker}#${++count}`, 1 + below(120)];
      const message = { name, notBefore: context.serverNow() + delayMs };
      // One with no request id is not sent again by its caller, so only our own resends can double it.
      const requestId = count % 2 === 0 ? name : undefined;
      let id: string | undefined;
      await retryUntilOk(context, async () => {
        const call = await record.call('bus-delays.publish', name, () =>
          topic.publish(message, { delayMs, requestId }),
        );
        id = call?.value.id;
        return call ?? !requestId;
      });
      if (id === undefined || below(2) === 0) return;
      const named = requestId ? { requestId } : id;
      await sleep(below(80));
      await retryUntilOk(context, () =>
        record.call('bus-delays.cancel', name, () => topic.cancel(named)),
      );
    }

    return {
      loops: [publishAndMaybeCancel],
      async recordFinalState() {
        await untilDrained(topic, 'g');
        record.note('bus-delays.stream', await readTopic(context, 'delays', PARTITIONS));
      },
      close: () => bus.close(),
    };
  },

  *check(history) {
    const stream = history.ok<Stored<Delayed>[]>('bus-delays.stream').flatMap(({ input }) => input);
    for (const [first, second] of groupBy(stream, ({ payload }) => payload.name)) {
      if (second) yield `a delayed message entered the stream twice: ${first?.payload.name}`;
    }
    const overtaken = new Set(
      history.calls
        .filter(
          ({ op, start, end }) =>
            op === 'bus-delays.publish' && history.wasClockBehind(start - 100, end),
        )
        .map(({ input }) => input),
    );
    for (const { payload, addedAt } of stream) {
      // A clock that steps back between our reading and the server's makes ours too late.
      if (addedAt < payload.notBefore && !overtaken.has(payload.name))
        yield `a delayed message came early: ${payload.name}`;
    }
    const entered = new Set(stream.map(({ payload }) => payload.name));
    const tried = new Set(
      history.calls.filter(({ op }) => op === 'bus-delays.cancel').map(({ input }) => input),
    );
    const answers = new Map(
      history.ok<string, boolean>('bus-delays.cancel').map(({ input, value }) => [input, value]),
    );
    for (const { input: name } of history.ok<string>('bus-delays.publish')) {
      const wasCancelled = tried.has(name) ? answers.get(name) : false;
      if (wasCancelled === true && entered.has(name))
        yield `a cancelled message was delivered: ${name}`;
      if (wasCancelled === false && !entered.has(name)) yield `a delayed message lost: ${name}`;
    }
  },
};
