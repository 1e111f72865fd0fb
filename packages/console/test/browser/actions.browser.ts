import { deferred, testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { fail, idleGroup, never, range, serviceOn } from '../support';
import { useBrowser } from './visit';

const { visit } = useBrowser();
const NEW = { expectedVersion: 0 };
const GROUP = '#/topics/orders/billing';

testOn(
  'single',
  'a refused write was not done, and an ended session takes its data along',
  async (scene) => {
    const orders = (await serviceOn(scene)).bus.topic('orders');
    const group = await idleGroup(orders);
    await orders.publish('private');
    const login = () => Response.redirect('http://127.0.0.1:1/login');
    const loginPage = () => new Response('<p>Sign in</p>');
    let [toRead, toWrite] = [() => true, login];
    const authorize = ({ method }) => (method === 'POST' ? toWrite() : toRead());
    const { page, dialog, button, sees, text } = await visit(scene, GROUP, { authorize });
    await button('Pause').click();
    await button('Pause', dialog).click();
    await sees('Your session has ended. Nothing was changed.');
    toWrite = () => false;
    await button('Pause', dialog).click();
    await sees('You are not allowed in. Nothing was changed.');
    toWrite = () => new Response('Bad gateway', { status: 502 });
    await button('Pause', dialog).click();
    await sees('It may have been done.');
    expect((await group.stats()).paused).toBe(false);

    for (const refusal of [login, loginPage, () => false]) {
      await sees('"private"');
      toRead = refusal;
      await page.getByRole('heading', { name: 'Signed out' }).waitFor();
      expect(await text()).not.toMatch(/private|billing|Disconnected/);
      toRead = () => true;
      await button('Sign in again').click();
    }
  },
);

testOn('single', 'erased data leaves the screen, and skipping the erasure warns', async (scene) => {
  const store = (await serviceOn(scene)).store('user');
  await store.append('zoë', [{ type: 'Joined', data: 'private' }], NEW);
  await store.subscribe('list', () => undefined, { onErase: () => fail('The table is locked') });
  const { go, button, sees, text } = await visit(scene, '#/stores/user?id=zoë');
  await sees('"private"');
  await store.erase('zoë', { force: true });
  await sees('This cannot be shown.');
  expect(await text()).toMatch(/erased/);
  expect(await text()).not.toContain('private');
  await go('#/stores/user/list');
  await button('Skip').click();
  await sees('The data of zoë stays in what list has built');
});

testOn(
  'cluster',
  'seek counts what it skips first, and resume says that nothing runs',
  async (scene) => {
    const { bus, store } = await serviceOn(scene);
    const orders = bus.topic('orders', { partitions: 2 });
    const group = await idleGroup(orders);
    await orders.publishMany(range(500));
    await group.pause();
    await (await store('order').subscribe('list', () => undefined)).close();
    await store('order').subscription('list').pause();
    const { page, dialog, go, button, sees, confirm } = await visit(scene, GROUP);
    await confirm('Resume');
    await sees('billing is resumed. No process runs it');
    await button('Seek').click();
    await button('Seek', dialog).click();
    await sees('Choose a place, and wait for the count.');
    await page.getByLabel('Time', { exact: true }).fill('2001-01-01T10:00');
    await sees('This skips no message.');
    await page.getByLabel('Now').check();
    await sees('This skips 500 messages');
    expect((await group.stats()).waiting).toBe(500);
    await button('Seek', dialog).click();
    await until(async () => (await group.stats()).waiting === 0);
    await go('#/stores/order/list');
    await confirm('Resume');
    await sees('list is resumed. No process runs it');
  },
);

testOn('single', 'a pause says whom it waits for, and can be left', async (scene) => {
  const { client, proxy } = await scene.connectThroughProxy();
  const orders = (await serviceOn(scene, client)).bus.topic('orders');
  await orders.subscribe('billing', never, { leaseMs: 600_000 });
  const [{ name }] = await orders.group('billing').consumers();
  proxy.silence();
  scene.defer(() => proxy.resume());
  const { page, dialog, button, sees } = await visit(scene, GROUP);
  const { promise: left, resolve } = deferred();
  await page.route(/write=/, (route) => left.then(() => route.continue()));
  await button('Pause').click();
  await button('Pause', dialog).click();
  await sees('It is waiting for the processes that run it to stop.');
  await button('Close', dialog).click();
  await dialog.waitFor({ state: 'hidden' });
  resolve();
  await sees(`billing is paused. It is waiting for ${name}`);
  await sees(`The pause is stored. It is waiting for ${name}`);
  proxy.cut();
  proxy.resume();
  await page.getByText('The pause is stored.').waitFor({ state: 'hidden' });
});

testOn('single', 'values are shown as they are, and whatever is cut says so', async (scene) => {
  const { bus, locks } = await serviceOn(scene);
  const orders = bus.topic('orders', { codec: { stringify: String, parse: String } });
  const url = 'https://shop.example.com:8443?u=bob@x.org';
  await orders.subscribe('billing', () => fail(`${'A long error. '.repeat(40)}The end`), {
    backoffMs: 600_000,
  });
  await orders.publish(`{"orderId":1234567890123456789,"url":"${url}"}`);
  await orders.publishMany(range(12), { delayMs: 600_000 });
  await locks.acquire('report');
  for (const _ of range(3)) locks.acquire('report', { waitMs: 600_000 }).catch(() => undefined);
  const { page, go, sees, row, follow } = await visit(scene, '');
  await page.locator('summary', { hasText: 'A long error' }).click();
  await page.locator('pre', { hasText: 'The end' }).waitFor();
  await go(`${GROUP}?state=retrying`);
  await row('"orderId": 1234567890123456789,', url);
  await follow('orders');
  await sees('These are the next 10 of 12.');
  await follow('Locks');
  await page.locator('td[data-title=Waiters]', { hasText: /^3$/ }).waitFor();
});

testOn('single', 'a list of fields to redact hides them on every page', async (scene) => {
  const { bus, store, workflows } = await serviceOn(scene);
  const data = { user: { email: 'bob@x.org' } };
  const refuse = () => fail('Cannot mail bob@x.org today', new Error('550 <bob@x.org>'));
  const [orders, users] = [bus.topic('orders'), store('user')];
  await orders.subscribe('billing', refuse, { backoffMs: 600_000 });
  await orders.subscribe('mail', refuse, { maxAttempts: 1 });
  const { id } = await orders.publish(data, { key: 7 });
  await users.append(7, [{ type: 'Joined', data }], NEW);
  await users.subscribe('list', refuse);
  const welcome = workflows.define('welcome', (_, run) => run.step('mail', refuse), {
    maxAttempts: 1,
  });
  await welcome.work();
  await welcome.start(7, data);
  await welcome.result(7).catch(() => undefined);
  await until(async () =>
    (await orders.stats()).groups.every(({ dead, retrying }) => dead + retrying),
  );
  await until(async () => (await users.subscription('list').status()).partitions[0].failure);

  const { page, go, sees } = await visit(scene, '#/locks', { redact: ['email'] });
  const answers = [];
  page.on('response', (each) => answers.push(each.text().catch(() => '')));
  for (const hash of [
    '#/',
    '#/find?q=7',
    '#/topics/orders',
    GROUP,
    `${GROUP}?id=${id}`,
    `#/topics/orders/mail?id=${id}`,
    '#/stores/user/list',
    '#/workflows/welcome',
    '#/workflows/welcome?id=7',
  ]) {
    await go('#/none');
    await sees('Not found');
    await go(hash);
    await sees('Cannot mail *** today');
  }
  await sees('"email": "***"');
  const all = (await Promise.all(answers)).join();
  expect([all.includes('550 <***>'), all.includes('bob')]).toEqual([true, false]);
});
