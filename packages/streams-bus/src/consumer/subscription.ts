import { randomBytes } from 'node:crypto';
import { type CloseOptions, detached, graceAfterDeadline, Lifecycle } from '@x/redis-core';
import type { TopicContext } from '../context';
import { canReadTogether } from '../store/reads';
import type { Subscription } from '../types';
import type { AnyHandler, SubscriptionContext } from './delivery';
import { Dispatcher } from './dispatcher';
import { FetchBudget } from './fetch-budget';
import { PartitionConsumer } from './partition-consumer';
import { Reader } from './reader';
import type { Settings } from './settings';

export async function subscribe(
  topic: TopicContext,
  group: string,
  handler: AnyHandler,
  settings: Settings,
): Promise<Subscription> {
  // Names sort by age, so a newcomer does not take a lone partition from its consumer.
  const consumer = `${Date.now().toString(36)}-${process.pid}-${randomBytes(6).toString('hex')}`;
  const context = { topic, group, consumer, handler, settings };
  const dispatcher: Dispatcher = new Dispatcher(context, () => budget.onRoom());
  const budget = new FetchBudget(settings, topic.partitions.length, () => dispatcher.room);
  const consumers = topic.partitions.map(
    (each) => new PartitionConsumer(context, each, dispatcher, budget),
  );
  const streams = topic.partitions.map(({ stream }) => stream);
  const isOneRead = await canReadTogether(topic.bus.redis, streams);
  try {
    await joinAll(consumers);
    topic.bus.lifecycle.assertOpen();
  } catch (error) {
    await Promise.allSettled(consumers.filter(({ lease }) => lease).map((each) => each.leave()));
    throw error;
  }
  const sharing = isOneRead ? [consumers] : consumers.map((each) => [each]);
  const readers = sharing.map((each) => new Reader(context, budget, each));
  return detached(() => start(context, dispatcher, readers));
}

/** Partition 0 goes first, so a wrong count or `ordered` is found before the others are touched. */
async function joinAll([first, ...others]: readonly PartitionConsumer[]): Promise<void> {
  await first?.join();
  for (const result of await Promise.allSettled(others.map((each) => each.join()))) {
    if (result.status === 'rejected') throw result.reason;
  }
}

function start(
  { topic: { bus } }: SubscriptionContext,
  dispatcher: Dispatcher,
  readers: readonly Reader[],
): Subscription {
  const { redis } = bus;
  const consumers = readers.flatMap((reader) => reader.consumers);
  const letExit = redis.keepAlive();
  // A bus that is closing reports the timeout of its own drain, which includes this one.
  const report = (error: unknown): void => {
    if (!bus.lifecycle.signal.aborted) redis.report(error);
  };
  const lifecycle = new Lifecycle({ ...redis, report }, 'This subscription', {
    onClosing() {
      for (const reader of readers) reader.stop();
      dispatcher.stop();
      for (const consumer of consumers) consumer.startLeaving();
    },
    onDeadline: (reason) => dispatcher.interrupt(reason),
    onDrained: () => bus.subscriptions.delete(subscription),
  });

  async function close(options?: CloseOptions): Promise<void> {
    await lifecycle.close(options);
    await graceAfterDeadline(ended, () => Promise.all(consumers.map((each) => each.flush())));
    letExit();
  }

  const subscription: Subscription = { close, [Symbol.asyncDispose]: () => close() };
  bus.subscriptions.add(subscription);
  const runs = readers.flatMap((reader) => reader.consumers.map((each) => each.run(reader)));
  const ended = bus.lifecycle.track(lifecycle.track(Promise.all(runs)));
  for (const reader of readers) void reader.run();
  return subscription;
}
