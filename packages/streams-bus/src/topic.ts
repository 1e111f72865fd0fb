import {
  type Closable,
  type Codec,
  checkDuration,
  checkFunction,
  checkInteger,
  checkName,
  jsonCodec,
  type Lifecycle,
  type OptionNames,
  PAYLOAD_OPTIONS,
  Payloads,
  type Port,
  type Trace,
  type Watchdog,
} from '@x/redis-core';
import { subscribe } from './consumer/subscription';
import type { Suspects } from './consumer/suspects';
import { checkTerms } from './consumer/terms';
import { deadLettersOf } from './dead-letters';
import { Publisher } from './publisher';
import { statsOf } from './stats';
import type { Lifeline } from './store/lifeline';
import { PartitionStore } from './store/partition-store';
import { type Trimmer, trimmerOf } from './trimmer';
import type { Handler, Topic, TopicOptions } from './types';

/** What the topics of one bus share. */
export interface BusParts {
  readonly port: Port;
  readonly lifeline: Lifeline;
  readonly watchdog: Watchdog;
  readonly lifecycle: Lifecycle;
  readonly trace: Trace;
  readonly suspects: Suspects;
  readonly subscriptions: Set<Pick<Closable, 'close'>>;
}

/** What the calls and subscriptions of one topic share. */
export interface TopicParts<Payload = unknown> {
  readonly bus: BusParts;
  readonly name: string;
  readonly partitions: readonly PartitionStore[];
  readonly payloads: Payloads<Payload>;
  readonly codec: Codec;
  readonly trimmer: Trimmer | undefined;
  /** Runs a caller's operation: traced, refused after `close`, and awaited by it. */
  operate<T>(operation: string, work: () => Promise<T>): Promise<T>;
}

/** On Cluster a subscription has a connection for each. */
const MAX_PARTITIONS = 256;

const TOPIC_OPTIONS: OptionNames<TopicOptions> = {
  ...PAYLOAD_OPTIONS,
  partitions: true,
  dedupeMs: true,
  retention: true,
};

export function createTopic<Payload, Input>(
  bus: BusParts,
  name: string,
  options: TopicOptions<Payload, Input>,
): Topic<Payload, Input> {
  const {
    partitions = 1,
    dedupeMs = 3_600_000,
    retention,
  } = bus.port.mistakes.checkOptions('bus.topic', options, TOPIC_OPTIONS);
  const count = checkInteger('partitions', partitions, { min: 1, max: MAX_PARTITIONS });
  const topic: TopicParts<Payload> = {
    bus,
    name,
    partitions: Array.from({ length: count }, (_, at) => new PartitionStore(bus, name, at, count)),
    payloads: new Payloads(options, jsonCodec),
    codec: options.codec ?? jsonCodec,
    trimmer: retention === undefined ? undefined : trimmerOf(bus, retention),
    operate: (operation, work) => bus.lifecycle.run(() => bus.trace(operation, name, work)),
  };
  const publisher = new Publisher(topic, checkDuration('dedupeMs', dedupeMs, { min: 1 }));

  return {
    name,
    publish: (payload, each) => topic.operate('publish', () => publisher.publish(payload, each)),
    publishMany: (payloads, each) =>
      topic.operate('publishMany', () => publisher.publishMany(payloads, each)),
    subscribe: (group, handler, each = {}) =>
      topic.operate('subscribe', () =>
        subscribe(
          topic,
          checkName('group', group),
          checkFunction('handler', handler as Handler),
          checkTerms(each, bus.port.mistakes),
        ),
      ),
    stats: () => topic.operate('stats', () => statsOf(topic.partitions)),
    deadLetters: (group) => deadLettersOf(topic, checkName('group', group)),
  };
}
