import { setTimeout as sleep } from 'node:timers/promises';
import { type BatchHandler, createBus } from '@x/redis-streams-bus';
import { until } from '@x/testkit/worker';
import { retryUntilOk, type Workload } from '../../workload';
import { permanentKeysOf, QUICK, untilDrained } from './shared';

/** A key's messages count from 1. */
interface Message {
  readonly key: string;
  readonly n: number;
}

const AT_ONCE = 4;
const POISON = new Error('Poison');

const nameOf = ({ key, n }: Message): string => `${key}#${n}`;
const isPoison = ({ n }: Message): boolean => n % 53 === 0;

export const busBatches: Workload = {
  operations: ['bus-batches.publish'],
  permanentKeys: permanentKeysOf('batches'),

  async start(context) {
    const { client, durable, record, worker, below } = context;
    const bus = createBus(client, durable);
    const topic = bus.topic<Message>('batches', { partitions: 2 });

    const handle: BatchHandler<Message> = async (messages, { fail }) => {
      await sleep(below(4));
      if (messages.some(({ payload }) => isPoison(payload))) throw POISON;
      const failedKeys = new Set<string>();
      const handled = messages.filter((message) => {
        const { payload, attempt } = message;
        if (payload.n % 17 === 0 && attempt === 1 && !failedKeys.has(payload.key)) {
          failedKeys.add(payload.key);
          fail(message, new Error('Once'));
        }
        return !failedKeys.has(payload.key);
      });
      record.note(
        'bus-batches.handled',
        handled.map(({ payload }) => payload),
      );
    };
    const retry = (error: unknown): boolean => error !== POISON;
    const options = {
      ...QUICK,
      maxSize: 10,
      maxWaitMs: 5,
      concurrency: 2,
      maxAttempts: Infinity,
      backoffMs: 10,
      retry,
    };
    await until(() => topic.subscribeBatch('g', handle, options));

    let n = 0;
    async function publish(): Promise<void> {
      const messages = Array.from({ length: AT_ONCE }, () => ({ key: worker, n: ++n }));
      const each = { key: worker, requestId: n };
      await retryUntilOk(context, () =>
        record.call(
          'bus-batches.publish',
          messages,
          () => topic.publishMany(messages, each),
          () => undefined,
        ),
      );
      await sleep(40);
    }

    return {
      loops: [publish],
      async recordFinalState() {
        await untilDrained(topic, 'g');
        for await (const { payload } of topic.deadLetters('g').list())
          record.note('bus-batches.dead', [payload]);
      },
      close: () => bus.close(),
    };
  },

  *check(history) {
    const messagesOf = (op: string): Message[] =>
      history.ok<Message[]>(op).flatMap(({ input }) => input);
    const dead = new Set(messagesOf('bus-batches.dead').map(nameOf));
    for (const message of messagesOf('bus-batches.dead')) {
      if (!isPoison(message)) yield `dead-lettered with its batch: ${nameOf(message)}`;
    }
    const handled = new Set<string>();
    for (const message of messagesOf('bus-batches.handled')) {
      const before = nameOf({ ...message, n: message.n - 1 });
      if (message.n > 1 && !handled.has(before) && !dead.has(before))
        yield `disorder in batches: ${nameOf(message)} came before ${before}`;
      handled.add(nameOf(message));
    }
    for (const name of messagesOf('bus-batches.publish').map(nameOf)) {
      if (!handled.has(name) && !dead.has(name)) yield `lost from a batch: ${name}`;
    }
  },
};
