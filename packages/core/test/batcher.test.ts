import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Batcher } from '../src';

test.for([
  [false, [[1, 2], [3], 'turn']],
  [true, [[1, 2], 'turn', [3]]],
])('what follows a full batch, with isStaggered %s', async ([isStaggered, expected]) => {
  const sent = [];
  const send = async (items) => sent.push(items) && items;
  const batcher = new Batcher(
    { packageName: 'p', isClientOpen: true },
    { send, maxItems: 2, isStaggered },
  );
  const turn = setImmediate().then(() => sent.push('turn'));
  expect(await Promise.all([1, 2, 3].map((item) => batcher.add(item)))).toEqual([1, 2, 3]);
  await turn;
  expect(sent).toEqual(expected);
});
