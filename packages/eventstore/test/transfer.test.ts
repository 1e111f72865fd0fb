import { testEverywhere, testOn, testOnOwn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createRepository } from '../src';
import {
  ANY,
  all,
  codeOf,
  dataOf,
  eventsOf,
  keyOf,
  range,
  storeBehindProxy,
  storeOn,
} from './support';

const twoStores = (scene, from = 1, to = 1) =>
  Promise.all([
    storeOn(scene, { partitions: from }),
    storeOn(scene, { name: 'copy', partitions: to }),
  ]);

async function contentsOf(store) {
  return Promise.all((await all(store.ids())).map((id) => all(store.read(id))));
}

const throughJson = (records) => all(records, (record) => JSON.parse(JSON.stringify(record)));
const request = (requestId) => ({ ...ANY, requestId });

testEverywhere(
  'a live store moves in two passes, with ids, times, requests and erasures',
  async (scene) => {
    const [source, target] = await twoStores(scene, 4, 7);
    const ids = [...range(1, 40), 'Zoë {7}\r\n"\\/\0'];
    const round = (n) =>
      Promise.all(ids.map((id) => source.append(id, eventsOf(n, `é${id}`), request(`${id}/${n}`))));
    for (const n of range(1, 15)) await round(n);
    await source.append(
      'large',
      eventsOf('x'.repeat(600_000), 'y'.repeat(600_000), 'z'),
      request('large'),
    );
    await source.erase(ids.shift());
    await source.erase('barred');
    const records = await throughJson(source.export());
    const first = await target.import(records);
    expect(first).toMatchObject({ imported: 40 * 30 + 3 + 2, skipped: 0 });

    await round(16);
    await source.erase(ids.shift());
    const second = await target.import(source.export({ after: first.resumeToken }));
    expect(second).toMatchObject({ imported: 39 * 2 + 1, skipped: 0 });
    expect(await target.import(records)).toMatchObject({ imported: 0, skipped: first.imported });
    expect(await contentsOf(target)).toEqual(await contentsOf(source));
    const repeats = ids.flatMap((id) =>
      [1, 16].map((n) => target.append(id, eventsOf(n, `é${id}`), request(`${id}/${n}`))),
    );
    expect(await Promise.all(repeats)).toMatchObject(
      ids.flatMap(() => [2, 32].map((version) => ({ version, duplicate: true }))),
    );
    const erased = await Promise.all([1, 2, 'barred'].map((id) => codeOf(target.version(id))));
    expect(erased).toEqual(Array(3).fill('AGGREGATE_ERASED'));
    expect(await all(target.readAll())).toHaveLength(39 * 32 + 3);
  },
);

testOn(
  'single',
  'payloads are copied as they are stored, even if they do not decode',
  async (scene) => {
    const codec = { stringify: ({ type }) => ` ${type}  1.0\n`, parse: expect.unreachable };
    const [source, target] = await Promise.all([
      storeOn(scene, { codec }),
      storeOn(scene, { name: 'copy' }),
    ]);
    await source.append('a', [{ type: 'é' }], ANY);
    await target.import(source.export());
    const key = keyOf(scene, 'events:a');
    const stored = await Promise.all(
      [key, key.replace('order', 'copy')].map((each) => scene.send(['LINDEX', each, 0])),
    );
    expect(stored).toEqual([expect.stringContaining('  é  1.0\n'), stored[0]]);
  },
);

testOn(
  'single',
  'an aggregate that grows during the export keeps its request ids',
  async (scene) => {
    const [source, target] = await twoStores(scene);
    await Promise.all(range(1, 1050).map((n) => source.append('hot', eventsOf(n), request(n))));
    async function* busy() {
      for await (const record of source.export()) {
        // The last page has been fetched by now, and the aggregate's length has not.
        if (record.version === 128) await all(source.read('hot'));
        if (record.version === 128) await source.append('hot', eventsOf(0), request('late'));
        if (record.version === 1000) await source.append('hot', eventsOf(0), request('later'));
        yield record;
      }
    }
    await target.import(busy());
    const version = await target.version('hot');
    expect(version).toBeLessThan(1052);
    expect(await scene.send(['HLEN', keyOf(scene, 'requests:hot').replace('order', 'copy')])).toBe(
      version,
    );
  },
);

