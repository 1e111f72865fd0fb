import { seededRandom, testOn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { all, eventsOf, range, storeOn } from './support';

/** The store as plain arrays. */
class Model {
  aggregates = new Map();
  log = [];

  append(id, values, { expectedVersion, requestId }) {
    const aggregate = this.aggregates.get(id) ?? { values: [], requests: new Map() };
    if (aggregate === 'erased') return 'AGGREGATE_ERASED';
    const first = aggregate.requests.get(requestId);
    if (first && `${first.values}` !== `${values}`) return 'REQUEST_MISMATCH';
    if (first) return { version: first.version, duplicate: true };
    if (expectedVersion !== 'any' && expectedVersion !== aggregate.values.length) {
      return expectedVersion === 0 ? 'AGGREGATE_EXISTS' : 'VERSION_CONFLICT';
    }
    for (const value of values) this.log.push([id, aggregate.values.push(value), value]);
    if (requestId !== undefined)
      aggregate.requests.set(requestId, { values, version: aggregate.values.length });
    this.aggregates.set(id, aggregate);
    return { version: aggregate.values.length, duplicate: false };
  }

  erase(id) {
    const hadEvents = this.aggregates.get(id)?.values !== undefined;
    if (this.aggregates.get(id) !== 'erased') this.log.push([id]);
    this.aggregates.set(id, 'erased');
    return hadEvents;
  }
}

for (const seed of [1, 2, 3]) {
  testOn('single', `random batches agree with a model, seed ${seed}`, async (scene) => {
    const [store, model, below] = [await storeOn(scene), new Model(), seededRandom(seed)];
    const anyId = () => `${['a', 'a:b', '{a}', '%7Ba%7D', 'é 1'][below(5)]}${below(3)}`;
    for (let round = 0; round < 60; round++) {
      const appends = range(0, below(8)).map(() => {
        const id = anyId();
        const version = model.aggregates.get(id)?.values?.length ?? 0;
        const expectedVersion = ['any', version, version, below(4)][below(4)];
        const options = { expectedVersion, requestId: below(2) ? below(12) : undefined };
        const values = range(0, below(3)).map(() => below(2));
        const actual = store.append(id, eventsOf(...values), options).then(
          ({ version, duplicate }) => ({ version, duplicate }),
          ({ code }) => code,
        );
        return { actual, expected: model.append(id, values, options) };
      });
      for (const { actual, expected } of appends) expect(await actual).toEqual(expected);
      const id = anyId();
      if (below(12) === 0) expect(await store.erase(id)).toBe(model.erase(id));
    }
    const isKept = (id) => model.aggregates.get(id) !== 'erased';
    expect(
      await all(store.readAll(), (e) => [e.position.offset, e.aggregateId, e.version, e.data]),
    ).toEqual(model.log.map((entry, n) => [n + 1, ...entry]).filter(([, id]) => isKept(id)));
    expect(await all(store.ids())).toEqual([...model.aggregates.keys()].filter(isKept).sort());
  });
}
