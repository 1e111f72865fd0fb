import { setImmediate as nextTurn } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { seededRandom } from '@x/testkit';
import { expect, test } from 'vitest';
import { Fifo } from '../src';

test('it keeps the order of an array, whichever items leave', () => {
  const [below, fifo] = [seededRandom('fifo'), new Fifo()];
  const items = Array.from({ length: 8 }, (_, n) => ({ n }));
  let model = [];
  for (let step = 0; step < 2000; step++) {
    const [item, action] = [items[below(items.length)], below(4)];
    if (action === 0) expect(fifo.shift()).toBe(model.shift());
    else if (action === 1) {
      expect(fifo.delete(item)).toBe(model.includes(item));
      model = model.filter((each) => each !== item);
    } else {
      fifo.add(item);
      if (!model.includes(item)) model.push(item);
    }
    expect([[...fifo], fifo.first, fifo.size]).toEqual([model, model[0], model.length]);
  }
});

test('items that left can be collected, though the first was never taken', async () => {
  setFlagsFromString('--expose-gc');
  const fifo = new Fifo();
  fifo.add({});
  const refs = Array.from({ length: 100 }, () => {
    const item = {};
    fifo.add(item);
    return new WeakRef(item);
  });
  for (const ref of refs) fifo.delete(ref.deref());
  await nextTurn();
  runInNewContext('gc')();
  expect([refs.filter((ref) => ref.deref()).length, fifo.size]).toEqual([0, 1]);
});