testOn(
  'single',
  'an import goes on from its last progress, through lost replies',
  async (scene) => {
    const source = await storeOn(scene, { partitions: 2 });
    const { store: target, proxy } = await storeBehindProxy(scene, { name: 'copy' });
    await Promise.all(
      range(1, 30).map((id) => source.append(id, eventsOf(...range(1, 100)), request(id))),
    );
    const [controller, tokens] = [new AbortController(), []];
    const onProgress = (token) => tokens.push(token) && controller.abort('crash');
    const dropped = proxy.dropReply('}:imported');
    await expect(
      target.import(source.export(), { onProgress, signal: controller.signal }),
    ).rejects.toBe('crash');
    await dropped;
    const { imported, skipped } = await target.import(source.export({ after: tokens[0] }));
    expect(imported + skipped).toBeLessThan(3000);
    expect(await contentsOf(target)).toEqual(await contentsOf(source));
    expect(await all(target.readAll())).toHaveLength(3000);
    const repeats = await Promise.all(
      range(1, 30).map((id) => target.append(id, eventsOf(...range(1, 100)), request(id))),
    );
    expect(repeats).toMatchObject(Array(30).fill({ duplicate: true }));
  },
);

testOn('single', 'two histories of one aggregate are never mixed', async (scene) => {
  const [source, target] = await twoStores(scene);
  const refusal = (version) => ({ code: 'HISTORY_CONFLICT', aggregateId: 'a', version });
  await source.append('a', eventsOf('theirs'), request('r'));
  const first = await all(source.export());
  await source.append('a', eventsOf('next'), ANY);
  const after = first.at(-1).resumeToken;
  await expect(target.import(source.export({ after }))).rejects.toMatchObject(refusal(2));
  await target.append('a', eventsOf('ours'), ANY);
  await expect(target.import(first)).rejects.toMatchObject(refusal(1));
  await expect(target.import(source.export({ after }))).rejects.toMatchObject(refusal(1));
  await source.erase('a');
  await expect(target.import(source.export())).rejects.toMatchObject(refusal(1));
  expect(await target.append('a', eventsOf('r'), request('r'))).toMatchObject({ duplicate: false });
  expect(await dataOf(target.read('a'))).toEqual(['ours', 'r']);
});

testOn('single', 'a bad record or token is refused by name, and stores nothing', async (scene) => {
  const [source, target] = await twoStores(scene);
  await source.append('a', eventsOf(1, 2), request('r'));
  const [event, next, requests, { resumeToken }] = await all(source.export());
  const bad = {
    record: JSON.stringify(event),
    format: { ...event, format: 2 },
    kind: { ...event, kind: 'Event' },
    id: { ...event, id: 'x y' },
    previousId: { ...next, previousId: undefined },
    version: { ...event, version: 0 },
    recordedAt: { ...event, recordedAt: new Date().toJSON() },
    payload: { ...event, payload: {} },
    aggregateId: { ...event, aggregateId: '' },
    requests: { ...requests, requests: [] },
    to: { ...requests, requests: [{ id: 'r', from: 3, to: 1 }] },
    origin: { format: 1, kind: 'erasure', aggregateId: 'a', origin: 1 },
  };
  for (const [argument, record] of Object.entries(bad)) {
    const message = expect.stringContaining('record 2');
    await expect(target.import([event, record])).rejects.toMatchObject({ argument, message });
  }
  await expect(target.import(source)).rejects.toMatchObject({ argument: 'records' });
  expect(await all(target.ids())).toEqual([]);
  const codes = [resumeToken, '2', '1.x', 5].map((after) => codeOf(all(target.export({ after }))));
  expect(await Promise.all(codes)).toEqual(['CURSOR_LOST', ...Array(3).fill('INVALID_CURSOR')]);
});

