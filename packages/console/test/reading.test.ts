import { createEventStore } from '@x/redis-eventstore';
import { createBus } from '@x/redis-streams-bus';
import { testEverywhere, testOn, until } from '@x/testkit/vitest';
import { expect, test } from 'vitest';
import { isGrowing } from '../src/system/history';
import { askerOf, consoleOn, fail, serviceOn, TOPIC, troubledShop } from './support';

const GROUP = { topic: TOPIC, group: 'billing' };
const SUBSCRIPTION = { store: 'shop:order', subscription: 'order-list' };

testEverywhere('it finds what is under its prefix, and says what is wrong', async (scene) => {
  const [client] = await Promise.all([scene.connect(), troubledShop(scene)]);
  const stranger = scene.use(createBus(client, { prefix: `${scene.prefix}other:` }));
  await stranger.topic('theirs').publish(1);
  const ask = askerOf(consoleOn(scene, client));
  const read = async (query) => (await ask(query)).body;

  expect(await read({ read: 'overview' })).toMatchObject({
    counts: { topics: 1, groups: 1, deadLetters: 3, stores: 1, subscriptions: 1 },
    concerns: {
      items: [
        { summary: 'Failing on Broken of 1002, and 2 events behind', level: 'fail' },
        { summary: '3 dead letters', path: ['topics', TOPIC, 'billing'] },
      ],
    },
  });
  expect(await read({ read: 'topic', topic: TOPIC })).toMatchObject({
    partitions: 3,
    nextDelayed: [{ payload: expect.stringContaining('zoë') }],
    schedules: { items: [{ name: 'leap-day' }] },
  });
  expect(await read({ read: 'subscription', ...SUBSCRIPTION })).toMatchObject({
    partitions: { length: 4 },
    failingEvents: [{ aggregateId: '1002', data: expect.stringContaining('-1') }],
  });
  expect(await read({ read: 'events', store: 'shop:order', id: 1001, limit: 1 })).toMatchObject({
    items: [{ type: 'Placed' }],
    hasMore: true,
  });
  expect((await read({ read: 'locks' })).items).toMatchObject([
    { name: 'nightly {report}', holder: { pid: process.pid } },
  ]);
  expect(await read({ read: 'findings' })).toContainEqual(
    expect.objectContaining({ id: 'crash-loss', remedy: expect.any(String) }),
  );
  for (const wrong of [{ topic: 'theirs' }, { group: 'biling' }])
    expect((await ask({ read: 'deadLetters', ...GROUP, ...wrong })).status).toBe(404);
});

testOn('single', 'no password is shown, and redact has the last word', async (scene) => {
  const [client] = await Promise.all([scene.connect(), troubledShop(scene)]);
  const lettersWith = async (redact) =>
    JSON.stringify(
      await askerOf(consoleOn(scene, client, { redact }))({ read: 'deadLetters', ...GROUP }),
    );
  const plain = await lettersWith(undefined);
  expect(plain).toMatch(/4242.*postgres:\/\/app:\*\*\*@db/);
  expect(plain).not.toContain('hunter2');

  const redacted = await lettersWith((value, { kind, name, field }) =>
    field === 'payload' ? { ...value, card: `${kind} ${name}` } : value,
  );
  expect([redacted.includes(`topic ${TOPIC}`), redacted.includes('"4242')]).toEqual([true, false]);
  for (const broken of [(value) => value.no.such, (value) => Promise.resolve(value)])
    expect(await lettersWith(broken)).toContain('"payload":"(hidden)"');
  expect(scene.errors.at(-1).message).toMatch(/redact must be synchronous/);
});

testOn('single', 'a hidden header is hidden wherever its error is shown', async (scene) => {
  const topic = (await serviceOn(scene)).bus.topic('mail');
  const mail = ({ headers }) => fail(`Cannot mail ${headers.email}`);
  await topic.subscribe('retrying', mail, { backoffMs: 600_000 });
  await topic.subscribe('dead', mail, { maxAttempts: 1 });
  const { id } = await topic.publish({}, { key: 1001, headers: { email: 'bob@x.org' } });
  await until(async () => (await topic.stats()).groups.every((each) => each.retrying + each.dead));
  const ask = askerOf(consoleOn(scene, await scene.connect(), { redact: ['email'] }));
  const ofGroups = ['retrying', 'dead'].flatMap((group) =>
    ['messages', 'message'].map((read) => ({ read, topic: 'mail', group, id })),
  );
  for (const query of [{ read: 'overview' }, { read: 'find', q: 1001 }, ...ofGroups]) {
    const text = JSON.stringify(await ask(query));
    expect(text).toContain('Cannot mail ***');
    expect(text).not.toContain('bob@');
  }
});

