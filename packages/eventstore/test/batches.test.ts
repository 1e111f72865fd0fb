import { testEverywhere, testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { ANY, caughtUp, eventsOf, failureOf, range, storeOn } from './support';

const dataIn = (events) => events.map(({ data }) => data);

testEverywhere('batches are full across pages, and an erasure comes between two', async (scene) => {
  const store = await storeOn(scene);
  await store.append('a', eventsOf(...range(1, 250)), ANY);
  await store.erase('gone');
  await store.append('b', eventsOf(251, 252), ANY);
  const seen = [];
  const onErase = ({ aggregateId }) => seen.push(aggregateId);
  await caughtUp(
    await store.subscribeBatch('list', (events) => seen.push(dataIn(events)), { onErase }),
  );
  expect(seen).toEqual([range(1, 100), range(101, 200), range(201, 250), 'gone', [251, 252]]);
});

testOn('single', 'a batch waits for more, until it is full or its time is up', async (scene) => {
  const store = await storeOn(scene);
  const [patient, brief] = [[], []];
  const options = { maxSize: 3, maxWaitMs: 600_000 };
  const first = await store.subscribeBatch(
    'patient',
    (events) => patient.push(dataIn(events)),
    options,
  );
  await store.subscribeBatch('brief', (events) => brief.push(...dataIn(events)), { maxWaitMs: 30 });
  for (const n of range(1, 4)) {
    await store.append('a', eventsOf(n), ANY);
    await until(() => brief.includes(n));
  }
  await until(() => patient.length > 0);
  await first.close();
  expect([patient, await store.subscription('patient').lag()]).toEqual([[[1, 2, 3]], 1]);
});

testOn(
  'single',
  'a batch that fails is split, so that only its culprit is skipped',
  async (scene) => {
    const store = await storeOn(scene);
    await store.append('a', eventsOf(...range(1, 12)), ANY);
    const seen = [];
    const handler = (events) => {
      if (dataIn(events).includes(7)) throw new Error('seven');
      seen.push(dataIn(events));
    };
    await store.subscribeBatch('list', handler, { maxSize: 4 });
    const list = store.subscription('list');
    await list.skip((await failureOf(list)).position);
    await caughtUp(list);
    expect(seen).toEqual([[1, 2, 3, 4], [5], [6], [8, 9, 10, 11], [12]]);
    expect(scene.errors[0]).toMatchObject({ code: 'HANDLER_FAILED', offset: 5 });
  },
);

testOn('single', "a batch ends at its partition's share of the bytes", async (scene) => {
  const store = await storeOn(scene, { partitions: 128 });
  await store.append(
    'a',
    eventsOf(...range(1, 8).map((n) => 'x'.repeat(n === 6 ? 70_000 : 30_000))),
    ANY,
  );
  const sizes = [];
  await caughtUp(await store.subscribeBatch('list', (events) => sizes.push(events.length)));
  expect(sizes).toEqual([3, 2, 1, 2]);
});

testOn(
  'single',
  'an erasure ends the wait of a batch, which leaves the erased events out',
  async (scene) => {
    const store = await storeOn(scene);
    const seen = [];
    await store.append('kept', eventsOf(1), ANY);
    await store.append('gone', eventsOf(2), ANY);
    await store.erase('gone');
    await caughtUp(
      await store.subscribeBatch('list', (events) => seen.push(dataIn(events)), {
        maxWaitMs: 600_000,
      }),
    );
    expect(seen).toEqual([[1]]);
  },
);
