import { testEverywhere, testOn, testOnOwn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createScripts } from '../src';
import { INCREMENT, outcomeOf, scriptsOn } from './support';

testEverywhere('a reply is what EVAL gives, with undefined for nothing', async (scene) => {
  const client = await scene.connect();
  for (const [lua, reply] of [
    ['return 7', 7],
    ["return 'Zoë 用户'", 'Zoë 用户'],
    ['return true', 1],
    ['return false', undefined],
    ['local nothing -- and a last line that is a comment', undefined],
    ["return { 1, false, { 'a' }, {} }", [1, null, ['a'], []]],
    ["return redis.status_reply('DONE')", 'DONE'],
    ["return { 'CORRUPT_DATA', 'failed' }", ['CORRUPT_DATA', 'failed']],
    ['\uFEFFlocal a = 1\r\nreturn a\r\n', 1],
  ])
    expect(await outcomeOf(scene, client, lua), lua).toEqual(reply);
});

testEverywhere("keys get the client's keyPrefix once, and arguments stay data", async (scene) => {
  const client = await scene.connect({ keyPrefix: scene.prefix });
  const lua =
    "redis.call('SET', KEYS[1], 1) return { KEYS, { #ARGV, unpack(ARGV, 1, 4) }, string.byte(ARGV[5], 2) }";
  const args = ["]] error('x')", '', 1.5, 2n ** 70n, new Uint8Array([0, 255])];
  const [keys, echoed, byte] = await outcomeOf(scene, client, lua, { keys: [7], args });
  expect([keys, echoed, byte]).toEqual([
    [`${scene.prefix}7`],
    [5, ...args.slice(0, 4).map(String)],
    255,
  ]);
  expect(await scene.keys()).toEqual(keys);
});

testEverywhere("a script's own error has its name and line", async (scene) => {
  const client = await scene.connect();
  await scene.send(['SET', scene.prefix, 'text']);
  for (const [lua, line, reason] of [
    ["local a\n\nerror('sold out')", 3, /^sold out$/],
    ['local a\r\nreturn a.b', 2, /attempt to index/],
    ["local function f()\n  redis.call('LPOP', KEYS[1])\nend\nf()", 2, /^WRONGTYPE/],
    ["\nredis.call('NOTHING')", 2, /unknown .*command/i],
    ["\n\nerror({ err = 'MINE no' })", 3, /^MINE no$/],
    ['\nreturn undeclared', 2, /nonexistent global/],
    ['local a = 1\nlocal = 2', 2, /expected/],
    ['if true then\n  return 1\n', 2, /'end' expected/],
    ["return { err = 'sold out' }", undefined, /^sold out$/],
    ["return { ok = 'paid', balance = 5 }", undefined, /named fields/],
  ]) {
    expect(await outcomeOf(scene, client, lua), lua).toMatchObject({
      code: 'SCRIPT_ERROR',
      script: 'mine',
      line,
      reason: expect.stringMatching(reason),
      message: expect.stringContaining(`"mine" failed${line ? ` at line ${line}` : ''}:`),
    });
  }
});

testOn('single', "an error that looks like the server's is not retried", async (scene) => {
  const client = await scene.connect();
  const texts = [
    'BUSY seat',
    'NOSCRIPT here',
    'MOVED 1 away',
    'READONLY You may not',
    'lower case',
  ];
  for (const text of texts) {
    const lua = "redis.call('INCR', KEYS[1]) return { err = ARGV[1] }";
    expect(await outcomeOf(scene, client, lua, { args: [text] })).toMatchObject({ reason: text });
  }
  expect(await scene.send(['GET', scene.prefix])).toBe(String(texts.length));
});

testOn('single', 'an error that quotes a refusal is not taken for one', async (scene) => {
  const client = await scene.connect();
  const texts = ['READONLY You may not', 'OOM command', 'MISCONF x', 'NOREPLICAS x'];
  for (const text of texts) {
    const lua = "redis.call('INCR', KEYS[1]) error('No such item: ' .. ARGV[1])";
    expect(await outcomeOf(scene, client, lua, { args: [text] })).toMatchObject({
      code: 'SCRIPT_ERROR',
      reason: `No such item: ${text}`,
    });
  }
  expect(await scene.send(['GET', scene.prefix])).toBe(String(texts.length));
});

