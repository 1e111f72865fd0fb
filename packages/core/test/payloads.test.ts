import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { checkTime, devalueCodec, jsonCodec, Payloads } from '../src';

const cycle = { list: [] };
cycle.list.push(cycle);

test.each([
  [{ a: [1, new Map()] }, 'value.a[1] is of type Map'],
  [{ a: new Set([1]) }, 'value.a is of type Set'],
  [{ a: { b: NaN } }, 'value.a.b is NaN'],
  [[undefined], 'value[0] is undefined'],
  [undefined, 'value is undefined'],
  [{ id: 1n }, 'value.id is a bigint'],
  [{ at: new Date(NaN) }, 'value.at is an invalid Date'],
  [{ bytes: Buffer.from('a') }, 'value.bytes is of type Uint8Array'],
  [cycle, 'value.list[0] is a cycle'],
])('JSON refuses what it would lose, and names the path (%#)', (value, message) => {
  expect(() => new Payloads({}, jsonCodec).encode('payload', value)).toThrow(
    expect.objectContaining({
      code: 'INVALID_ARGUMENT',
      message: expect.stringContaining(message),
    }),
  );
});

test('JSON takes dates, absent fields, shared objects and class instances', () => {
  const shared = { n: 1 };
  const point = new (class {
    x = 1;
  })();
  expect(
    jsonCodec.stringify({ at: new Date(0), no: undefined, two: [shared, shared], point }),
  ).toBe('{"at":"1970-01-01T00:00:00.000Z","two":[{"n":1},{"n":1}],"point":{"x":1}}');
});

test('devalue gives back what went in, also through UTF-8', () => {
  const value = {
    at: new Date(5),
    id: 2n ** 70n,
    map: new Map([[1, new Set(['a'])]]),
    bytes: Buffer.from('héllo'),
    none: Buffer.alloc(0),
    cut: '😀'.slice(0, 1),
  };
  const stored = Buffer.from(devalueCodec.stringify(value)).toString();
  expect(devalueCodec.parse(stored)).toStrictEqual(value);
});

test('devalue sends a class through its toJSON, and refuses one without', () => {
  class Cents {
    toJSON() {
      return 0;
    }
  }
  expect(devalueCodec.parse(devalueCodec.stringify({ price: new Cents() }))).toEqual({ price: 0 });
  expect(() => devalueCodec.stringify({ shop: new (class {})() })).toThrow(/value\.shop.*toJSON/);
});

