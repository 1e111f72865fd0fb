import { Middleware } from '@moleculer/channels';
import { createBus, type Limits } from '@x/redis-streams-bus';
import { Queue, Worker } from 'bullmq';
import moleculer from 'moleculer';
import { createClient } from 'redis';
import { connectTo, type Endpoint, ioredis, UNTIMED } from '../../clients';

export interface Payload {
  readonly n: number;
  readonly text: string;
}

export type Stop = () => Promise<unknown>;

/** One library on one topic, which is called `name`. */
export interface Contender {
  publish(payload: Payload): Promise<unknown>;
  /** Handles the topic from its start, 64 at a time. */
  consume(handle: (payload: Payload) => void): Promise<Stop>;
}

type Open = (endpoint: Endpoint, name: string) => Promise<Contender>;

const CONCURRENCY = 64;
const KEYS = 1000;
const BATCH_KEYS = 10;
/** With its number and the JSON around it, about 200 bytes. */
const TEXT = 'x'.repeat(180);

export const message = (n: number): Payload => ({ n, text: TEXT });

const ours =
  (hasKeys: boolean, perKey?: Limits): Open =>
  async (endpoint, name) => {
    const topic = createBus((await connectTo(endpoint)).client).topic<Payload>(name);
    return {
      publish: (payload) => topic.publish(payload, hasKeys ? { key: payload.n % KEYS } : undefined),
      async consume(handle) {
        const options = { concurrency: CONCURRENCY, perKey };
        const subscription = await topic.subscribe(
          'group',
          async ({ payload }) => handle(payload),
          options,
        );
        return () => subscription.close();
      },
    };
  };

/** Few keys, so that a batch has many messages of each. */
const batches: Open = async (endpoint, name) => {
  const topic = createBus((await connectTo(endpoint)).client).topic<Payload>(name);
  return {
    publish: (payload) => topic.publish(payload, { key: payload.n % BATCH_KEYS }),
    async consume(handle) {
      const subscription = await topic.subscribeBatch('group', async (messages) => {
        for (const { payload } of messages) handle(payload);
      });
      return () => subscription.close();
    },
  };
};

/** The least that does the job: raw commands, and acknowledgements that the next read does not await. */
const bare: Open = async (endpoint, name) => {
  const { send } = await connectTo(endpoint);
  return {
    publish: (payload) => send(name, ['XADD', name, '*', 'payload', JSON.stringify(payload)]),
    async consume(handle) {
      await send(name, ['XGROUP', 'CREATE', name, 'group', '0', 'MKSTREAM']);
      const reader = await createClient({ url: endpoint.url, RESP: 2, ...UNTIMED }).connect();
      const read = `XREADGROUP GROUP group me COUNT ${CONCURRENCY} BLOCK 0 STREAMS ${name} >`.split(
        ' ',
      );
      const loop = async (): Promise<void> => {
        for (;;) {
          const [[, entries]] = await reader.sendCommand<[[string, [string, string[]][]]]>(read);
          for (const [, fields] of entries) handle(JSON.parse(fields[1] as string));
          void send(name, ['XACK', name, 'group', ...entries.map(([id]) => id)]);
        }
      };
      const ended = loop().catch((error: unknown) => {
        if (reader.isOpen) throw error;
      });
      return async () => {
        reader.destroy();
        await Promise.all([ended, send(name, ['PING'])]);
      };
    },
  };
};

const bullmq: Open = async (endpoint, topic) => {
  const connection = ioredis(endpoint, { maxRetriesPerRequest: null });
  const name = endpoint.isCluster ? `{${topic}}` : topic;
  const queue = new Queue<Payload>(name, { connection });
  return {
    publish: (payload) => queue.add('message', payload, { removeOnComplete: true }),
    async consume(handle) {
      const options = { connection, concurrency: CONCURRENCY };
      const worker = new Worker<Payload>(name, async ({ data }) => handle(data), options);
      await worker.waitUntilReady();
      return () => worker.close();
    },
  };
};

const channels: Open = async ({ url }, name) => {
  const start = async (channel?: object): Promise<moleculer.ServiceBroker> => {
    const adapter = {
      type: 'Redis',
      options: { redis: { url, consumerOptions: { startID: '0' } } },
    };
    const middlewares = [Middleware({ adapter } as never)] as never;
    const broker = new moleculer.ServiceBroker({ logger: false, middlewares });
    if (channel) broker.createService({ name: 'group', channels: { [name]: channel } });
    await broker.start();
    return broker;
  };
  const publisher = (await start()) as unknown as {
    sendToChannel(name: string, payload: Payload): Promise<void>;
  };
  return {
    publish: (payload) => publisher.sendToChannel(name, payload),
    async consume(handle) {
      const handler = async (payload: Payload): Promise<void> => handle(payload);
      const broker = await start({ maxInFlight: CONCURRENCY, handler });
      return () => broker.stop();
    },
  };
};

export const LIBRARIES = {
  ours: ours(false),
  ordered: ours(true),
  limited: ours(true, { concurrency: 2, rate: { limit: 100_000, windowMs: 1000 } }),
  batches,
  bare,
  bullmq,
  channels,
};

export type Library = keyof typeof LIBRARIES;
