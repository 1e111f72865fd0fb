import { tracingChannel } from 'node:diagnostics_channel';
import { testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createCache } from '../../../packages/cache/src';
import { createEventStore } from '../../../packages/eventstore/src';
import { createPrepareKeys } from '../../../packages/prepare/src';
import { createRateLimiter } from '../../../packages/rate-limit/src';
import { createBus } from '../../../packages/streams-bus/src';

const CONTEXT = { traceparent: `00-${'a'.repeat(32)}-${'b'.repeat(16)}-01`, tracestate: 'k=v' };

/** Listens to the operations on whatever is named after the scene's prefix. */
function listen(scene, part, event, onCall) {
  const channel = tracingChannel(`x-redis:${part}`)[event];
  const listener = (call) => call.name === scene.prefix && onCall(call);
  channel.subscribe(listener);
  scene.defer(() => channel.unsubscribe(listener));
}

function make(scene, client, factory, own) {
  return scene.use(factory(client, { ...scene.options, name: scene.prefix, ...own }));
}

testOn(
  'single',
  'a cache read has an outcome, and stats show a bypass while it lasts',
  async (scene) => {
    const { client, proxy } = await scene.connectThroughProxy();
    const cache = make(scene, client, createCache, {
      ttlMs: 60_000,
      staleMs: 60_000,
      readTimeoutMs: 1500,
    });
    const outcomes = [];
    listen(scene, 'cache', 'asyncEnd', ({ outcome }) => outcome && outcomes.push(outcome));
    await cache.getOrLoad('a', () => 1);
    await cache.has('a');
    await cache.getMany(['b', 'a']);
    await cache.markStale('a');
    await cache.get('a');
    expect(cache.stats().isBypassing).toBe(false);
    proxy.silence();
    await cache.getOrLoadMany(['a'], () => new Map());
    expect(outcomes).toEqual(['miss', 'hit', 'miss', 'stale', 'bypass']);
    expect(cache.stats().isBypassing).toBe(true);
    proxy.resume();
    await until(() => !cache.stats().isBypassing);
  },
);

testOn('single', 'stats show a bypass while commands fail at once', async (scene) => {
  const client = await scene.connect({ client: 'redis6' });
  const cache = make(scene, client, createCache, { ttlMs: 60_000, readTimeoutMs: 5000 });
  await client.close();
  await cache.getOrLoad('a', () => 1);
  expect(cache.stats()).toMatchObject({ bypasses: 1, isBypassing: true });
  await client.connect();
  await cache.getOrLoad('a', () => 1);
  expect(cache.stats()).toMatchObject({ bypasses: 1, isBypassing: false });
});

testOn('single', 'a take and a prepare say who won', async (scene) => {
  const client = await scene.connect();
  const limits = { limit: 1, windowMs: 60_000, answerTimeoutMs: 5000 };
  const limiter = make(scene, client, createRateLimiter, limits);
  const keys = make(scene, client, createPrepareKeys);
  const ended = [];
  for (const part of ['rate-limit', 'prepare'])
    listen(scene, part, 'asyncEnd', (call) => ended.push(call));
  for (const _ of [1, 2]) await limiter.take('a');
  for (const value of [1, 2]) await keys.prepare('a', value);
  expect(ended.map(({ outcome }) => outcome)).toEqual(['allowed', 'refused', 'reserved', 'taken']);
  expect(ended[0].degraded).toBe(false);
});

testOn(
  'single',
  'a message keeps its trace context through a delay and a request',
  async (scene) => {
    const topic = make(scene, await scene.connect(), createBus, { name: undefined }).topic(
      scene.prefix,
    );
    const [headers, parents] = [{}, []];
    let given = { ...CONTEXT, baggage: 'user=7' };
    listen(scene, 'streams-bus', 'start', (call) => {
      call.traceContext = given;
      if (call.parents) parents.push(...call.parents);
    });
    await topic.subscribe('g', (message) => {
      headers[message.payload] = message.headers;
    });
    await topic.publish('delayed', { delayMs: 1, headers: { secret: 'x' } });
    await topic.group('g').request('request');
    await topic.publish('own', { headers: { traceparent: 'mine' } });
    given = { traceparent: 'x'.repeat(513) };
    await topic.publish('faulty');
    await until(() => Object.keys(headers).length === 4);
    expect(headers).toEqual({
      delayed: { ...CONTEXT, secret: 'x' },
      request: CONTEXT,
      own: { traceparent: 'mine' },
      faulty: {},
    });
    expect(new Set(parents)).toEqual(
      new Set([{ ...CONTEXT }, { ...CONTEXT }, { traceparent: 'mine' }]),
    );
  },
);

testOn(
  'single',
  "the trace context joins an event's metadata, and displaces none",
  async (scene) => {
    const store = make(scene, await scene.connect(), createEventStore);
    listen(scene, 'eventstore', 'start', (call) => {
      call.traceContext = CONTEXT;
      // A subscriber's mistake must not run an append twice.
      call.wrap = (work) => [work(), work()];
    });
    class Audit {
      toJSON() {
        return { by: 'job' };
      }
    }
    const given = [undefined, { user: 7 }, { traceparent: 'mine' }, new Audit()];
    const events = given.map((metadata) => ({ type: 'A', metadata }));
    await store.append('a', events, { expectedVersion: 'any' });
    const stored = [];
    for await (const { metadata } of store.read('a')) stored.push(metadata);
    expect(stored).toEqual([
      CONTEXT,
      { ...CONTEXT, user: 7 },
      { traceparent: 'mine' },
      { by: 'job' },
    ]);
    expect(given[1]).toEqual({ user: 7 });
  },
);