test('a write checks the round trip and stores the input, and a read gives the output', () => {
  const lengths = new Payloads({ schema: z.string().transform((text) => text.length) }, jsonCodec);
  expect(lengths.encode('value', 'abc')).toBe('"abc"');
  expect(lengths.decode('"abc"')).toBe(3);
  const dates = new Payloads({ schema: z.object({ at: z.date() }) }, jsonCodec);
  expect(() => dates.encode('value', { at: new Date() })).toThrow(/fails the schema \(value\.at:/);
});

test('an asynchronous schema is awaited', async () => {
  const even = new Payloads({ schema: z.number().refine(async (n) => n % 2 === 0) }, jsonCodec);
  await expect(even.encode('value', 2)).resolves.toBe('2');
  await expect(even.encode('value', 3)).rejects.toMatchObject({ code: 'INVALID_ARGUMENT' });
});

test('the size limit counts bytes', () => {
  expect(() => new Payloads({ maxValueBytes: 5 }, jsonCodec).encode('value', 'éé')).toThrow(
    expect.objectContaining({ code: 'TOO_LARGE', size: 6, limit: 5 }),
  );
});

test('a Date of another realm is a Date', () => {
  const value = runInNewContext('({ at: new Date(5), seen: new Map([[1, [new Date(6)]]]) })');
  expect(devalueCodec.parse(devalueCodec.stringify(value))).toStrictEqual({
    at: new Date(5),
    seen: new Map([[1, [new Date(6)]]]),
  });
  expect(checkTime('at', value.at)).toBe(5);
  expect(() => jsonCodec.stringify(runInNewContext('new Date(NaN)'))).toThrow('an invalid Date');
});

test('an asynchronous schema of another realm is awaited', async () => {
  const validate = runInNewContext('async (value) => ({ value: value + 1 })');
  const payloads = new Payloads({ schema: { '~standard': { validate } } }, jsonCodec);
  await expect(payloads.decode('1')).resolves.toBe(2);
});

test.each([
  ['devalue', devalueCodec],
  ['JSON', jsonCodec],
])('%s keeps an own __proto__ field as a field', (_name, codec) => {
  const text = '{"a":1,"__proto__":{"isAdmin":true},"list":[{"__proto__":null}]}';
  const copy = codec.parse(codec.stringify(JSON.parse(text)));
  expect(JSON.stringify(copy)).toBe(text);
  expect(Object.getPrototypeOf(copy)).toBe(Object.prototype);
});

class Money {
  #cents;
  constructor(cents) {
    this.#cents = cents;
  }
  get cents() {
    return this.#cents;
  }
}
class Account {
  owner = 'Zoë';
  #balance = 5;
  balance() {
    return this.#balance;
  }
}
const hidden = new WeakMap();
class Compiled {
  cents() {
    return hidden.get(this);
  }
}

test.each([
  new Money(950),
  new (class extends Money {})(950),
  new Account(),
  new Compiled(),
  Object.defineProperty(
    new (class Tagged {
      a = 1;
    })(),
    'secret',
    { value: 1 },
  ),
  runInNewContext('new (class Old { constructor() { this.a = __classPrivateFieldSet(); } })()', {
    __classPrivateFieldSet: () => 1,
  }),
  Object.create({ cents: 950 }),
])('JSON refuses an instance whose state would not come back (%#)', (price) => {
  expect(() => new Payloads({}, jsonCodec).encode('payload', { price })).toThrow(
    /value\.price is a \w* with private fields, getters or inherited data/,
  );
});

test('JSON takes a data class with methods, one with toJSON, and plain objects of any kind', () => {
  class Point {
    x = 1;
    #twice() {
      return this.x * 2;
    }
    double() {
      return this.#twice();
    }
  }
  class Price extends Money {
    toJSON() {
      return this.cents;
    }
  }
  const bare = Object.assign(Object.create(null), { a: 1 });
  expect(jsonCodec.stringify([new Point(), new Price(950), bare, runInNewContext('({})')])).toBe(
    '[{"x":1},950,{"a":1},{}]',
  );
});

test('a huge value is refused before it is encoded', () => {
  const limit = 2 ** 20;
  const doubling = Array.from({ length: 40 }).reduce((inner) => [inner, inner], []);
  const strings = Array.from({ length: 400 }, (_, n) => String(n).padEnd(limit / 4));
  const bytes = Buffer.alloc(2 * limit);
  bytes.toString = () => expect.unreachable();
  for (const [codec, value] of [
    [jsonCodec, doubling],
    [jsonCodec, strings],
    [devalueCodec, strings],
    [devalueCodec, { bytes }],
  ]) {
    expect(() => new Payloads({ maxValueBytes: limit }, codec).encode('value', value)).toThrow(
      expect.objectContaining({ code: 'TOO_LARGE', size: expect.toSatisfy((n) => n < 3 * limit) }),
    );
  }
});

test.each([jsonCodec, devalueCodec])('a value of exactly the limit is taken (%#)', (codec) => {
  for (const value of [{ a: ['é', 1, null, {}], b: undefined }, [[], [[]]], '', 0, ['x', 'x']]) {
    const text = codec.stringify(value);
    const payloads = new Payloads({ maxValueBytes: Buffer.byteLength(text) }, codec);
    expect(payloads.encode('value', value)).toBe(text);
  }
});
