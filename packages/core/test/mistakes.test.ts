import { AsyncLocalStorage } from 'node:async_hooks';
import { runInNewContext } from 'node:vm';
import { deferred, testOn } from '@x/testkit/vitest';
import { expect, test, vi } from 'vitest';
import { createLockContext, DurableRedis, Lifecycle, messageOf, outsideLocks, Redis } from '../src';

const KNOWN = { commandTimeoutMs: true, durability: true, tags: true, ttlMs: true };

testOn('single', 'an unknown option is reported once, with the nearest name', async (scene) => {
  const options = { ...scene.options, durability: { replicas: 1, timeout: 5 } };
  const { mistakes } = scene.use(new DurableRedis(await scene.connect(), 'p', options));
  const given = { durabilty: {}, tag: 'a', TTL: 1, constructor: 1, unset: undefined, ttlMs: 1 };
  expect(mistakes.checkOptions('set', given, KNOWN)).toBe(given);
  mistakes.checkOptions('set', given, KNOWN);
  expect(scene.errors).toMatchObject([
    { code: 'UNKNOWN_OPTION', option: 'timeout', nearest: 'timeoutMs' },
    { code: 'UNKNOWN_OPTION', option: 'durabilty', nearest: 'durability' },
    { option: 'tag', nearest: 'tags', message: expect.stringContaining('not an option of set') },
    { option: 'TTL', nearest: 'ttlMs' },
    { option: 'constructor' },
  ]);
});

testOn('single', 'options that are built from data give a bounded report', async (scene) => {
  const { mistakes } = new Redis(await scene.connect(), 'p', scene.options);
  for (let n = 0; n < 500; n++) mistakes.checkOptions('set', { [`${n}`.padEnd(1e4)]: 1 }, KNOWN);
  expect(scene.errors).toHaveLength(100);
  expect(Math.max(...scene.errors.map(({ message }) => message.length))).toBeLessThan(300);
});

testOn(
  'single',
  'with no onError, each mistake is one warning for the whole process',
  async (scene) => {
    const client = await scene.connect();
    const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => undefined);
    scene.defer(() => warn.mockRestore());
    for (let n = 0; n < 3; n++) {
      new Redis(client, 'p', {}).mistakes.checkOptions(scene.prefix, { tag: 1, ttl: 1 }, KNOWN);
    }
    expect(warn.mock.calls).toMatchObject([[{ option: 'tag' }], [{ option: 'ttl' }]]);
  },
  { alone: true },
);

testOn('single', 'a promise from a synchronous callback is reported once', async (scene) => {
  const { mistakes } = new Redis(await scene.connect(), 'p', scene.options);
  const results = [
    5,
    undefined,
    Promise.reject(new Error('unheard')),
    runInNewContext('(async () => 1)()'),
  ];
  expect(results.map((result) => mistakes.checkSynchronous('retry', result))).toEqual([
    true,
    true,
    false,
    false,
  ]);
  expect(scene.errors).toMatchObject([{ code: 'INVALID_ARGUMENT', argument: 'retry' }]);
});

testOn(
  'single',
  'the earlier of two close deadlines counts, and names its cause',
  async (scene) => {
    const lifecycle = new Lifecycle(new Redis(await scene.connect(), 'p', scene.options), 'It', {});
    void lifecycle.track(deferred().promise);
    await Promise.all([Infinity, 20, 3_600_000].map((drainMs) => lifecycle.close({ drainMs })));
    expect(lifecycle.signal.reason).toMatchObject({ code: 'CLOSED' });
    expect(scene.errors).toMatchObject([
      { code: 'DRAIN_TIMEOUT', drainMs: 20, message: expect.stringContaining('awaits close()') },
    ]);
  },
);

test("work outside the locks keeps the user's context", async () => {
  const [first, second, tenant] = [
    createLockContext(),
    createLockContext(),
    new AsyncLocalStorage(),
  ];
  const read = async () => {
    await null;
    return [first, second, tenant].map((storage) => storage.getStore());
  };
  const inside = (work) => tenant.run('acme', () => first.run(1, () => second.run(2, work)));
  expect(await inside(() => Promise.all([outsideLocks(read), read()]))).toEqual([
    [undefined, undefined, 'acme'],
    [1, 2, 'acme'],
  ]);
});

test.each([
  [undefined, 'undefined'],
  [Object.create(null), '[Object: null prototype] {}'],
  [{ status: 503 }, '{ status: 503 }'],
  [
    Object.defineProperty(new Error(), 'message', { get: () => JSON.parse('') }),
    'an error that cannot be read',
  ],
  [Symbol('odd'), 'Symbol(odd)'],
  [Object.assign(new Error(), { message: { a: 1 } }), '{ a: 1 }'],
  [runInNewContext('new Error("NOSCRIPT")'), 'NOSCRIPT'],
])('anything that is thrown has a message (%#)', (thrown, message) => {
  expect(messageOf(thrown)).toBe(message);
});
