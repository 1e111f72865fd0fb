import { createBus } from '@x/redis-streams-bus';
import { until } from '@x/testkit/worker';
import { groupBy, retryUntilOk, type Workload } from '../../workload';
import { permanentKeysOf, QUICK, readTopic, type Stored, untilDrained } from './shared';

/** Each run of a handler has another `run`, so a second result for one request would show. */
interface Result {
  readonly name: string;
  readonly run: string;
}

const PARTITIONS = 2;

export const busRequests: Workload = {
  operations: ['bus-requests.request'],
  permanentKeys: permanentKeysOf('requests'),

  async start(context) {
    const { client, durable, record, worker, below } = context;
    const bus = createBus(client, durable);
    const topic = bus.topic<string>('requests', { partitions: PARTITIONS });
    let runs = 0;
    const handle = ({ payload }: { payload: string }): Result => ({
      name: payload,
      run: `${worker}#${++runs}`,
    });
    await until(() => topic.subscribe('g', handle, { ...QUICK, maxAttempts: Infinity }));

    function ask(): Promise<unknown> {
      // The workers share these names, and also ask for those of up to two seconds ago.
      const name = String(Math.floor(Date.now() / 50) - below(2) * below(40));
      const request = (): Promise<Result> =>
        topic.group('g').request(name, { requestId: name, timeoutMs: 1500 });
      return retryUntilOk(context, () => record.call('bus-requests.request', name, request));
    }

    return {
      loops: [ask],
      async recordFinalState() {
        await untilDrained(topic, 'g');
        record.note('bus-requests.stream', await readTopic(context, 'requests', PARTITIONS));
      },
      close: () => bus.close(),
    };
  },

  *check(history) {
    const answers = history.ok<string, Result | undefined>('bus-requests.request');
    for (const { input, value } of answers) {
      if (value?.name !== input) yield `another request's result: ${input} got ${value?.name}`;
    }
    for (const calls of groupBy(answers, ({ input }) => input)) {
      if (new Set(calls.map(({ value }) => value?.run)).size > 1)
        yield `two results for one request: ${calls[0]?.input}`;
    }
    const stream = history
      .ok<Stored<string>[]>('bus-requests.stream')
      .flatMap(({ input }) => input);
    for (const [first, second] of groupBy(stream, ({ payload }) => payload)) {
      if (second) yield `a request entered the stream twice: ${first?.payload}`;
    }
  },
};