testOn('single', 'a step that keeps failing is a concern until it succeeds', async (scene) => {
  const { workflows } = await serviceOn(scene);
  const checkout = workflows.define('checkout', async ({ email }, run) => {
    const charge = ({ attempt }) => (email && attempt <= 3 ? fail(`No card for ${email}`) : 'paid');
    await run.step('charge', charge, { backoffMs: (attempt) => (attempt < 3 ? 0 : 600_000) });
    await run.waitFor('shipped');
  });
  const waits = (isThere) =>
    until(async () => {
      const { state, steps } = await checkout.status(1001);
      return state === 'waiting' && isThere(steps);
    });
  await checkout.work();
  await checkout.start(1001, { email: 'bob@x.org' });
  await waits(([charge]) => charge.attempts === 3);
  await Promise.all(Array.from({ length: 120 }, (_, id) => checkout.start(`new-${id}`, {})));
  await until(async () => (await checkout.stats()).counts.waiting === 121);
  const ask = askerOf(consoleOn(scene, await scene.connect(), { redact: ['email'] }));
  const concerns = async () => (await ask({ read: 'overview' })).body.concerns.items;
  const error = 'Error: No card for ***';
  const summary = 'The step "charge" of the run 1001 is being retried, after 3 attempts';
  expect(await concerns()).toMatchObject([{ level: 'fail', summary, detail: error }]);
  const found = await ask({ read: 'find', q: 1001 });
  expect(found.body.hits).toMatchObject([{ state: 'retrying', preview: error }]);
  await Promise.all(Array.from({ length: 120 }, (_, id) => checkout.delete(`new-${id}`)));
  const listed = await ask({ read: 'runs', workflow: 'checkout', state: 'waiting' });
  expect(listed.body.items).toMatchObject([{ id: '1001', error }]);

  await checkout.skipDelay(1001, 'charge');
  await waits((steps) => steps.length === 2);
  await until(async () => (await concerns()).length === 0);
});

testOn('single', 'several tabs cost Redis what one does', async (scene) => {
  await troubledShop(scene);
  const costOf = async (tabs) => {
    const { client, proxy } = await scene.connectThroughProxy();
    const ask = askerOf(consoleOn(scene, client));
    const look = () =>
      Promise.all([ask({ read: 'overview' }), ask({ read: 'deadLetters', ...GROUP })]);
    await Promise.all(Array.from({ length: tabs }, look));
    return proxy.count(/^EVALSHA .*(streams-bus|eventstore):/);
  };
  const one = await costOf(1);
  expect([one > 0, await costOf(8)]).toEqual([true, one]);
});

testOn(
  'single',
  'another codec is shown as text, and another format as a problem',
  async (scene) => {
    const client = await scene.connect();
    const codec = { stringify: (event) => `plain ${event.type}`, parse: () => ({ type: 'Own' }) };
    const store = scene.use(createEventStore(client, { ...scene.options, name: 'odd', codec }));
    await store.append('a', [{ type: 'Own' }], { expectedVersion: 0 });
    await scene.send(['SET', `${scene.prefix}eventstore:{newer:0}:layout`, 'format 2']);
    const ask = askerOf(consoleOn(scene, client));
    expect((await ask({ read: 'events', store: 'odd', id: 'a' })).body.items).toMatchObject([
      { data: '"plain Own"' },
    ]);
    expect((await ask({ read: 'overview' })).body.concerns.items).toMatchObject([
      { path: ['stores', 'newer'], detail: expect.stringContaining('Upgrade the console') },
    ]);
  },
);

testOn('single', 'an outage is a 503, and the console comes back by itself', async (scene) => {
  await troubledShop(scene);
  const { client, proxy } = await scene.connectThroughProxy();
  const ask = askerOf(consoleOn(scene, client, { commandTimeoutMs: 1000 }));
  const statusIs = (status) =>
    until(async () => (await ask({ read: 'overview' })).status === status);
  await statusIs(200);
  proxy.refuse();
  await statusIs(503);
  proxy.resume();
  await statusIs(200);
  expect(scene.errors).toEqual([]);
});

test.for([
  [[0, 5, 9], true],
  [[900, 1, 1, 2, 2, 3], true],
  [[0, 5], false],
  [[0, 5, 2, 9], false],
  [[7, 7, 7, 7], false],
])('the lags %j count as growing: %s', ([lags, expected]) => {
  expect(isGrowing(lags.map((lag) => ({ lag })))).toBe(expected);
});
