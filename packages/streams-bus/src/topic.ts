import {
  checkDuration,
  checkFunction,
  checkInteger,
  checkKnownOptions,
  checkName,
  jsonCodec,
  type OptionNames,
  PAYLOAD_OPTIONS,
  Payloads,
} from '@x/redis-core';
import { checkBatchSettings, checkSettings } from './consumer/settings';
import { subscribe } from './consumer/subscription';
import type { BusContext, TopicContext } from './context';
import { cancel } from './delays/cancel';
import { listDelayed } from './delays/list';
import { schedule, schedulesOf, unschedule } from './delays/schedules';
import { deadLettersOf } from './groups/dead-letters';
import { groupOf } from './groups/group';
import { Publisher } from './publisher';
import { Requester } from './requests/requester';
import { trimmerOf } from './retention';
import { Router } from './router';
import { statsOf } from './stats';
import { partitionsOf } from './store/partition';
import type { BatchHandler, Handler, Topic, TopicOptions } from './types';

/** A subscription asks each about once a second. */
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
  const { lifecycle } = bus;
  checkKnownOptions('bus.topic', options, TOPIC_OPTIONS);
  const { partitions = 1, dedupeMs = 3_600_000, retention } = options;
  const count = checkInteger('partitions', partitions, { min: 1, max: MAX_PARTITIONS });
  const topic: TopicContext<Payload> = {
    bus,
    name,
    partitions: partitionsOf(bus, name, count),
    payloads: new Payloads(options, jsonCodec),
    codec: options.codec ?? jsonCodec,
    results: new Payloads(
      { codec: options.codec, maxValueBytes: options.maxValueBytes },
      jsonCodec,
    ),
    dedupeMs: checkDuration('dedupeMs', dedupeMs, { min: 1 }),
    trim: retention === undefined ? undefined : trimmerOf(bus, retention),
  };
  const router = new Router(count);
  const publisher = new Publisher(topic, router);
  const requester = new Requester(topic, router);

  return {
    name,
    publish: (payload, each) =>
      lifecycle.call('publish', name, (traced) => publisher.publish(traced, payload, each)),
    publishMany: (payloads, each) =>
      lifecycle.call('publishMany', name, (traced) =>
        publisher.publishMany(traced, payloads, each),
      ),
    cancel: (message) => lifecycle.call('cancel', name, () => cancel(topic, message)),
    delayed: (each) => lifecycle.call('delayed', name, () => listDelayed(topic, each)),
    schedule: (scheduleName, each) =>
      lifecycle.call('schedule', name, () => schedule(topic, scheduleName, each)),
    unschedule: (scheduleName) =>
      lifecycle.call('unschedule', name, () => unschedule(topic, scheduleName)),
    schedules: () => lifecycle.call('schedules', name, () => schedulesOf(topic)),
    subscribe: (group, handler, each = {}) =>
      lifecycle.call('subscribe', name, () =>
        subscribe(
          topic,
          checkName('group', group),
          { kind: 'single', handle: checkFunction('handler', handler as Handler) },
          checkSettings(each, count),
        ),
      ),
    subscribeBatch: (group, handler, each = {}) =>
      lifecycle.call('subscribeBatch', name, () =>
        subscribe(
          topic,
          checkName('group', group),
          { kind: 'batch', handle: checkFunction('handler', handler as BatchHandler) },
          checkBatchSettings(each, count),
        ),
      ),
    group: (group) => groupOf(topic, requester, checkName('group', group)),
    stats: () => lifecycle.call('stats', name, () => statsOf(topic.partitions)),
    deadLetters: (group) => deadLettersOf(topic, checkName('group', group)),
  };
}
