import { createLocks } from '@x/redis-lock';
import { testOn } from '@x/testkit/vitest';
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
