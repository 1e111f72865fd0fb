import { nodeRedis, testEverywhere, testOn } from '@x/testkit/vitest';
import { expect, test } from 'vitest';
import { Connections, encodeLastPart, encodePart, Redis, slotOf } from '../src';
import { loadScripts } from './support';

for (const version of [5, 6]) {
  for (const RESP of [2, 3]) {
    testEverywhere(
      `node-redis ${version} on RESP${RESP} cannot change our replies`,
      async (scene) => {
        const { RESP_TYPES } = await nodeRedis(version);
        const typeMapping = { [RESP_TYPES.BLOB_STRING]: Buffer, [RESP_TYPES.NUMBER]: String };
        const client = await scene.connect({ version, RESP, commandOptions: { typeMapping } });
        const redis = new Redis(client, { name: 'p' }, scene.options);
        for (const connections of [undefined, scene.use(new Connections())]) {
          expect(
            (await loadScripts(redis, { connections }).echo(['k'], ['ok', 'é'])).reply,
          ).toEqual(['ok', 'k', 'é', 7]);
        }
      },
    );
  }
}

testEverywhere("the client's keyPrefix starts the namespace", async (scene) => {
  const client = await scene.connect({ keyPrefix: 'app:' });
  expect(new Redis(client, { name: 'lock' }, {}).namespace).toBe('app:xr:lock:');
});

testOn(
  'single',
  'our own connections use the database that the caller selected',
  async (scene) => {
    const client = await scene.connect();
    await client.select(3);
    const connections = scene.use(new Connections());
    await new Redis(client, { name: 'p' }, {}).send('k', ['SET', scene.prefix, 'here'], {
      connections,
      ifUnknown: '',
    });
    expect(await client.get(scene.prefix)).toBe('here');
  },
  { isUnsharded: true },
);

test('anything but a client is refused at once, by what it is and not by its value', async () => {
  const { createClient, createClientPool } = await nodeRedis();
  const url = 'redis://:secret@127.0.0.1';
  for (const [other, words] of [
    [createClientPool(), 'an instance of RedisClientPool'],
    [Promise.resolve(), 'a promise'],
    [{ url, sendCommand() {} }, 'a plain object'],
    [Object.create(null), 'a plain object'],
    [url, 'a string'],
    [createClient, 'the function'],
    [undefined, 'undefined'],
  ]) {
    const message = expect.stringMatching(`^(?!.*secret).*This is ${words}`);
    expect(() => new Redis(other, { name: 'p' }, {})).toThrow(
      expect.objectContaining({ code: 'UNSUPPORTED_CLIENT', message }),
    );
  }
});

test('a client that was never connected fails at once, with the remedy', async () => {
  const { createClient } = await nodeRedis();
  await expect(new Redis(createClient(), { name: 'p' }, {}).send('k', ['PING'])).rejects.toThrow(
    /connect\(\)/,
  );
});

testOn('cluster', 'slots agree with the server', async (scene) => {
  for (const key of ['a', '', '{}x', 'x{y}z', '{{y}}', 'a{b', '}{a}', '店:{é😀}', '店']) {
    expect(slotOf(key)).toBe(await scene.send(['CLUSTER', 'KEYSLOT', key]));
  }
});

test('names cannot collide or leave their hash tag', () => {
  expect(encodePart('a:{b}%é')).toBe('a%3A%7Bb%7D%25é');
  expect(encodeLastPart('a:{b}%é')).toBe('a:%7Bb%7D%25é');
});
