import { testOn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createEventStore } from '../../eventstore/src';
import { namesOn } from './support';

/** The README's recipe. `meanwhile` runs between its check and its reservation. */
async function signUp(names, users, meanwhile = () => undefined) {
  const options = { requestId: 'signup-1' };
  if ((await users.version('user-1')) > 0) return;
  await meanwhile();
  const repeated = new Error('Signed up already');
  const create = async () => {
    const events = [{ type: 'SignedUp' }];
    const { duplicate } = await users.append('user-1', events, { ...options, expectedVersion: 0 });
    if (duplicate) throw repeated;
  };
  await names
    .withPrepared('zoë', 'user-1', create, {
      ...options,
      rollbackIf: (error) => error === repeated,
    })
    .catch((error) => {
      if (error !== repeated) throw error;
    });
}

async function setUp(scene) {
  const users = createEventStore(await scene.connect(), { ...scene.options, name: 'user' });
  return [await namesOn(scene), scene.use(users)];
}

testOn('single', 'a retry after a move does not keep the old key', async (scene) => {
  const [names, users] = await setUp(scene);
  await signUp(names, users, async () => {
    await signUp(names, users);
    await names.move('zoë', 'zed', 'user-1');
  });
  await signUp(names, users);
  expect([await names.get('zoë'), await names.get('zed')]).toEqual([undefined, 'user-1']);
});

testOn('single', 'a retry with no move keeps the key', async (scene) => {
  const [names, users] = await setUp(scene);
  await signUp(names, users, () => signUp(names, users));
  expect(await names.get('zoë')).toBe('user-1');
});
