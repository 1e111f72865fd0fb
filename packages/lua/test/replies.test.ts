import { CLIENTS, testOn, testOnOwn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createScripts } from '../src';

const EXACT = [
  ['19.99', 19.99],
  ['{ 0.1 + 0.2, { -1e-9, 7 }, false, true, {} }', [0.1 + 0.2, [-1e-9, 7], null, 1, []]],
  ['2 ^ 53 - 1', Number.MAX_SAFE_INTEGER],
  ["{ 'number', '1' }", ['number', '1']],
  ["'é \\239\\191\\189'", 'é \uFFFD'],
  ["redis.status_reply('FINE')", 'FINE'],
  ['(function() redis.setresp(3) return { true, false } end)()', [1, null]],
];
const INEXACT = [
  '{ price = 5 }',
  '{ 1, nil, 3 }',
  '2 ^ 53',
  '0 / 0',
  '1 / 0',
  "'\\255'",
  '{ double = 1.5 }',
];

for (const client of CLIENTS) {
  testOn(
    'single',
    'a reply is exact, or an error',
    async (scene) => {
      const user = await scene.connect();
      const replyOf = (lua) =>
        scene
          .use(createScripts(user, { it: { lua: `return ${lua}` } }))
          .run('it', { keys: [scene.prefix] });
      for (const [lua, value] of EXACT) expect(await replyOf(lua)).toEqual(value);
      for (const lua of INEXACT)
        await expect(replyOf(lua)).rejects.toMatchObject({
          code: 'SCRIPT_ERROR',
          reason: expect.stringContaining('it ran, but its reply has'),
        });
    },
    { client },
  );
}

testOnOwn(
  'cluster',
  'any key works on a Cluster with replicas, under any prefix',
  async (scene) => {
    const bump = { lua: "return redis.call('INCR', KEYS[1])" };
    const scripts = scene.use(createScripts(await scene.connect(), { bump }, { prefix: '{app}:' }));
    for (const key of ['plain', '{tag}a', 'a}b', 'a{}b'])
      expect(await scripts.run('bump', { keys: [key] })).toBe(1);
  },
  { replicas: 1 },
);
