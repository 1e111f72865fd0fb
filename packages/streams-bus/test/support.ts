import { until } from '@x/testkit/vitest';
import { createBus } from '../src';

/** Recovers within about half a second of a death, and syncs its group five times a second. */
export const FAST_RECOVERY = { leaseMs: 600, recovery: { minIdleMs: 1, intervalMs: 30 } };

/** A bus on a client of its own. To Redis it is as good as another process. */
export async function busOn(scene, options = {}) {
  return scene.use(createBus(await scene.connect(), { ...scene.options, ...options }));
}

export async function topicOn(scene, options = {}) {
  return (await busOn(scene)).topic('orders', options);
}

export async function topicBehindProxy(scene, options = {}, busOptions = {}) {
  const { client, proxy } = await scene.connectThroughProxy();
  const bus = scene.use(createBus(client, { ...scene.options, ...busOptions }));
  return { proxy, bus, topic: bus.topic('orders', options) };
}

export async function consumerProcess(scene, options = {}, nodeFlags = []) {
  const worker = await scene.worker(new URL('./workers/consumer.ts', import.meta.url), nodeFlags);
  await worker.call('subscribe', scene.address, scene.prefix, options);
  return worker;
}

/** Subscribes, and gives the list to which each message is added as its handler starts. */
export async function collect(topic, options = {}, handler = (_message, _context) => undefined) {
  const { group = 'billing', ...rest } = options;
  const seen = [];
  const record = (message, context) => {
    seen.push(message);
    return handler(message, context);
  };
  return Object.assign(await topic.subscribe(group, record, rest), {
    seen,
    payloads: () => seen.map(({ payload }) => payload),
    /** As in `a#2`, for the second attempt at the payload `a`. */
    attempts: () => seen.map(({ payload, attempt }) => `${payload}#${attempt}`),
    count: (count) => until(() => seen.length >= count),
  });
}

export function streamOf(scene, partition = 0) {
  return `${scene.prefix}streams-bus:{orders:${partition}}`;
}

export async function groupOf(topic, name = 'billing') {
  return (await topic.stats()).groups.find((group) => group.name === name);
}

export function untilPending(topic, count, name = 'billing') {
  return until(async () => (await groupOf(topic, name)).pending === count);
}

export function lettersOf(topic, group = 'billing') {
  return listOf(topic.deadLetters(group).list());
}

/** Leaves entries with a consumer that has no lease. */
export async function strand(scene, topic, payloads, group = 'billing') {
  if (payloads.length > 0) await (await collect(topic, { group })).close();
  await topic.publishMany(payloads);
  const stream = streamOf(scene);
  const read = ['XREADGROUP', 'GROUP', group, 'ghost', 'STREAMS', stream, '>'];
  return (await scene.send(read, stream))[0][1].map(([id]) => id);
}

export async function consumersOf(scene) {
  const stream = streamOf(scene);
  const rows = await scene.send(['XINFO', 'CONSUMERS', stream, 'billing'], stream);
  return rows.map((row) => row[1]).filter((name) => name !== 'waiting');
}

/** Matches a step that may fetch. */
export const FETCH = /"count":[1-9]/;

/** Lets a subscription behind the proxy sync and look for orphans several times, to show what it leaves. */
export function untilRounds(proxy, rounds) {
  const syncs = () => proxy.count(/"isSync":true/);
  const target = syncs() + rounds;
  return until(() => syncs() >= target);
}

export const codesOf = (scene) => scene.errors.map(({ code }) => code);
export const range = (length) => Array.from({ length }, (_, index) => index);
export const never = () => new Promise(() => undefined);
export const fail = (message = 'no') => Promise.reject(new Error(message));

/** Subscribes for batches, and gives the list to which each batch's payloads are added as it starts. */
export async function collectBatches(
  topic,
  options = {},
  handler = (_messages, _context) => undefined,
) {
  const batches = [];
  const seen = [];
  const record = (messages, context) => {
    batches.push(messages.map(({ payload }) => payload));
    seen.push(...messages);
    return handler(messages, context);
  };
  return Object.assign(await topic.subscribeBatch('billing', record, options), { batches, seen });
}

/** The stream's entries, each with its fields by name and the time at which it was added. */
export async function entriesOf(scene, partition = 0) {
  const entries = await scene.send(['XRANGE', streamOf(scene, partition), '-', '+']);
  return entries.map(([streamId, fields]) => ({
    ...Object.fromEntries(range(fields.length / 2).map((n) => fields.slice(2 * n, 2 * n + 2))),
    addedAt: Number.parseInt(streamId, 10),
  }));
}

export async function serverTime(scene) {
  const [seconds, micros] = await scene.send(['TIME'], streamOf(scene));
  return seconds * 1000 + Math.floor(micros / 1000);
}

export const untilServerTime = (scene, time) => until(async () => (await serverTime(scene)) > time);

export async function listOf(iterable) {
  const items = [];
  for await (const item of iterable) items.push(item);
  return items;
}

export const byLetter = (payload) => ({ key: payload[0] });

/** What a group with no pending message must not have. */
export const SCHEDULER_KEYS = /:(due|queue|lanes|turns|held|notes|lines)\b/;
