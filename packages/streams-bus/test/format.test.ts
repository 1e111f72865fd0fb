import { once } from 'node:events';
import { connect } from 'node:net';
import { loadFixture, testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import {
  busOn,
  collect,
  groupOf,
  lettersOf,
  listOf,
  never,
  range,
  SCHEDULER_KEYS,
  streamOf,
  topicBehindProxy,
  topicOn,
  untilPending,
  untilRounds,
} from './support';

testOn('single', 'an XADD typed in redis-cli is delivered', async (scene) => {
  const subscription = await collect(await topicOn(scene));
  // Redis splits an inline command with the function that redis-cli uses for its prompt.
  const socket = connect(scene.address.ports[0], '127.0.0.1');
  socket.write(`XADD ${streamOf(scene)} * payload '{"total": 42}' key order:7\r\n`);
  const [entry, time] = /(\d+)-\d+/.exec(String(await once(socket, 'data')));
  socket.destroy();
  await subscription.count(1);
  expect(subscription.seen).toEqual([
    {
      id: `0-${entry}`,
      payload: { total: 42 },
      key: 'order:7',
      headers: {},
      attempt: 1,
      publishedAt: Number(time),
    },
  ]);
});

testOn('single', 'a field that another program leaves empty counts as absent', async (scene) => {
  const topic = await topicOn(scene);
  const empty = ['id', 'key', 'headers', 'onlyGroup', 'publishedAt'].flatMap((name) => [name, '']);
  const add = () => scene.send(['XADD', streamOf(scene), '*', 'payload', '1', ...empty]);
  const entries = [await add(), await add()];
  // Were '' a key, the first would block the second.
  const subscription = await collect(topic, { ordered: true }, never);
  scene.defer(() => subscription.close({ drainMs: 0 }));
  await subscription.count(2);
  expect(subscription.seen).toMatchObject(
    entries.map((entry) => ({ id: `0-${entry}`, key: undefined, headers: {} })),
  );
});

testOn('single', 'a dead letter can be removed though its id is empty or long', async (scene) => {
  const topic = await topicOn(scene);
  for (const id of ['', 'x'.repeat(1024), 'x'.repeat(1025)]) {
    await scene.send(['XADD', streamOf(scene), '*', 'id', id, 'payload', '{']);
  }
  await collect(topic);
  await until(async () => (await lettersOf(topic)).length === 3);
  for (const { id } of await lettersOf(topic)) {
    expect(await topic.deadLetters('billing').remove(id)).toBe(true);
  }
});

testOn('single', 'a publish writes the documented fields', async (scene) => {
  const topic = await topicOn(scene);
  const { id } = await topic.publish({ a: 1 }, { key: 'k', headers: { h: 'v' }, requestId: 'r:1' });
  const [[, fields]] = await scene.send(['XRANGE', streamOf(scene), '-', '+']);
  expect(fields.join(' ')).toBe(`id ${id} payload {"a":1} key k headers {"h":"v"} requestId r:1`);
  expect(await scene.send(['HGETALL', `${streamOf(scene)}:meta`])).toEqual([
    'format',
    '2',
    'partitions',
    '1',
  ]);
  expect(await scene.send(['GET', `${streamOf(scene)}:request:r%3A1:key:k`])).toBe(id);
});

// Written by hand in format 1, and never to be changed.
const FORMAT_1 = `
  HSET|$:meta|format|1|partitions|1
  XADD|$|1-0|id|m1|payload|"a1"|key|a
  XADD|$|2-0|id|m2|payload|"a2"|key|a|headers|{"h":"v"}
  XADD|$|3-0|id|m3|payload|"b1"|key|b
  XGROUP|CREATE|$|billing|0
  XREADGROUP|GROUP|billing|gone|STREAMS|$|>
  XCLAIM|$|billing|waiting|0|1-0|RETRYCOUNT|3|JUSTID
  XCLAIM|$|billing|waiting|0|2-0|RETRYCOUNT|0|JUSTID
  XCLAIM|$|billing|gone|0|3-0|RETRYCOUNT|10|JUSTID
  HSET|$:group:billing|ordered|1|start|0-0|alone:gone|3-0 10|turn:gone|7
  ZADD|$:group:billing:leases|1000|gone
  ZADD|$:group:billing:due|1000|1-0
  HSET|$:group:billing:lines|line:a|1-0 2-0 2|key:1-0|a|next:1-0|2-0|key:2-0|a|line:b|3-0 3-0 1|key:3-0|b
  XADD|$:group:billing:dead|9-0|letter|m0|entry|0-1|attempts|10|error|no|id|m0|publishedAt|5|onlyGroup|billing|payload|"c1"
  HSET|$:group:billing:dead-index|m0|9-0
  SET|$:request:r|m1|PX|60000`;

async function load(scene, fixture) {
  for (const line of fixture.trim().split(/\n\s*/)) {
    await scene.send(line.replace('$', streamOf(scene)).split('|'), streamOf(scene));
  }
}

testOn('single', 'format 1 is read', async (scene) => {
  await load(scene, FORMAT_1);
  const topic = await topicOn(scene);
  expect(await topic.publish('again', { requestId: 'r' })).toEqual({ id: 'm1', duplicate: true });
  const subscription = await collect(topic, { ordered: true });
  await untilPending(topic, 0);
  expect(await lettersOf(topic)).toMatchObject([
    { id: 'm0', payload: 'c1', attempts: 10, error: 'no', publishedAt: 5, failedAt: 9 },
    { id: 'm3', payload: 'b1', attempts: 10, key: 'b' },
  ]);
  await topic.deadLetters('billing').replay('m0');
  await subscription.count(3);
  expect(subscription.seen).toMatchObject([
    { id: 'm1', payload: 'a1', attempt: 4, publishedAt: 1 },
    { id: 'm2', payload: 'a2', attempt: 1, headers: { h: 'v' } },
    { id: 'm0', payload: 'c1', attempt: 1, publishedAt: 5 },
  ]);
});

// The keys and fields that format 1 has gained. Never to be changed either.
const FORMAT_1_ADDITIONS = `
  HSET|$:meta|format|1|partitions|1|delays|2|nextDue|1000|nextTick|86400000
  ZADD|$:delayed|1000|0000000000010-k1|4102444800000|0000000000020-k2
  HSET|$:delayed:bodies|0-k1|000000000001 1 2 9 ré{"h":"v"}"due"|0-k2|000000000002 0 0 0 "later"
  SET|$:delayed:cancelled:0-k0|1|PX|60000
  HSET|$:schedules|timing:once|{"cron":"0 0 0 2 1 * 1970","timeZone":"UTC","missed":"latest"}|payload:once|"tick"|headers:once||after:once|5
  ZADD|$:ticks|86400000|once
  XADD|$|1-0|id|0-k3|payload|"ask"|requestId|open|replyGroup|billing
  XGROUP|CREATE|$|billing|0
  HSET|$:group:billing|ordered|0|start|0-0|paused|1|seekingUntil|5|seek|a1
  SET|$:group:billing:reply:open:key:|0-k3 waiting ab/1|PX|60000
  SET|$:request:open:key:|0-k3|PX|60000
  SET|$:group:billing:reply:done:key:a|0-k4 result {"n": 1}|PX|60000
  SET|$:request:done:key:a|0-k4|PX|60000
  XADD|$:group:billing:dead|9-0|letter|m0|entry|0-1|attempts|1|error|no|id|m0|publishedAt|5|onlyGroup|billing|failure|{"stack":"s","cause":"c"}|payload|1
  HSET|$:group:billing:dead-index|m0|9-0`;

testOn('single', "format 1's delays, schedules, replies and pauses are read", async (scene) => {
  await load(scene, FORMAT_1_ADDITIONS);
  const topic = await topicOn(scene);
  const group = topic.group('billing');
  expect(await topic.stats()).toMatchObject({ delayed: 2, groups: [{ paused: true }] });
  expect(await topic.schedules()).toMatchObject([{ name: 'once', nextAt: 86_400_000 }]);
  expect(await topic.deadLetters('billing').get('m0')).toMatchObject({ stack: 's', cause: 'c' });
  expect(await group.request(0, { requestId: 'done', key: 'a' })).toEqual({ n: 1 });
  expect([await topic.cancel('0-k0'), await topic.cancel('0-k2')]).toEqual([true, true]);
  await group.resume();
  const subscription = await collect(topic, { concurrency: 1 }, ({ payload }) => `${payload}ed`);
  expect(await group.request(0, { requestId: 'open' })).toBe('asked');
  await subscription.count(3);
  expect(subscription.seen).toMatchObject([
    { id: '0-k3' },
    { id: '0-k1', payload: 'due', requestId: 'r', key: 'é', headers: { h: 'v' }, dueAt: 1000 },
    { id: '0-once@86400000', payload: 'tick', key: 'once', dueAt: 86_400_000 },
  ]);
});

testOn(
  'cluster',
  'another partition count or format is refused before any write',
  async (scene) => {
    const bus = await busOn(scene);
    await bus.topic('orders', { partitions: 16 }).publish(1, { key: '123456789' });
    const keys = await scene.keys();
    const refuses = async (topic, text) => {
      const error = { code: 'FORMAT_MISMATCH', message: expect.stringContaining(text) };
      await expect(topic.publish(1, { key: '用户' })).rejects.toMatchObject(error);
      await expect(collect(topic)).rejects.toMatchObject(error);
      await expect(topic.stats()).rejects.toMatchObject(error);
    };
    for (const partitions of [1, 4, 128])
      await refuses(bus.topic('orders', { partitions }), 'has 16 partitions');
    await scene.send(['HSET', `${streamOf(scene)}:meta`, 'format', 3]);
    await refuses(bus.topic('orders', { partitions: 16 }), 'format 3');
    expect(await scene.keys()).toEqual(keys);
  },
);

// Never change a fixture: add one for a new format.
// In each, a message is a dead letter, and a consumer died with one in its handler and one behind that.
for (const [commit, publisher] of [
  ['fd3c894', '0-ef873f7f3f532645a29a'],
  ['c81cbc2', '0-kf6e026b4db6a0e9d8316'],
]) {
  testOn('cluster', `the messages that ${commit} stored open whole`, async (scene) => {
    await loadFixture(scene, import.meta.url, commit);
    const topic = await topicOn(scene);
    const repeats = [
      await topic.publish('bad', { key: 'a', requestId: 'once' }),
      ...(await topic.publishMany(['stuck', 'behind'], { key: 'Zoë', requestId: 'many' })),
    ];
    expect(repeats).toEqual([1, 2, 3].map((n) => ({ id: `${publisher}-${n}`, duplicate: true })));
    // Only c81cbc2 remembered the key with the request id.
    expect(await topic.publish('other', { key: 'c', requestId: 'once' })).toMatchObject({
      duplicate: commit === 'fd3c894',
    });

    const bad = { id: `${publisher}-1`, payload: 'bad', key: 'a', headers: { h: 'v' } };
    const stack = commit === 'fd3c894' ? undefined : expect.stringContaining('billing.js');
    expect(await lettersOf(topic)).toMatchObject([
      { ...bad, attempts: 2, error: 'Refused', stack },
    ]);
    expect(await topic.deadLetters('billing').replay(bad.id)).toBe(true);
    const { seen } = await collect(topic, { ordered: true });
    const under = (name) => seen.filter(({ key }) => key === name);
    await until(() => under('Zoë').length === 2 && under('a').length === 1);
    expect([...under('Zoë'), ...under('a')]).toMatchObject([
      { payload: 'stuck', attempt: 2 },
      { payload: 'behind', attempt: 1 },
      bad,
    ]);
    await untilPending(topic, 0);
    expect(scene.errors).toEqual([]);
  });
}

testOn(
  'cluster',
  'the delays, schedules and replies that c81cbc2 stored open whole',
  async (scene) => {
    await loadFixture(scene, import.meta.url, 'c81cbc2');
    const topic = await topicOn(scene);
    expect(await topic.group('billing').request('ask', { requestId: 'asked', key: 'b' })).toEqual({
      n: 1,
    });
    expect(await topic.schedules()).toMatchObject([
      { name: 'daily', cron: '0 9 * * *', timeZone: 'Europe/Paris', payload: 'tick' },
    ]);
    expect(await topic.publish('due', { delayMs: 1, key: 'é', requestId: 'soon' })).toMatchObject({
      duplicate: true,
    });
    expect(await topic.cancel('0-kf6e026b4db6a0e9d8316-7')).toBe(true);
    const { seen } = await collect(topic, { ordered: true });
    const find = (text) => until(() => seen.find(({ payload }) => payload === text));
    expect([await find('due'), await find('tick')]).toMatchObject([
      { key: 'é', requestId: 'soon' },
      { key: 'daily' },
    ]);
    expect(await topic.delayed()).toMatchObject([{ payload: 'later', dueAt: 4102444800000 }]);
    expect(scene.errors).toEqual([]);
  },
);

// Two groups, one of them ordered, each had a1 waiting for a retry and b1 in a handler when their
// process was killed. The last two messages are unread.
testOn(['single', 'cluster'], 'the backlogs that c81cbc2 stored carry on', async (scene) => {
  await loadFixture(scene, import.meta.url, 'c81cbc2-backlogs');
  const topic = await topicOn(scene);
  const format = () => scene.send(['HGET', `${streamOf(scene)}:meta`, 'format'], streamOf(scene));
  expect((await topic.stats()).groups).toMatchObject([
    { name: 'ordered', waiting: 5, running: 1, retrying: 1 },
    { name: 'unordered', waiting: 2, running: 3, retrying: 1 },
  ]);
  expect(await listOf(topic.group('ordered').find({ state: 'retrying' }))).toMatchObject([
    { payload: 'a1', attempts: 1 },
  ]);
  // Only looking leaves it usable for the processes that have not been upgraded.
  expect(await format()).toBe('1');

  const ofKeys = async (group) => {
    const subscription = await collect(topic, { group });
    await until(async () => {
      const { pending, waiting } = await groupOf(topic, group);
      return pending + waiting === 0;
    });
    return [...'abc'].map((key) =>
      subscription
        .attempts()
        .filter(([first]) => first === key)
        .join(),
    );
  };
  expect(await ofKeys('ordered')).toEqual(['a1#2,a2#1,a3#1,a4#1', 'b1#2,b2#1', 'c1#1']);
  const unordered = (await ofKeys('unordered')).map((each) => each.split(',').sort().join());
  expect(unordered).toEqual(['a1#2,a3#2,a4#1', 'b1#2,b2#2', 'c1#1']);
  expect([await format(), scene.errors]).toEqual(['2', []]);
  expect((await scene.keys()).join()).not.toMatch(SCHEDULER_KEYS);
});

testOn('single', 'a long key queue is upgraded in steps, through a lost reply', async (scene) => {
  const stream = streamOf(scene);
  const ids = range(1000).map((n) => `${n + 1}-0`);
  await load(scene, 'HSET|$:meta|format|1|partitions|1\nHSET|$:group:billing|ordered|1|start|0-0');
  await Promise.all(ids.map((id, n) => scene.send(['XADD', stream, id, 'payload', n, 'key', 'k'])));
  await scene.send(['XGROUP', 'CREATE', stream, 'billing', '$']);
  await scene.send(['XCLAIM', stream, 'billing', 'waiting', 0, ...ids, 'RETRYCOUNT', 0, 'FORCE']);
  await scene.send(['ZADD', `${stream}:group:billing:due`, 0, '1-0']);
  const { topic, proxy } = await topicBehindProxy(scene);
  const dropped = proxy.dropReply(/:lines 1 billing$/);
  const [subscription] = await Promise.all([collect(topic), dropped]);
  await untilPending(topic, 0);
  expect(subscription.payloads()).toEqual(range(1000));
});

testOn(
  'single',
  'a key that a consumer of c81cbc2 is running waits for its lease',
  async (scene) => {
    await loadFixture(scene, import.meta.url, 'c81cbc2-backlogs');
    const leases = `${streamOf(scene)}:group:ordered:leases`;
    const [name] = await scene.send(['ZRANGE', leases, 0, 0]);
    await scene.send(['ZADD', leases, Date.now() + 30_000, name]);
    const { topic, proxy } = await topicBehindProxy(scene);
    const subscription = await collect(topic, { group: 'ordered', leaseMs: 900 });
    await subscription.count(5);
    await untilRounds(proxy, 1);
    expect(subscription.payloads().sort()).toEqual(['a1', 'a2', 'a3', 'a4', 'c1']);
    await scene.send(['ZADD', leases, 0, name]);
    await subscription.count(7);
    expect(subscription.attempts().slice(5)).toEqual(['b1#2', 'b2#1']);
  },
);
