import { createBus } from '@x/redis-streams-bus';
import { Queue, QueueEvents, Worker } from 'bullmq';
import { connectTo, type Endpoint, ioredis } from '../../clients';
import type { Payload, Stop } from './contenders';

/** One library's delays and requests, on one topic. */
export interface JobContender {
  delay(payload: Payload, delayMs: number): Promise<unknown>;
  /** In bulk, for one moment in epoch milliseconds. */
  delayAll(payloads: readonly Payload[], at: number): Promise<unknown>;
  request(payload: Payload): Promise<unknown>;
  /** Handles the topic 64 at a time. What `handle` returns is a request's result. */
  serve(handle: (payload: Payload) => unknown): Promise<Stop>;
  close(): Promise<unknown>;
}

type Open = (endpoint: Endpoint, name: string) => Promise<JobContender>;

const CONCURRENCY = 64;

const ours: Open = async (endpoint, name) => {
  const bus = createBus((await connectTo(endpoint)).client);
  const topic = bus.topic<Payload>(name);
  return {
    delay: (payload, delayMs) => topic.publish(payload, { delayMs }),
    delayAll: (payloads, at) => topic.publishMany(payloads, { at }),
    request: (payload) => topic.group('group').request(payload),
    async serve(handle) {
      const subscription = await topic.subscribe('group', async ({ payload }) => handle(payload), {
        concurrency: CONCURRENCY,
      });
      return () => subscription.close();
    },
    close: () => bus.close(),
  };
};

const bullmq: Open = async (endpoint, name) => {
  const connection = ioredis(endpoint, { maxRetriesPerRequest: null });
  const queue = new Queue<Payload>(name, { connection });
  let events: Promise<QueueEvents> | undefined;
  async function listen(): Promise<QueueEvents> {
    const listener = new QueueEvents(name, { connection });
    await listener.waitUntilReady();
    return listener;
  }
  return {
    delay: (payload, delay) => queue.add('message', payload, { delay, removeOnComplete: true }),
    delayAll(payloads, at) {
      const timestamp = Date.now();
      const opts = { timestamp, delay: at - timestamp, removeOnComplete: true };
      return queue.addBulk(payloads.map((data) => ({ name: 'message', data, opts })));
    },
    async request(payload) {
      events ??= listen();
      const listener = await events;
      // The job is kept, as our reply is. With removeOnComplete a waiter can miss its result.
      return (await queue.add('message', payload)).waitUntilFinished(listener);
    },
    async serve(handle) {
      const worker = new Worker<Payload>(name, async ({ data }) => handle(data), {
        connection,
        concurrency: CONCURRENCY,
      });
      await worker.waitUntilReady();
      return () => worker.close();
    },
    close: async () => Promise.all([queue.close(), (await events)?.close()]),
  };
};

export const JOB_LIBRARIES = { ours, bullmq };

export type JobLibrary = keyof typeof JOB_LIBRARIES;
