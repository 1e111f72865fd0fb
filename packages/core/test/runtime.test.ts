import { AsyncLocalStorage } from 'node:async_hooks';
import { runInNewContext } from 'node:vm';
import { deferred, testOn } from '@x/testkit/vitest';
import { expect, test, vi } from 'vitest';
import { checkKnownOptions, checkSynchronous, detached, Lifecycle, messageOf, Redis } from '../src';

const KNOWN = { commandTimeoutMs: true, durability: true, tags: true, ttlMs: true };

test.each([
  ['durabilty', 'durability'],
  ['tag', 'tags'],
  ['TTL', 'ttlMs'],
  ['timeout', 'commandTimeoutMs'],
])('the unknown option %s throws, and names %s', (option, nearest) => {
  expect(() => checkKnownOptions('set', { unset: undefined, [option]: 1 }, KNOWN)).toThrow(
    expect.objectContaining({ code: 'UNKNOWN_OPTION', option, nearest }),
  );
});

test.each([5, null, [], new Date(), new Map(), Promise.resolve({}), AbortSignal.abort()])(
  'what is no object of options throws (%#)',
  (options) =>
    expect(() => checkKnownOptions('set', options, KNOWN)).toThrow(/options must be an object/),
);

test('an option that was built from data gives a short error', () => {
  expect(() => checkKnownOptions('set', { ['x'.repeat(1e4)]: 1 }, KNOWN)).toThrow(/^.{60,300}$/);
  expect(() => checkKnownOptions('set', { constructor: 1 }, KNOWN)).toThrow(/"constructor"/);
});

test('a promise from a synchronous callback throws, from any realm', () => {
  expect(checkSynchronous('retry', 5)).toBe(5);
  for (const result of [Promise.reject(new Error('unheard')), runInNewContext('(async () => 1)()')])
    expect(() => checkSynchronous('retry', result)).toThrow(/retry must be synchronous/);
});

testOn(
  'single',
  'the earlier of two close deadlines counts, and names its cause',
  async (scene) => {
    const lifecycle = new Lifecycle(
      new Redis(await scene.connect(), { name: 'p' }, scene.options),
      'It',
      {},
    );
    void lifecycle.track(deferred().promise);
    await Promise.all([Infinity, 20, 3_600_000].map((drainMs) => lifecycle.close({ drainMs })));
    expect(lifecycle.signal.reason).toMatchObject({ code: 'CLOSED' });
    expect(scene.errors).toMatchObject([
      { code: 'DRAIN_TIMEOUT', drainMs: 20, message: expect.stringContaining('awaits close()') },
    ]);
  },
);

test('detached work starts in an empty context, and leaves nothing in it', async () => {
  const tenant = new AsyncLocalStorage();
  const read = async () => {
    await null;
    return tenant.getStore();
  };
  detached(() => tenant.enterWith('leaked'));
  expect(await tenant.run('acme', () => Promise.all([detached(read), read()]))).toEqual([
    undefined,
    'acme',
  ]);
  tenant.disable();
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

testOn(
  'single',
  'with no onError, a warning does not swallow one with another code',
  async (scene) => {
    const { report } = new Redis(await scene.connect(), { name: 'p' }, {});
    const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => undefined);
    scene.defer(() => warn.mockRestore());
    for (const code of [undefined, 'UNAVAILABLE', 'UNAVAILABLE', 'DEAD_LETTER', undefined])
      report(Object.assign(new Error(), { code }));
    expect(warn.mock.calls.map(([{ code }]) => code)).toEqual([
      undefined,
      'UNAVAILABLE',
      'DEAD_LETTER',
    ]);
  },
  { alone: true },
);