testOn('single', 'a first line of flags is left for Redis to read', async (scene) => {
  const client = await scene.connect();
  const outcome = await outcomeOf(scene, client, `#!lua flags=no-writes\n${INCREMENT}`);
  const isOld = /redis_version:6/.test(await scene.send(['INFO', 'server']));
  expect(outcome).toMatchObject({ code: 'SCRIPT_ERROR', line: isOld ? 1 : 2 });
  expect(await outcomeOf(scene, client, '#!lua flags=wrong\nreturn 1')).toMatchObject({
    code: 'SCRIPT_ERROR',
  });
  expect(await scene.keys()).toEqual([]);
});

async function crossing(scene) {
  const client = await scene.connect();
  const run = (keys) => outcomeOf(scene, client, 'return #KEYS', { keys });
  return [await run(['{a}1', '{a}2']), await run(['a', 'b'])];
}
const REFUSED = [2, { code: 'CROSS_SLOT', script: 'mine', keys: ['a', 'b'] }];

testOn('cluster', 'keys in different slots are CROSS_SLOT', async (scene) => {
  expect(await crossing(scene)).toMatchObject(REFUSED);
});

for (const isOneShard of [true, false]) {
  testOnOwn(
    'single',
    `behind a plain client they ${isOneShard ? 'are too, on a shard' : 'work on a plain server'}`,
    async (scene) => expect(await crossing(scene)).toMatchObject(isOneShard ? REFUSED : [2, 2]),
    { isOneShard },
  );
}

testOn('single', 'an outage is not mistaken for different slots', async (scene) => {
  const { client, proxy } = await scene.connectThroughProxy();
  const scripts = scriptsOn(scene, client, undefined, { commandTimeoutMs: 100 });
  proxy.silence();
  for (let call = 0; call < 3; call++) {
    await expect(scripts.run('bump', { keys: ['a', 'b'] })).rejects.toMatchObject({
      code: 'UNAVAILABLE',
    });
  }
});

testOn('single', 'bad input is refused before any I/O', async (scene) => {
  const { client, proxy } = await scene.connectThroughProxy();
  const scripts = scriptsOn(scene, client);
  const invalid = (argument) => ({ code: 'INVALID_ARGUMENT', argument });
  const unknown = (nearest) => ({ code: 'UNKNOWN_OPTION', nearest });
  const create = async (...args) => createScripts(client, ...args);
  for (const [call, error] of [
    [() => scripts.run('constructor', { keys: ['k'] }), invalid('name')],
    [() => scripts.run('bump'), invalid('options')],
    [() => scripts.run('bump', { keys: [] }), invalid('keys')],
    [() => scripts.run('bump', { keys: ['k', undefined] }), invalid('keys[1]')],
    [() => scripts.run('bump', { keys: ['k'], args: 'a' }), invalid('args')],
    ...[null, NaN, {}, true, '\ud800'].map((arg) => [
      () => scripts.run('bump', { keys: ['k'], args: [arg] }),
      invalid('args[0]'),
    ]),
    [() => scripts.run('bump', { keys: ['k'], arguments: [] }), unknown('args')],
    [() => create({ a: INCREMENT }), invalid('a')],
    [() => create({ a: { lua: ' ' } }), invalid('a.lua')],
    [() => create({ a: { lua: INCREMENT, idempotent: 'no' } }), invalid('a.idempotent')],
    [() => create({ a: { lua: INCREMENT, isIdempotent: true } }), unknown('idempotent')],
    [() => create({}, { timeout: 1 }), unknown('commandTimeoutMs')],
    [() => create({}, { durability: { replica: 1 } }), unknown('replicas')],
    [() => scripts.close().then(() => scripts.run('bump', { keys: ['k'] })), { code: 'CLOSED' }],
  ])
    await expect(call(), String(call)).rejects.toMatchObject(error);
  expect(proxy.count(/^EVAL/i)).toBe(0);
});
