import {
  checkDuration,
  checkFunction,
  checkInteger,
  checkName,
  jsonCodec,
  type OptionNames,
  PAYLOAD_OPTIONS,
  Payloads,
} from '@x/redis-core';
import { checkSettings } from './consumer/settings';
import { subscribe } from './consumer/subscription';
import type { BusContext, TopicContext } from './context';
import { deadLettersOf } from './dead-letters';
import { Publisher } from './publisher';
import { trimmerOf } from './retention';
import { statsOf } from './stats';
import { partitionsOf } from './store/partition';
import type { Handler, Topic, TopicOptions } from './types';

/** On Cluster a subscription has a connection for each. */
const MAX_PARTITIONS = 256;

const TOPIC_OPTIONS: OptionNames<TopicOptions> = {
  ...PAYLOAD_OPTIONS,
  partitions: true,
  dedupeMs: true,
  retention: true,
};

export function createTopic<Payload, Input>(
  bus: BusContext,
  name: string,
  options: TopicOptions<Payload, Input>,
): Topic<Payload, Input> {
  const { redis, lifecycle } = bus;
  redis.mistakes.checkOptions('bus.topic', options, TOPIC_OPTIONS);
  const { partitions = 1, dedupeMs = 3_600_000, retention } = options;
  const count = checkInteger('partitions', partitions, { min: 1, max: MAX_PARTITIONS });
  const topic: TopicContext<Payload> = {
    bus,
    name,
    partitions: partitionsOf(bus, name, count),
    payloads: new Payloads(options, jsonCodec),
    codec: options.codec ?? jsonCodec,
    trim: retention === undefined ? undefined : trimmerOf(bus, retention),
  };
  const publisher = new Publisher(topic, checkDuration('dedupeMs', dedupeMs, { min: 1 }));

  return {
    name,
    publish: (payload, each) =>
      lifecycle.call('publish', name, () => publisher.publish(payload, each)),
    publishMany: (payloads, each) =>
      lifecycle.call('publishMany', name, () => publisher.publishMany(payloads, each)),
    subscribe: (group, handler, each = {}) =>
      lifecycle.call('subscribe', name, () =>
        subscribe(
          topic,
          checkName('group', group),
          checkFunction('handler', handler as Handler),
          checkSettings(each, redis.mistakes),
        ),
      ),
    stats: () => lifecycle.call('stats', name, () => statsOf(topic.partitions)),
    deadLetters: (group) => deadLettersOf(topic, checkName('group', group)),
  };
}
