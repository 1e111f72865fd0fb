import { testOn } from '@x/testkit/vitest';
import { expect, vi } from 'vitest';
import { scroll, scrollByOffset } from '../src';
import { feedOn } from './support';

testOn('single', 'each unknown option is reported once, and the call goes on', async (scene) => {
  const feed = await feedOn(scene, { maxLenght: 5 });
  for (let n = 0; n < 2; n++) await feed.timeline('u', { hydrated: () => [] });
  // A post is the user's own record, and may have any other fields.
  await feed.publish('a', { id: 1, title: 'Hello' });
  expect(scene.errors).toMatchObject(
    [
      ['maxLenght', 'maxLength'],
      ['hydrated', 'hydrate'],
    ].map(([option, nearest]) => ({ code: 'UNKNOWN_OPTION', option, nearest })),
  );
});

testOn(
  'single',
  'scrolling has no onError, and warns of an unknown option',
  async (scene) => {
    const client = await scene.connect();
    const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => undefined);
    scene.defer(() => warn.mockRestore());
    await scroll(client, scene.prefix, { afer: 'x' });
    await scrollByOffset(client, scene.prefix, { offest: 1 });
    expect(warn.mock.calls).toMatchObject([[{ nearest: 'after' }], [{ nearest: 'offset' }]]);
  },
  { alone: true },
);
