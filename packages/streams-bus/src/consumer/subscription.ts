import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { type CloseOptions, Lifecycle, outsideLocks } from '@x/redis-core';
import type { TopicParts } from '../topic';
import type { Handler, Subscription } from '../types';
import type { Consumer } from './delivery';
import { Reader } from './reader';
import { Runner } from './runner';
import { Seat } from './seat';
import type { Terms } from './terms';

/** After the deadline of `close`: for handlers to heed their signals, and then for Redis to answer. */
const HEEDING_MS = 20;
const HAND_BACK_MS = 1000;

export async function subscribe(
  topic: TopicParts,
  group: string,
  handler: Handler,
  terms: Terms,
): Promise<Subscription> {
  // Names sort by age, so a newcomer does not take a lone partition from its consumer.
  const name = `${Date.now().toString(36)}-${process.pid}-${randomBytes(6).toString('hex')}`;
  const consumer = { topic, group, consumer: name, ordered: terms.ordered, handler, terms };
  const runner = new Runner(consumer);
  const seats = topic.partitions.map((partition) => new Seat(consumer, runner, partition));
  try {
    await joinAll(seats);
    topic.bus.lifecycle.assertOpen();
  } catch (error) {
    await Promise.allSettled(seats.filter(({ lease }) => lease).map((seat) => seat.leave()));
    throw error;
  }
  return outsideLocks(() => start(consumer, runner, seats));
}

/** Partition 0 goes first, so a wrong count or `ordered` is found before the others are touched. */
async function joinAll([first, ...others]: readonly Seat[]): Promise<void> {
  await first?.join();
  for (const result of await Promise.allSettled(others.map((seat) => seat.join()))) {
    if (result.status === 'rejected') throw result.reason;
  }
}

function start(consumer: Consumer, runner: Runner, seats: readonly Seat[]): Subscription {
  const { bus } = consumer.topic;
  // One command cannot wait on streams of different slots.
  const sharing = bus.port.isCluster ? seats.map((seat) => [seat]) : [seats];
  const readers = sharing.map((each) => new Reader(consumer, runner, each));
  const keepers = readers.flatMap((reader) => reader.keepers);
  // Our connections and timers are unreferenced. Without a client there is nothing to live for.
  const keepAlive: NodeJS.Timeout = setInterval(
    () => (bus.port.view.isOpen() ? keepAlive.ref() : keepAlive.unref()),
    consumer.terms.patrolMs,
  );
  // A bus that is closing reports the timeout of its own drain, which includes this one.
  const report = (error: unknown): void => {
    if (!bus.lifecycle.signal.aborted) bus.port.report(error);
  };
  const lifecycle = new Lifecycle(
    { report, mistakes: bus.port.mistakes, trace: bus.trace },
    'This subscription',
    {
      onClosing() {
        for (const reader of readers) reader.stop();
        runner.stop();
        for (const keeper of keepers) keeper.startLeaving();
      },
      onDeadline: (reason) => runner.interrupt(reason),
      onDrained: () => bus.subscriptions.delete(subscription),
    },
  );

  async function close(options?: CloseOptions): Promise<void> {
    await lifecycle.close(options);
    // The caller may close the client next, so what the deadline cut short is handed back first.
    await within(HEEDING_MS, ended);
    await within(HAND_BACK_MS, Promise.all(keepers.map((keeper) => keeper.hurry())));
    clearInterval(keepAlive);
  }

  const subscription: Subscription = { close, [Symbol.asyncDispose]: () => close() };
  bus.subscriptions.add(subscription);
  const ended = bus.lifecycle.track(
    lifecycle.track(Promise.all(keepers.map((each) => each.run()))),
  );
  for (const reader of readers) void reader.run();
  return subscription;
}

function within(ms: number, work: Promise<unknown>): Promise<unknown> {
  return Promise.race([work, sleep(ms, undefined, { ref: false })]);
}
