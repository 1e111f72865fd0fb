import { testOn } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { createSnapshotStore } from '../src';

testOn(
  'single',
  'large snapshots that are loaded in one tick do not share one reply',
  async (scene) => {
    const { client, proxy } = await scene.connectThroughProxy();
    const store = scene.use(createSnapshotStore(client, { ...scene.options, name: 'n' }));
    const states = ['a', 'b', 'c', 'd', 'e'].map((letter) => letter.repeat(600_000));
    await Promise.all(states.map((state, id) => store.save(id, { version: 1, state })));
    proxy.commands.length = 0;
    const loaded = await Promise.all(states.map((_, id) => store.load(id)));
    expect(loaded.map(({ state }, id) => state === states[id])).toEqual(states.map(() => true));
    expect(proxy.count('EVALSHA')).toBe(3);
  },
  { isUnsharded: true },
);
