import { setTimeout as sleep } from 'node:timers/promises';
import { createEventStore } from '@x/redis-eventstore';
import { until } from '@x/testkit/worker';
import { type Context, retryUntilOk, type Workload } from '../workload';

interface Subject {
  /** Gives a cursor. */
  append(aggregate: string, request: string): Promise<string>;
  waitFor(cursor: string): Promise<void>;
  close(): Promise<unknown>;
}

type Handle = (request: string) => Promise<void>;

const TIMEOUT_MS = 1500;

async function ours({ client, durable }: Context, handle: Handle): Promise<Subject> {
  const options = { ...durable, name: 'wait', partitions: 4 };
  const store = createEventStore<{ type: 'Asked'; data: string }>(client, options);
  await until(() => store.subscribe('list', ({ data }) => handle(data), { leaseMs: 600 }));
  const list = store.subscription('list');
  return {
    async append(aggregate, requestId) {
      const events = [{ type: 'Asked', data: requestId } as const];
      return (await store.append(aggregate, events, { expectedVersion: 'any', requestId })).cursor;
    },
    waitFor: (cursor) => list.waitFor(cursor, { timeoutMs: TIMEOUT_MS }),
    close: () => store.close(),
  };
}

/** Takes the highest position that a handler has seen for a finished prefix. */
async function naive({ send }: Context, handle: Handle): Promise<Subject> {
  const highest = async (): Promise<number> => Number(await send('GET', 'naive:wait:handled'));
  return {
    async append(_aggregate, request) {
      const position = await send<number>('INCR', 'naive:wait:head');
      void handle(request);
      await send('SET', 'naive:wait:handled', position);
      return String(position);
    },
    waitFor: async (cursor) =>
      void (await until(async () => (await highest()) >= Number(cursor), TIMEOUT_MS)),
    close: async () => undefined,
  };
}

export const eventstoreWait: Workload = {
  operations: ['eventstore-wait.waitFor'],
  permanentKeys:
    /^xr:eventstore:\{wait:\d+\}:(events:|requests:|checkpoint:|log$|ids$|layout$|subscriptions$)/,

  async start(context) {
    const { record, worker, below } = context;
    const subject = await (context.isNaive ? naive : ours)(context, async (request) => {
      // A handler takes a while, so that an early answer has time to show.
      await sleep(below(20));
      record.note('eventstore-wait.handled', request);
    });
    let count = 0;
    async function appendAndWait(): Promise<void> {
      const [aggregate, request] = [`order${below(8)}`, `${worker}/${++count}`];
      let cursor = '';
      const append = async (): Promise<void> => {
        cursor = await subject.append(aggregate, request);
      };
      if (await retryUntilOk(context, () => record.call('eventstore-wait.append', request, append)))
        await record.call('eventstore-wait.waitFor', request, () => subject.waitFor(cursor));
    }
    return { loops: [appendAndWait], close: subject.close };
  },

  *check(history) {
    const handledAt = new Map<string, number>();
    for (const { input, start } of history.ok<string>('eventstore-wait.handled')) {
      if (!handledAt.has(input)) handledAt.set(input, start);
    }
    for (const { input, end } of history.ok<string>('eventstore-wait.waitFor')) {
      if ((handledAt.get(input) ?? Infinity) > end) yield `a wait that ended early: ${input}`;
    }
  },
};
