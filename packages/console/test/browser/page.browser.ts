import { testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { consoleOn, listen, TOPIC, troubledShop } from '../support';
import { useBrowser } from './visit';

const GROUP = `#/topics/${encodeURIComponent(TOPIC)}/billing`;

const { visit, newPage } = useBrowser();

testOn(
  'single',
  'from the overview to a dead letter, which is shown as text and replayed',
  async (scene) => {
    const shop = await troubledShop(scene);
    const { page, faults, button, sees, follow, confirm } = await visit(scene, '');
    await sees('2 things need attention.');
    await sees('CONFIG SET appendonly yes');
    await follow(`${TOPIC} / billing`);
    await follow(shop.ids[0]);
    await sees('"note": "<img src=x onerror=alert(1)>');
    await sees(/at bill/);
    expect(await page.locator('main img').count()).toBe(0);

    shop.isMended = true;
    await confirm('Replay');
    await until(() => shop.billed.length === 1);
    await follow('billing');
    await sees('2 dead letters.');
    await button('Remove all').click();
    await sees('of which there are 2 now, is dropped and never handled');
    await button('Cancel').click();
    await confirm('Replay all');
    await sees('Replayed 2 dead letters.');
    await sees('No message is dead.');
    await until(() => shop.billed.length === 3);
    expect(faults).toEqual([]);
  },
);

testOn('single', 'a group is paused, charted, resumed and moved', async (scene) => {
  const shop = await troubledShop(scene);
  shop.isMended = true;
  const { page, faults, button, sees, follow, confirm } = await visit(scene, GROUP);
  await confirm('Pause');
  await shop.orders.publish({ n: 4 });
  await page
    .getByRole('figure')
    .getByText(/^Handled a second \d/)
    .waitFor();
  expect([shop.billed, await page.locator('canvas').count()]).toEqual([[], 2]);
  await confirm('Resume');
  await until(() => shop.billed.length === 1);
  await button('Seek').click();
  await page.getByLabel('The beginning').check();
  await sees('This skips no message.');
  await button('Seek', page.getByRole('dialog')).click();
  await until(() => shop.billed.length === 5);

  await follow(TOPIC);
  await sees('0 0 29 2 *');
  await sees('"remind": "zoë"');
  expect(faults).toEqual([]);
});

testOn(
  'cluster',
  'an order is found, and the event that stops a projection is skipped',
  async (scene) => {
    const shop = await troubledShop(scene);
    const { page, faults, sees, follow, confirm } = await visit(scene, '#/stores');
    await follow('shop:order');
    await page.getByLabel('Find by id').pressSequentially('1001');
    await page.getByRole('link', { name: '1002' }).waitFor({ state: 'detached' });
    await follow('1001');
    await page.reload();
    await sees('"cents": 950');

    await follow('shop:order');
    await follow('order-list');
    await sees('Broken of 1002, version 1');
    await sees('"cents": -1');
    await confirm('Skip');
    await until(() => shop.projected.includes('Paid 1002'));
    await page
      .getByRole('region', { name: 'Skipped events' })
      .getByText('Broken of 1002')
      .waitFor();
    await confirm('Pause');
    expect([(await shop.store.subscription('order-list').status()).paused, faults]).toEqual([
      true,
      [],
    ]);
  },
);

testOn('single', 'a lock is released by keyboard alone', async (scene) => {
  const shop = await troubledShop(scene);
  const { page, sees } = await visit(scene, '');
  const focused = () => page.evaluate(() => document.activeElement.textContent);
  async function press(text) {
    for (let n = 0; n < 20 && (await focused()) !== text; n++) await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
  }
  await press('Locks');
  await sees(String(process.pid));
  await press('Force release');
  expect(await focused()).toBe('Cancel');
  await page.keyboard.press('Escape');
  expect([await focused(), await shop.locks.inspect('nightly {report}')]).toMatchObject([
    'Force release',
    { waiting: 0 },
  ]);
  await press('Force release');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await sees('No lock is held');
});

testOn('single', 'read-only, dark and at the width of a phone, every page fits', async (scene) => {
  await troubledShop(scene);
  const view = { viewport: { width: 360, height: 700 }, colorScheme: 'dark' };
  const { page, origin, faults, sees } = await visit(scene, '', { allowWrites: false, view });
  for (const [hash, text] of Object.entries({
    '#/': 'CONFIG SET',
    '#/topics': 'billing',
    [`#/topics/${encodeURIComponent(TOPIC)}`]: 'leap-day',
    [GROUP]: 'No answer from',
    '#/stores/shop:order?id=1001': 'Placed',
    '#/stores/shop:order/order-list': 'cents must not',
    '#/locks': 'nightly',
  })) {
    await page.goto(`${origin}/ops/redis${hash}`);
    await sees(text);
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    expect([hash, width, await page.locator('main button').count()]).toEqual([hash, 360, 0]);
  }
  const background = await page.evaluate(
    () => getComputedStyle(document.documentElement).backgroundColor,
  );
  expect([background, faults]).toEqual(['rgb(17, 20, 24)', []]);
});

testOn('single', 'it says when there is nothing, no Redis or no server', async (scene) => {
  const { client, proxy } = await scene.connectThroughProxy();
  proxy.silence();
  const { page, sees, stop } = await visit(scene, '', { client, commandTimeoutMs: 3000 });
  await sees('Loading…');
  await sees('Disconnected.');
  proxy.resume();
  await sees('No topic, workflow or event store was found.');
  stop();
  await sees("The console's server does not answer.");
  expect(await page.getByText('No topic, workflow or event').count()).toBe(1);
});

testOn(
  'single',
  'a page of another origin cannot write, even where CORS lets it ask',
  async (scene) => {
    const shop = await troubledShop(scene);
    const handler = consoleOn(scene, await scene.connect(), { allowWrites: true });
    const service = await listen(scene, (request, response) => {
      response
        .setHeader('Access-Control-Allow-Origin', '*')
        .setHeader('Access-Control-Allow-Headers', '*');
      if (request.method === 'OPTIONS') response.end();
      else handler.node(request, response);
    });
    const other = await listen(scene, (_, response) => response.end('Another site'));
    const page = await newPage(scene);
    await page.goto(other.origin);
    const query = new URLSearchParams({ write: 'removeAll', topic: TOPIC, group: 'billing' });
    const status = await page.evaluate(
      async (url) =>
        (await fetch(url, { method: 'POST', headers: { 'X-Redis-Console': '1' } })).status,
      `${service.origin}/?${query}`,
    );
    expect([status, (await shop.orders.stats()).groups[0].deadLetters]).toEqual([403, 3]);
  },
);

testOn('single', 'a subscription whose log was rewound offers no Skip', async (scene) => {
  await troubledShop(scene);
  const { button, sees, follow } = await visit(scene, '#/stores');
  await follow('shop:order');
  await follow('order-list');
  await button('Skip').waitFor();
  for (const key of await scene.send(['KEYS', `${scene.prefix}*order-list*`])) {
    const isHash = (await scene.send(['TYPE', key])) === 'hash';
    if (isHash && (await scene.send(['HEXISTS', key, 'failure'])))
      await scene.send(['HSET', key, 'rewound', `99 ${Date.now()}`]);
  }
  await sees('Only a reset helps');
  expect(await button('Skip').count()).toBe(0);
});
