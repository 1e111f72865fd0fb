import { randomBytes } from 'node:crypto';
import { type CloseOptions, detached, graceAfterDeadline, Lifecycle } from '@x/redis-core';
import type { TopicContext } from '../context';
import { consumerChannel } from '../keys';
import type { Subscription } from '../types';
import type { AnyHandler, SubscriptionContext } from './delivery';
import { Dispatcher } from './dispatcher';
import { FetchBudget } from './fetch-budget';
import type { Membership } from './membership';
import { PartitionConsumer } from './partition-consumer';
import type { Settings } from './settings';

/** The time for aborted handlers to run their `finally` blocks, before the user closes what those use. */
const ABORTED_HANDLERS_MS = 1000;

export async function subscribe(
  topic: TopicContext,
  group: string,
  handler: AnyHandler,
  settings: Settings,
): Promise<Subscription> {
  // Names sort by age.
  const consumer = `${Date.now().toString(36)}-${process.pid}-${randomBytes(6).toString('hex')}`;
  const context = { topic, group, consumer, handler, settings };
  const dispatcher: Dispatcher = new Dispatcher(context, () => budget.onRoom());
  const budget = new FetchBudget(settings, dispatcher);
  const consumers = topic.partitions.map(
    (each) => new PartitionConsumer(context, each, dispatcher, budget),
  );
  const memberships = consumers.map(({ membership }) => membership);
  try {
    await joinAll(memberships);
    topic.bus.lifecycle.assertOpen();
  } catch (error) {
    await Promise.allSettled(memberships.filter(({ lease }) => lease).map((each) => each.leave()));
    throw error;
  }
  return detached(() => start(context, dispatcher, consumers));
}

/** Partition 0 goes first, so a wrong count or `ordered` is found before the others are touched. */
async function joinAll([first, ...others]: readonly Membership[]): Promise<void> {
  await first?.join();
  for (const result of await Promise.allSettled(others.map((each) => each.join()))) {
    if (result.status === 'rejected') throw result.reason;
  }
}

function start(
  { topic: { bus }, consumer: name }: SubscriptionContext,
  dispatcher: Dispatcher,
  consumers: readonly PartitionConsumer[],
): Subscription {
  const { redis } = bus;
  const letExit = redis.keepAlive();
  const channel = redis.subscribe(consumerChannel(redis.namespace, name), {
    onMessage: (partition) => consumers[Number(partition)]?.call(),
    onSubscribed() {
      for (const consumer of consumers) consumer.call();
    },
  });
  // A bus that is closing reports the timeout of its own drain, which includes this one.
  const report = (error: unknown): void => {
    if (!bus.lifecycle.signal.aborted) redis.report(error);
  };
  const lifecycle = new Lifecycle({ ...redis, report }, 'This subscription', {
    onClosing() {
      dispatcher.stop();
      for (const consumer of consumers) consumer.startLeaving();
    },
    onDeadline: (reason) => dispatcher.interrupt(reason, () => true),
    onDrained() {
      channel.close();
      bus.subscriptions.delete(subscription);
    },
  });

  let settled: Promise<void> | undefined;
  async function close(options?: CloseOptions): Promise<void> {
    await lifecycle.close(options);
    settled ??= dispatcher.settled(ABORTED_HANDLERS_MS);
    await settled;
    await graceAfterDeadline(ended, () => Promise.all(consumers.map((each) => each.flush())));
    channel.close();
    letExit();
  }

  const subscription: Subscription = { close, [Symbol.asyncDispose]: () => close() };
  bus.subscriptions.add(subscription);
  const runs = consumers.map((each) => each.run());
  const ended = bus.lifecycle.track(lifecycle.track(Promise.all(runs)));
  return subscription;
}
