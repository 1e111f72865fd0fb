import { testOn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { blocksOf, read } from '../src/workspace';
import { runExample } from './support';

const SETUP = `
import { createCache } from '@x/redis-cache';
import { createEventStore, createRepository } from '@x/redis-eventstore';
import { createLocks } from '@x/redis-lock';
import { createBus } from '@x/redis-streams-bus';
import { createClient } from 'redis';
const client = await createClient({ url: process.env.REDIS_URL }).connect();
`;

const SDK = `
import { InMemorySpanExporter, NodeTracerProvider, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-node';
const exporter = new InMemorySpanExporter();
new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }).register();
const inSpan = (name, work) => trace.getTracer('test').startActiveSpan(name, async (span) => {
  try { return await work(); } finally { span.end(); }
});
const printSpans = () => console.log(JSON.stringify(exporter.getFinishedSpans().map((span) => ({
  name: span.name,
  id: span.spanContext().spanId,
  parent: span.parentSpanContext?.spanId,
  links: span.links.map((link) => link.context.spanId),
  outcome: span.attributes['x_redis.outcome'],
  error: span.status.message,
}))));
`;

/** Runs `use` in a process of its own, after the page's recipe `file`. */
function runRecipe(scene, file, use) {
  const recipe = blocksOf(read('docs/observability.md'), 'js').find((block) =>
    block.startsWith(`// ${file}`),
  );
  const prefix = `const prefix = ${JSON.stringify(scene.prefix)};`;
  const program = [recipe, SETUP, prefix, use, 'await client.close();'].join('\n');
  return runExample(program, `redis://127.0.0.1:${scene.address.ports[0]}`);
}

async function spansOf(scene, use) {
  const spans = JSON.parse(await runRecipe(scene, 'tracing.mjs', `${SDK}${use}\nprintSpans();`));
  return (name) => spans.filter((span) => span.name === name);
}

const idsOf = (spans) => spans.map(({ id }) => id);
const parentsOf = (spans) => spans.map(({ parent }) => parent);

testOn(
  'single',
  'spans have outcomes, and nest in the caller and around the loader',
  async (scene) => {
    const named = await spansOf(
      scene,
      `const locks = createLocks(client, { prefix });
    const cache = createCache(client, { prefix, name: 'c', ttlMs: 60_000, readTimeoutMs: 5000 });
    await inSpan('request', async () => {
      await locks.withLock('a', () => locks.acquire('a', { waitMs: 1 }).catch(() => undefined));
      for (const _ of [1, 2]) await cache.getOrLoad(1, () => inSpan('query', () => 'row'));
    });
    await cache.close();`,
    );
    const [{ id: parent }] = named('request');
    expect(named('lock withLock')).toMatchObject([{ parent, outcome: 'acquired' }]);
    expect(named('lock acquire')).toMatchObject([
      { parent, outcome: 'busy', error: 'LOCK_TIMEOUT' },
    ]);
    expect(named('lock hold')).toMatchObject([{ parent, outcome: 'released' }]);
    expect(named('cache getOrLoad')).toMatchObject([
      { parent, outcome: 'miss', id: named('query')[0].parent },
      { parent, outcome: 'hit' },
    ]);
  },
);

testOn(
  'single',
  "a handler's span is the child of its sender's, in another process",
  async (scene) => {
    const open = `
    const bus = createBus(client, { prefix });
    const topic = bus.topic('t');
    const store = createEventStore(client, { prefix, name: 's' });`;
    const close = 'await Promise.all([bus.close(), store.close()]);';
    const sent = await spansOf(
      scene,
      `${open}
    await Promise.all([topic.publish(1), topic.publish(2)]);
    await topic.publishMany([3]);
    await store.append('a', [{ type: 'A' }], { expectedVersion: 0 });
    const repository = createRepository(store, { initial: () => 0, evolve: (n) => n + 1 });
    await repository.execute('a', () => [{ type: 'B' }]);
    ${close}`,
    );
    const handled = await spansOf(
      scene,
      `${open}
    await new Promise((resolve) => {
      let left = 3 + 3 + 2;
      const handle = (count) => inSpan('work', () => (left -= count) === 0 && resolve());
      topic.subscribe('single', () => handle(1), { concurrency: 1, from: 'beginning' });
      const batch = { maxSize: 3, maxWaitMs: 30_000, from: 'beginning' };
      topic.subscribeBatch('batch', ({ length }) => handle(length), batch);
      store.subscribe('list', () => handle(1));
    });
    ${close}`,
    );
    const publishes = idsOf([...sent('streams-bus publish'), ...sent('streams-bus publishMany')]);
    const appends = idsOf([...sent('eventstore append'), ...sent('eventstore execute')]);
    expect([publishes.length, appends.length]).toEqual([3, 2]);
    expect(parentsOf(handled('streams-bus handle'))).toEqual(publishes);
    expect(handled('streams-bus handleBatch')).toMatchObject([{ links: publishes }]);
    expect(parentsOf(handled('eventstore handle'))).toEqual(appends);
    const handlers = ['streams-bus handle', 'streams-bus handleBatch', 'eventstore handle'];
    expect(parentsOf(handled('work')).sort()).toEqual(idsOf(handlers.flatMap(handled)).sort());
  },
);

testOn('single', 'the Prometheus recipe counts outcomes, failures and lag', async (scene) => {
  const text = await runRecipe(
    scene,
    'metrics.mjs',
    `import { register } from 'prom-client';
    const locks = createLocks(client, { prefix, onError });
    const cache = createCache(client, { prefix, name: 'c', ttlMs: 60_000, readTimeoutMs: 5000 });
    const bus = createBus(client, { prefix });
    const topic = bus.topic('t');
    addGauges({ cache, topic });
    console.error = () => undefined;
    for (const _ of [1, 2, 3]) await cache.getOrLoad(1, () => 'row');
    await cache.getOrLoad(2, () => Promise.reject(new Error('down'))).catch(() => undefined);
    await locks.withLock('a', () => locks.forceRelease('a')).catch(() => undefined);
    await (await topic.subscribe('billing', () => undefined)).close();
    await topic.publishMany([1, 2]);
    console.log(await register.metrics());
    await Promise.all([bus.close(), cache.close()]);`,
  );
  const count = (labels) => `x_redis_operation_seconds_count{${labels}}`;
  expect(text.split('\n')).toEqual(
    expect.arrayContaining([
      `${count('package="cache",operation="getOrLoad",outcome="miss"')} 2`,
      'x_redis_operation_errors_total{package="cache",operation="getOrLoad",code="other"} 1',
      `${count('package="cache",operation="getOrLoad",outcome="hit"')} 2`,
      `${count('package="lock",operation="hold",outcome="lost"')} 1`,
      'x_redis_background_errors_total{code="LOCK_LOST"} 1',
      'x_redis_cache_bypassing 0',
      'x_redis_group_lag{group="billing"} 2',
    ]),
  );
});

testOn('single', 'the gauges show a bypass and a lag', async (scene) => {
  const text = await runRecipe(
    scene,
    'metrics.mjs',
    `import { register } from 'prom-client';
    const groups = [{ name: 'known', lag: 3 }];
    addGauges({ cache: { stats: () => ({ isBypassing: true }) }, topic: { stats: async () => ({ groups }) } });
    console.log(await register.metrics());`,
  );
  expect(text.match(/^x_redis_(group_lag|cache_bypassing).*/gm)).toEqual([
    'x_redis_cache_bypassing 1',
    'x_redis_group_lag{group="known"} 3',
  ]);
});
