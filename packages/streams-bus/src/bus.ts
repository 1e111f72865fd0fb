import {
  type CloseOptions,
  Connections,
  checkKnownOptions,
  checkName,
  DURABLE_OPTIONS,
  type Id,
  Lifecycle,
  type OptionNames,
  Redis,
  type SupportedClient,
  Watchdog,
} from '@x/redis-core';
import { PoisonGuard } from './consumer/poison-guard';
import type { BusContext } from './context';
import { Promoter } from './delays/promoter';
import { ReplyWaiters } from './requests/reply-waiters';
import { loadScripts } from './store/scripts';
import { createTopic } from './topic';
import type { AggregateOptions, Bus, BusOptions } from './types';

const AGGREGATE_OPTIONS: OptionNames<AggregateOptions<unknown, unknown, unknown>> = {
  command: true,
  event: true,
  state: true,
};

/** A bus on the caller's client. Does no I/O until first used. */
export function createBus(client: SupportedClient, options: BusOptions = {}): Bus {
  const redis = new Redis(client, { name: 'streams-bus', keeps: 'all', isOnlyCopy: true }, options);
  checkKnownOptions('createBus', options, DURABLE_OPTIONS);
  const lifecycle: Lifecycle = new Lifecycle(redis, 'This bus', {
    onClosing(reason) {
      bus.promoter.stop();
      bus.replyWaiters.close(reason);
    },
    onDrained() {
      bus.watchdog.rest();
      bus.bulkConnections.close();
      redis.close();
    },
  });
  const bus: BusContext = {
    redis,
    scripts: loadScripts(redis),
    backgroundScripts: loadScripts(redis, { isUrgent: true }),
    bulkConnections: new Connections(),
    watchdog: new Watchdog(redis.report),
    poisonGuard: new PoisonGuard(),
    promoter: new Promoter(redis, lifecycle),
    replyWaiters: new ReplyWaiters(redis),
    subscriptions: new Set(),
    lifecycle,
  };

  async function close(closeOptions?: CloseOptions): Promise<void> {
    const closables = [bus.lifecycle, ...bus.subscriptions];
    await Promise.all(closables.map((each) => each.close(closeOptions)));
  }

  return {
    topic: (name: Id, topicOptions = {}) => createTopic(bus, checkName('name', name), topicOptions),
    aggregate(context, name, topics = {}) {
      const stem = `${checkName('context', context)}.${checkName('name', name)}`;
      const named = (kind: string): string => checkName('name', `${stem}:${kind}`);
      checkKnownOptions('bus.aggregate', topics, AGGREGATE_OPTIONS);
      const { command = {}, event = {}, state = {} } = topics;
      return {
        command: createTopic(bus, named('command'), command),
        event: createTopic(bus, named('event'), event),
        state: createTopic(bus, named('state'), state),
      };
    },
    close,
    [Symbol.asyncDispose]: () => close(),
  };
}
