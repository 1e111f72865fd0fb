import { createEventStore } from '@x/redis-eventstore';
import { until } from '@x/testkit/worker';
import { type Context, groupBy, pairs, retryUntilOk, type Workload } from '../workload';

interface Stored {
  readonly aggregate: string;
  readonly version: number;
  readonly request: string;
  readonly partition: number;
  readonly offset: number;
}

/** `run` is the same for the deliveries that one owner makes in a row. */
type Deliver = (event: Stored, run: object) => void;

interface Subject {
  /** Gives the event's version. */
  append(aggregate: string, request: string): Promise<number>;
  /** Gives the whole log, once the subscription has nothing left to do. */
  drain(): Promise<Stored[]>;
  close(): Promise<unknown>;
}

async function ours({ client, durable, below }: Context, deliver: Deliver): Promise<Subject> {
  const store = createEventStore<{ type: 'Asked'; data: string }>(client, {
    ...durable,
    name: 'order',
    partitions: 4,
  });
  type Logged = Parameters<Parameters<typeof store.subscribe>[1]>[0];
  const storedOf = ({ aggregateId, version, data, position }: Logged): Stored => ({
    aggregate: aggregateId,
    version,
    request: data,
    ...position,
  });
  const subscription = await until(() =>
    store.subscribe('list', (event, { signal }) => deliver(storedOf(event), signal), {
      leaseMs: 600,
      // Only a run without durability loses events. It goes on, so that the checker sees the loss.
      ...(durable.durability === false && { onRewind: () => undefined }),
    }),
  );
  return {
    async append(aggregate, requestId) {
      const expectedVersion = below(2) ? 'any' : await store.version(aggregate);
      const options = { expectedVersion, requestId } as const;
      return (await store.append(aggregate, [{ type: 'Asked', data: requestId }], options)).version;
    },
    async drain() {
      await until(async () => (await subscription.lag()) === 0);
      const log: Stored[] = [];
      for await (const event of store.readAll()) log.push(storedOf(event));
      return log;
    },
    close: () => store.close(),
  };
}

/** Reads the version apart from the write, and each writer announces its own events. */
async function naive({ send }: Context, deliver: Deliver): Promise<Subject> {
  const storedAt = (request: string, n: number): Stored => ({
    aggregate: 'all',
    version: n + 1,
    request,
    partition: 0,
    offset: n + 1,
  });
  return {
    async append(_aggregate, request) {
      const version = await send<number>('LLEN', 'naive:events');
      await send('RPUSH', 'naive:events', request);
      deliver(storedAt(request, version), send);
      return version + 1;
    },
    drain: async () => (await send<string[]>('LRANGE', 'naive:events', 0, -1)).map(storedAt),
    close: async () => undefined,
  };
}

export const eventstore: Workload = {
  operations: ['eventstore.append'],
  permanentKeys:
    /^xr:eventstore:\{.*?\}:(events:|requests:|checkpoint:|log$|ids$|layout$|subscriptions$)/,

  async start(context) {
    const { record, worker, below } = context;
    const runs = new Map<object, string>();
    const subject = await (context.isNaive ? naive : ours)(context, (event, run) => {
      if (!runs.has(run)) runs.set(run, `${worker}/${runs.size}`);
      record.note('eventstore.deliver', { ...event, run: runs.get(run) });
    });
    let count = 0;
    function append(): Promise<unknown> {
      const [aggregate, request] = [`order${below(8)}`, `${worker}/${++count}`];
      return retryUntilOk(context, () =>
        record.call('eventstore.append', request, () => subject.append(aggregate, request)),
      );
    }
    return {
      loops: [append, append],
      recordFinalState: async () => record.note('eventstore.log', await subject.drain()),
      close: subject.close,
    };
  },

  *check(history) {
    const log = history.ok<Stored[]>('eventstore.log').flatMap(({ input }) => input);
    const byRequest = new Map(log.map((event) => [event.request, event]));
    for (const [, second] of groupBy(log, ({ request }) => request)) {
      if (second) yield `an event doubled: ${second.request}`;
    }
    for (const { input, value } of history.ok<string, number>('eventstore.append')) {
      if (byRequest.get(input)?.version !== value)
        yield `an acknowledged event lost: ${input} is not at version ${value}`;
    }

    const deliveries = history
      .ok<Stored & { run: string }>('eventstore.deliver')
      .map(({ input }) => input);
    const reached = new Map<number, number>();
    for (const { partition, offset, request } of deliveries) {
      const highest = reached.get(partition) ?? 0;
      if (offset > highest + 1) yield `a gap in a subscription: offset ${offset} after ${highest}`;
      if (byRequest.get(request)?.offset !== offset)
        yield `a delivery that the log does not have: ${request} at ${offset}`;
      reached.set(partition, Math.max(highest, offset));
    }
    for (const [first, next] of groupBy(deliveries, ({ run }) => run).flatMap(pairs)) {
      if (next.offset !== first.offset + 1)
        yield `disorder in a subscription: offset ${next.offset} after ${first.offset}`;
    }
    const missed = log.find(({ partition, offset }) => offset > (reached.get(partition) ?? 0));
    if (missed) yield `a gap in a subscription: ${missed.request} was never delivered`;
  },
};
