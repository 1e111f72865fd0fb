import { createLocks } from '@x/redis-lock';
import { seededRandom, testOn, until } from '@x/testkit/vitest';
import { expect, test } from 'vitest';
import { follow } from './follow';

const { folder, server } = await follow('flash-sale');

test.for([
  ['careless', 200],
  ['locked', 10],
  ['scripted', 10],
])('of 10 units, the %s shop sells %i', async ([way, sold]) => {
  const command = `node sale.js ${way}`;
  expect(await folder.run(command, server.url)).toBe(folder.printed(command));
  expect(folder.printed(command)).toContain(`Sold: ${sold}.`);
});

async function open(scene, way, client, stock) {
  const { createShop } = await folder.import(`${way}.js`);
  return scene.use(createShop(client, { sale: `${scene.prefix}sale`, stock }));
}

for (const way of ['locked', 'scripted']) {
  testOn('single', `two ${way} shops sell the stock once between them`, async (scene) => {
    const shops = [
      await open(scene, way, await scene.connect(), 5),
      await open(scene, way, await scene.connect(), 5),
    ];
    const buyAll = () =>
      Promise.all(Array.from({ length: 20 }, (_, index) => shops[index % 2].buy(`buyer-${index}`)));
    const answers = await buyAll();
    expect(answers.filter((answer) => answer === 'bought')).toHaveLength(5);
    expect(await buyAll()).toEqual(answers);
  });

  testOn('single', `a lost reply costs the ${way} shop no unit`, async (scene) => {
    const { client, proxy } = await scene.connectThroughProxy();
    const shop = await open(scene, way, client, 3);
    expect(await shop.buy('first')).toBe('bought');
    const dropped = proxy.dropReply('second');
    expect(await shop.buy('second')).toBe('bought');
    await dropped;
    expect([await shop.buy('third'), await shop.buy('fourth')]).toEqual(['bought', 'sold out']);
  });
}

testOn('single', 'a holder that wakes too late cannot sell the last unit again', async (scene) => {
  folder.vary('locked.js', 'paused.js', 'await sold.set', 'await buyer.pause(); await sold.set');
  folder.vary(
    'paused.js',
    'paused.js',
    'createLocks(client)',
    'createLocks(client, { onError() {} })',
  );
  const client = await scene.connect();
  const paused = await open(scene, 'paused', client, 1);
  const rival = await open(scene, 'locked', await scene.connect(), 1);
  async function pause() {
    await scene.use(createLocks(client)).forceRelease(`${scene.prefix}sale`);
    expect(await rival.buy('quick')).toBe('bought');
  }
  await expect(paused.buy({ pause })).rejects.toMatchObject({ code: 'STALE_TOKEN' });
  expect([await rival.buy('slow'), await rival.buy('quick')]).toEqual(['sold out', 'bought']);
});

test('the checkout prints what the guide shows', async () => {
  expect(await folder.run('node checkout.js', server.url)).toBe(folder.printed('node checkout.js'));
});

async function openStock(scene, client, options = {}) {
  const { createStock } = await folder.import('holds.js');
  return scene.use(createStock(client, { sale: scene.prefix, total: 20, limit: 4, ...options }));
}

testOn(['single', 'cluster'], 'holds add up to the total, and keep each limit', async (scene) => {
  const below = seededRandom('holds');
  const stock = await openStock(scene, await scene.connect());
  const orders = Array.from({ length: 150 }, () => ({
    buyer: `Zoë ${below(8)}`,
    quantity: 1 + below(3),
  }));
  const seen = new Set();
  for (let step = 0; step < 400; step++) {
    const id = Math.floor(step / 3) + below(10);
    const order = orders[id];
    const action = ['hold', 'hold', 'hold', 'release', 'release', 'confirm'][below(6)];
    order.state = await stock[action](id, order.buyer, order.quantity);
    seen.add(order.state);
    const sum = (matches) => orders.filter(matches).reduce((n, { quantity }) => n + quantity, 0);
    const [held, sold] = ['held', 'sold'].map((name) => sum(({ state }) => state === name));
    expect(await stock.count()).toEqual({ available: 20 - held - sold, held, sold });
    expect(held + sold).toBeLessThanOrEqual(20);
    const taken = sum(({ buyer, state }) => buyer === order.buyer && /^(held|sold)$/.test(state));
    expect(taken).toBeLessThanOrEqual(4);
  }
  expect([...seen].sort().join()).toBe('held,over limit,released,sold,sold out,unknown');
});

testOn(
  'single',
  'a hold that has expired frees its units, and cannot be confirmed',
  async (scene) => {
    const stock = await openStock(scene, await scene.connect(), { total: 4, holdMs: 20 });
    expect(await stock.hold(1, 'ann', 4)).toBe('held');
    await until(async () => (await stock.count()).available === 4);
    expect([await stock.confirm(1), await stock.hold(2, 'ann', 4)]).toEqual(['expired', 'held']);
    expect([await stock.hold(2, 'bob', 4), await stock.hold(2, 'ann', 1)]).toEqual([
      'id in use',
      'id in use',
    ]);
    await expect(stock.hold(3, 'bob', -1)).rejects.toThrow(RangeError);
  },
);

testOn('single', 'a lost reply holds and sells nothing twice', async (scene) => {
  const { client, proxy } = await scene.connectThroughProxy();
  const stock = await openStock(scene, client);
  await stock.count();
  for (const action of ['hold', 'confirm'])
    await Promise.all([proxy.dropReply('order:1'), stock[action](1, 'ann', 2)]);
  expect(await stock.count()).toEqual({ available: 18, held: 0, sold: 2 });
});