testOnOwn(
  'single',
  'a server at maxmemory stops an import, which can be repeated',
  async (scene) => {
    const [source, target] = await twoStores(scene);
    await Promise.all(
      range(1, 40).map((id) =>
        source.append(id, eventsOf(...Array(100).fill('x'.repeat(1000))), ANY),
      ),
    );
    const records = await all(source.export());
    const [, used] = /used_memory:(\d+)/.exec(await scene.send(['INFO', 'memory']));
    await scene.send(['CONFIG', 'SET', 'maxmemory', Number(used) + 2_000_000]);
    expect(await codeOf(target.import(records))).toBe('UNAVAILABLE');
    await scene.send(['CONFIG', 'SET', 'maxmemory', 0]);
    expect((await target.import(records)).imported).toBeGreaterThan(0);
    expect(await all(target.readAll(), ({ id }) => id)).toEqual(
      await all(source.readAll(), ({ id }) => id),
    );
  },
);

testOn('single', 'an import names a key that holds something else', async (scene) => {
  const [source, target] = await twoStores(scene);
  for (const id of ['a', 'b']) await source.append(id, eventsOf(1), request('r'));
  for (const rest of ['events:b', 'requests:b']) {
    const key = keyOf(scene, rest).replace('order', 'copy');
    await scene.send(['SET', key, 'theirs']);
    await expect(target.import(source.export())).rejects.toMatchObject({
      code: 'CORRUPT_DATA',
      key,
    });
    await scene.send(['DEL', key]);
  }
  await target.import(source.export());
  expect(await contentsOf(target)).toEqual(await contentsOf(source));
});

testOnOwn(
  'sentinel',
  'with durability, only confirmed events are exported',
  async (scene, sentinel) => {
    const store = await storeOn(scene, { durability: { replicas: 1, timeoutMs: 300 } });
    await until(() => store.append('a', eventsOf('kept'), request('kept')));
    const [, , { resumeToken }] = await until(() => all(store.export()));
    await sentinel.stopReplication();
    expect(await codeOf(store.append('a', eventsOf('unconfirmed'), ANY))).toBe('NOT_DURABLE');
    const first = store.export({ after: resumeToken })[Symbol.asyncIterator]().next();
    expect(await codeOf(first)).toBe('NOT_DURABLE');
  },
);

const decideOn = (scene, store) => {
  const repository = scene.use(createRepository(store, { initial: () => 0, evolve: (n) => n + 1 }));
  return (id, events, requestId = 'w') => repository.execute(id, () => events, { requestId });
};

testOn(['single', 'cluster'], 'a refusal between the passes stays a refusal', async (scene) => {
  const [source, target] = await twoStores(scene, 1, 3);
  const third = await storeOn(scene, { name: 'third' });
  await source.append('a', eventsOf(1), ANY);
  const { resumeToken } = await target.import(source.export());
  // All but the first have no events, and they fill more than a page.
  const ids = ['a', ...range(1, 600)];
  const refuse = decideOn(scene, source);
  await Promise.all([...ids, 'gone'].map((id) => refuse(id, [])));
  await source.erase('gone');
  await target.import(source.export({ after: resumeToken }));
  await third.import(target.export());
  for (const store of [target, third]) {
    const repeat = decideOn(scene, store);
    const results = await Promise.all(ids.map((id) => repeat(id, eventsOf('withdrawn'))));
    expect(results.flatMap(({ events }) => events)).toHaveLength(0);
  }
  expect(await scene.send(['ZSCORE', keyOf(scene, 'refused'), 'gone'])).toBeNull();
});

testOn('single', 'a refusal after the end of a pass waits for its events', async (scene) => {
  const [source, target] = await twoStores(scene);
  const refuse = decideOn(scene, source);
  await source.append('a', eventsOf(1), ANY);
  await refuse('a', [], 'early');
  async function* busy() {
    for await (const record of source.export()) {
      yield record;
      if (record.kind !== 'requests' || (await source.version('a')) > 1) continue;
      await source.append('a', eventsOf(2), ANY);
      await refuse('a', []);
    }
  }
  const { resumeToken } = await target.import(busy());
  expect(await target.version('a')).toBe(1);
  await target.import(source.export({ after: resumeToken }));
  expect(await decideOn(scene, target)('a', eventsOf(3))).toMatchObject({ version: 2, events: [] });
});
