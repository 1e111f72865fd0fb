import { setTimeout as sleep } from 'node:timers/promises';
import { createBus } from '@x/redis-streams-bus';
import { until } from '@x/testkit/worker';
import { type History, now } from '../../history';
import { groupBy, type Workload } from '../../workload';
import { permanentKeysOf, QUICK, untilDrained } from './shared';

/** One attempt. Redis counted it after `sentAt`, when its message was published, and before `from`. */
interface Run {
  readonly key: string;
  readonly sentAt: number;
  readonly from: number;
  readonly to: number;
}

const LIMITS = {
  perKey: { concurrency: 2, rate: { limit: 5, windowMs: 200 } },
  perGroup: { concurrency: 3, rate: { limit: 12, windowMs: 200 } },
} as const;
/** A handler starts only while its lease has longer than this to go. One that took longer was frozen. */
const SURELY_HELD_MS = 60;

export const busLimits: Workload = {
  operations: ['bus-limits.publish'],
  // The logs of the last window stay until a consumer comes to remove them.
  permanentKeys: permanentKeysOf('limits', 'lanes', 'limited'),

  async start({ client, durable, record, below }) {
    const bus = createBus(client, durable);
    const topic = bus.topic<number>('limits');
    async function handle({
      key,
      payload,
    }: {
      key: string | undefined;
      payload: number;
    }): Promise<void> {
      const from = now();
      await sleep(2 + below(10));
      record.note('bus-limits.run', { key, sentAt: payload, from, to: now() });
    }
    await until(() =>
      topic.subscribe('g', handle, { ...QUICK, ...LIMITS, maxAttempts: Infinity, backoffMs: 10 }),
    );

    async function burst(): Promise<void> {
      const key = below(3);
      await record.call(
        'bus-limits.publish',
        key,
        () => topic.publishMany(Array(7).fill(now()), { key }),
        () => undefined,
      );
      // With a backlog, the times of publishing would say too little.
      await until(async () => (await topic.group('g').stats()).waiting === 0, 500).catch(
        () => undefined,
      );
    }
    return {
      loops: [burst],
      recordFinalState: () => untilDrained(topic, 'g'),
      close: () => bus.close(),
    };
  },

  *check(history) {
    const runs = history.ok<Run>('bus-limits.run').map(({ input }) => input);
    yield* checkLimits(history, 'perGroup', runs);
    for (const ofKey of groupBy(runs, ({ key }) => key))
      yield* checkLimits(history, 'perKey', ofKey);
  },
};

function* checkLimits(history: History, name: keyof typeof LIMITS, runs: Run[]): Iterable<string> {
  const { concurrency, rate } = LIMITS[name];
  const held = runs.filter(({ from, to }) => to - from < SURELY_HELD_MS);
  for (const { sentAt, from: at } of runs) {
    // A failover can undo what Redis had counted.
    if (history.wasLossy(sentAt - QUICK.leaseMs, at + rate.windowMs)) continue;
    const running = held.filter(({ from, to }) => from <= at && at < to).length;
    if (running > concurrency) yield `over a concurrency limit: ${running} at once under ${name}`;
    const started = runs.filter(
      (run) => run.sentAt >= sentAt && run.from < sentAt + rate.windowMs,
    ).length;
    if (started > rate.limit) yield `over a rate limit: ${started} in one window under ${name}`;
  }
}
