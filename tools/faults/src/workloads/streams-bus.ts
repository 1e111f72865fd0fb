import { setTimeout as sleep } from 'node:timers/promises';
import { createBus, isXRedisError } from '@x/redis-streams-bus';
import { until } from '@x/testkit/worker';
import type { RedisClientType } from 'redis';
import { type Context, retryUntilOk, type Workload } from '../workload';
import { untilDrained } from './bus/shared';

/** A key's messages count from 1, and the next is published only once the last is acknowledged. */
interface Message {
  readonly key: string;
  readonly n: number;
}

type Handle = (message: Message, attempt: number) => Promise<void>;

interface Subject {
  publish(message: Message): Promise<unknown>;
  /** Gives the dead letters, once the consumers have nothing left to do. */
  drain(): Promise<Message[]>;
  close(): Promise<unknown>;
}

const nameOf = ({ key, n }: Message): string => `${key}#${n}`;

/** A failover can undo a lease, and its consumer hears of that by its next renewal. */
const NOTICE_MS = 3000;

async function ours(
  { client, durable, record, worker }: Context,
  handle: Handle,
): Promise<Subject> {
  const onError = (error: Error): void => {
    if (isXRedisError(error, 'LEASE_LOST') && error.message.includes('no longer has'))
      record.note('streams-bus.revoked', `${error.group}, partition ${error.partition}`);
  };
  const bus = createBus(client, { ...durable, onError });
  const topic = bus.topic<Message>('orders', { partitions: 3 });
  const recovery = { minIdleMs: 300, intervalMs: 200, batchSize: 100 };
  const terms = { ordered: true, maxAttempts: 4, backoffMs: 10, leaseMs: 800, recovery };
  await until(() =>
    topic.subscribe('billing', ({ payload, attempt }) => handle(payload, attempt), terms),
  );
  // A group with one consumer, whose lease is all that its key holds.
  await until(() =>
    topic.subscribe(`own-${worker}`, () => undefined, { from: 'now', leaseMs: 1200 }),
  );
  return {
    publish: (message) => topic.publish(message, { key: message.key, requestId: nameOf(message) }),
    async drain() {
      await untilDrained(topic, 'billing');
      const dead: Message[] = [];
      for await (const { payload } of topic.deadLetters('billing').list())
        dead.push(payload as Message);
      return dead;
    },
    close: () => bus.close(),
  };
}

/** A list, whose consumers pop a message before they handle it. */
async function naive({ client, send }: Context, handle: Handle): Promise<Subject> {
  const blocking = await (client as RedisClientType)
    .duplicate()
    .on('error', () => undefined)
    .connect();
  void (async (): Promise<never> => {
    for (;;) {
      const popped = await blocking.blPop('naive:queue', 0).catch(() => sleep(50, null));
      if (popped) handle(JSON.parse(popped.element), 1).catch(() => undefined);
    }
  })();
  return {
    publish: (message) => send('RPUSH', 'naive:queue', JSON.stringify(message)),
    drain: async () => [],
    close: async () => undefined,
  };
}

export const streamsBus: Workload = {
  operations: ['streams-bus.publish'],
  permanentKeys:
    /^xr:streams-bus:\{.*?\}(:meta|:group:billing(:dead|:dead-index|:leases)?|:group:own-.*)?$/,

  async start(context) {
    const { record, worker, below } = context;
    const subject = await (context.isNaive ? naive : ours)(context, async (message, attempt) => {
      record.note('streams-bus.begin', message);
      await sleep(below(4));
      if (message.n % 53 === 0 || (message.n % 7 === 0 && attempt === 1)) throw new Error('Failed');
      record.note('streams-bus.handled', message);
    });
    const loops = ['a', 'b'].map((loop) => {
      let n = 0;
      return (): Promise<unknown> => {
        const message = { key: worker + loop, n: ++n };
        return retryUntilOk(context, () =>
          record.call('streams-bus.publish', message, () => subject.publish(message)),
        );
      };
    });
    return {
      loops,
      recordFinalState: async () => record.note('streams-bus.dead', await subject.drain()),
      close: subject.close,
    };
  },

  *check(history) {
    const dead = new Set(
      history.ok<Message[]>('streams-bus.dead').flatMap(({ input }) => input.map(nameOf)),
    );
    const handled = history.ok<Message>('streams-bus.handled').reverse();
    const firstHandledAt = new Map(handled.map(({ input, start }) => [nameOf(input), start]));
    for (const { input } of history.ok<Message>('streams-bus.publish')) {
      const name = nameOf(input);
      if (!firstHandledAt.has(name) && !dead.has(name))
        yield `neither handled nor dead-lettered: ${name}`;
    }
    for (const { input, start } of history.ok('streams-bus.revoked')) {
      if (!history.wasLossy(start - NOTICE_MS, start))
        yield `a live consumer's lease was removed: group ${input}`;
    }
    // A dead letter excuses its message from both checks.
    if (dead.size > firstHandledAt.size)
      yield 'too little succeeded: most messages were dead-lettered';
    for (const { input, start } of history.ok<Message>('streams-bus.begin')) {
      const before = nameOf({ ...input, n: input.n - 1 });
      const isInTurn =
        input.n === 1 || dead.has(before) || (firstHandledAt.get(before) ?? Infinity) < start;
      if (!isInTurn)
        yield `disorder within a key: ${nameOf(input)} began before ${before} was handled`;
    }
  },
};
