import {
  type CloseOptions,
  checkName,
  createTrace,
  DURABLE_OPTIONS,
  Lifecycle,
  type OptionNames,
  Port,
  type RedisClient,
  Watchdog,
} from '@x/redis-core';
import { Suspects } from './consumer/suspects';
import { Lifeline } from './store/lifeline';
import { type BusParts, createTopic } from './topic';
import type { AggregateOptions, Bus, BusOptions } from './types';

const AGGREGATE_OPTIONS: OptionNames<AggregateOptions<unknown, unknown, unknown>> = {
  command: true,
  event: true,
  state: true,
};

/** A bus on the caller's node-redis client, cluster or sentinel. Does no I/O until first used. */
export function createBus(client: RedisClient, options: BusOptions = {}): Bus {
  const port = new Port(client, 'streams-bus', options);
  port.mistakes.unknownOptions('createBus', options, DURABLE_OPTIONS);
  const lifeline = new Lifeline(port);
  const watchdog = new Watchdog(port.report);
  const lifecycle = new Lifecycle(port, 'This bus', {
    onDrained() {
      watchdog.rest();
      lifeline.close();
      port.close();
    },
  });
  const trace = createTrace('streams-bus');
  const parts: BusParts = {
    port,
    lifeline,
    watchdog,
    lifecycle,
    trace,
    suspects: new Suspects(),
    subscriptions: new Set(),
  };

  async function close(closeOptions?: CloseOptions): Promise<void> {
    await Promise.all([lifecycle, ...parts.subscriptions].map((each) => each.close(closeOptions)));
  }

  return {
    topic: (name, topicOptions = {}) => createTopic(parts, checkName('name', name), topicOptions),
    aggregate(context, name, topics = {}) {
      const stem = `${checkName('context', context)}.${checkName('name', name)}`;
      const named = (kind: string): string => checkName('name', `${stem}:${kind}`);
      const {
        command = {},
        event = {},
        state = {},
      } = port.mistakes.checkOptions('bus.aggregate', topics, AGGREGATE_OPTIONS);
      return {
        command: createTopic(parts, named('command'), command),
        event: createTopic(parts, named('event'), event),
        state: createTopic(parts, named('state'), state),
      };
    },
    close,
    [Symbol.asyncDispose]: () => close(),
  };
}
