import { setTimeout as sleep } from 'node:timers/promises';
import { createBus } from '@x/redis-streams-bus';
import { until } from '@x/testkit/worker';
import { groupBy, retryUntilOk, type Workload } from '../../workload';
import { permanentKeysOf, UNDRAINED } from './shared';

/** A round is one command: a backlog of one key, then one of another key, and then an urgent one of the first. */
interface Message {
  readonly round: string;
  readonly n: number | 'other' | 'urgent';
}

const BACKLOG = 16;
/** A lost reply can cost the other key a few turns. */
const MAX_TURNS = 10;

/** Each worker has a topic of its own, and one handler. */
export const busTurns: Workload = {
  operations: ['bus-turns.publish'],
  permanentKeys: permanentKeysOf('turns-w\\d+', ...UNDRAINED),

  async start(context) {
    const { client, durable, record, worker } = context;
    const bus = createBus(client, durable);
    const topic = bus.topic<Message>(`turns-${worker}`);
    let [rounds, finished] = [0, ''];
    async function handle({ payload }: { payload: Message }): Promise<void> {
      record.note('bus-turns.begin', payload);
      await sleep(3);
      if (payload.n === BACKLOG - 1) finished = payload.round;
    }
    await until(() =>
      topic.subscribe('g', handle, {
        concurrency: 1,
        maxAttempts: Infinity,
        backoffMs: 0,
        leaseMs: 800,
      }),
    );

    async function publishRound(): Promise<void> {
      const round = `${worker}#${++rounds}`;
      const messages = [...Array(BACKLOG).keys(), 'other' as const, 'urgent' as const].map((n) => ({
        round,
        n,
      }));
      const publish = (): Promise<unknown> =>
        topic.publishMany(messages, ({ n }) => ({
          key: n === 'other' ? n : 'backlog',
          priority: n === 'urgent' ? 1 : 0,
          requestId: `${round} ${n}`,
        }));
      await retryUntilOk(context, () =>
        record.call('bus-turns.publish', round, publish, () => undefined),
      );
      await until(() => finished === round || context.isStopping(), 500).catch(() => undefined);
      await sleep(30);
    }
    return { loops: [publishRound], close: () => bus.close() };
  },

  *check(history) {
    const sentAt = new Map(
      history.calls
        .filter(({ op }) => op === 'bus-turns.publish')
        .reverse()
        .map(({ input, start }) => [input, start]),
    );
    for (const begins of groupBy(
      history.ok<Message>('bus-turns.begin'),
      ({ input }) => input.round,
    )) {
      const { input, start } = begins.at(-1) as (typeof begins)[number];
      if (history.wasLossy(sentAt.get(input.round) ?? start, start)) continue;
      const order = [...new Set(begins.map((each) => each.input.n))];
      if (order.includes(0) && !order.slice(0, order.indexOf(0)).includes('urgent'))
        yield `a priority that did not go first: ${input.round}`;
      if (order.length > MAX_TURNS && !order.slice(0, MAX_TURNS + 1).includes('other'))
        yield `a key that got no turn: ${input.round}`;
    }
  },
};
