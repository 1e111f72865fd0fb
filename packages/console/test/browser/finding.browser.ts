import { aborted, testOn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { fail, idleGroup, never, range, run, serviceOn } from '../support';
import { useBrowser } from './visit';

const { visit } = useBrowser();

/** The main jobs run on both kinds of server, and on both kinds of client. */
function testOnBoth(name, body) {
  testOn('single', name, body, { client: 'redis6' });
  testOn('cluster', name, body, { client: 'ioredis5' });
}

testOnBoth('an order is found in any state, and its message is cancelled', async (scene) => {
  const { bus, store } = await serviceOn(scene);
  const orders = bus.topic('orders', { partitions: 2 });
  let reason;
  const handlers = {
    1001: () => undefined,
    1002: () => fail('fetch failed', new Error('The bank is away')),
    1003: () => fail('No such card'),
    async 1005({ progress, signal }) {
      progress({ percent: 40 });
      await aborted(signal).catch(() => undefined);
      reason = signal.reason.code;
    },
  };
  await orders.subscribe('billing', ({ key }, context) => handlers[key](context), {
    backoffMs: 600_000,
    retry: ({ message }) => message !== 'No such card',
  });
  const [done] = await orders.publishMany([1001, 1002, 1003, 1005], (key) => ({
    key,
    requestId: `checkout-${key}`,
  }));
  await orders.publish(1004, { key: 1004, delayMs: 3_600_000 });
  await store('invoice').append(1001, [{ type: 'Sent' }], { expectedVersion: 0 });
  await until(async () => {
    const { done, retrying, dead } = await orders.group('billing').stats();
    return done + retrying + dead === 3;
  });

  const { page, faults, find, sees, row, follow, confirm } = await visit(scene, '');
  const opens = (state) =>
    page.locator('main > .heading').getByText(state, { exact: true }).waitFor();
  await find('1001');
  await row('Aggregate in invoice', '1 event', 'Sent');
  await row('Message in orders / billing', 'Done');
  await find(` ${done.id} `);
  await opens('Done');
  await find('1002');
  await opens('Retrying');
  await sees(/fetch failed\s+Caused by: The bank is away/);
  await sees(/^Next attemptin [\d.]+ min/);
  await find('checkout-1003');
  await opens('Dead');
  await sees('No such card');
  await find('1004');
  await opens('Delayed');
  await find('100');
  await sees('No stored message, aggregate or run has exactly this key or id.');

  await find('1005');
  await sees('"percent": 40');
  await confirm('Cancel message');
  await opens('Cancelled');
  expect(await until(() => reason)).toBe('CANCELLED');
  await follow('billing');
  for (const [tab, ...texts] of [
    ['Dead 1', '1003', 'No such card'],
    ['Retrying 1', '1002', 'fetch failed'],
    ['Delayed 1', '1004', /in (1 h|\d+ min)/],
    ['Done 1', '1001', 'ago'],
  ]) {
    await follow(tab);
    await row(...texts);
  }
  expect(faults).toEqual([]);
});

testOn(
  'single',
  'a list pages to its end, and the longest queues say what limits them',
  async (scene) => {
    const hooks = (await serviceOn(scene)).bus.topic('hooks');
    await hooks.publishMany(
      range(55).map((n) => `slow-${n}`),
      { key: 'slow' },
    );
    await hooks.publishMany(range(3), { key: 'broken' });
    await hooks.publishMany(range(5), { key: 'eager' });
    const handlers = { slow: never, broken: () => fail('no'), eager: () => undefined };
    const perKey = { rate: { limit: 2, windowMs: 600_000 } };
    await hooks.subscribe('send', ({ key }) => handlers[key](), { perKey, backoffMs: 600_000 });
    const { page, sees, row, follow, text } = await visit(scene, '#/topics/hooks/send');
    await row('slow', '54', 'Its order or concurrency, with 1 running');
    await row('eager', '3', 'Its rate');
    await row('broken', 'waits for its retry');
    await follow('Running 1');
    await row('"slow-0"');

    await follow('Waiting 59');
    const seen = [];
    for (const first of ['"slow-1"', '"slow-26"', '"slow-51"']) {
      if (seen.length > 0) await follow('Next page');
      await row(first);
      seen.push(...(await text()).match(/slow-\d+/g));
    }
    await sees('9 messages on this page.');
    await sees('This is the end.');
    expect(seen).toEqual(range(54).map((n) => `slow-${n + 1}`));
    await page.getByLabel('Key or id').fill('eager');
    await row('eager', 'Done');
  },
);

testOn('single', 'a search goes on through a long topic, in short answers', async (scene) => {
  const orders = (await serviceOn(scene)).bus.topic('orders');
  await idleGroup(orders);
  await orders.publishMany(range(27_000));
  await orders.publish('the last', { key: 'needle' });
  const { client, proxy } = await scene.connectThroughProxy();
  const { find, sees, row, go } = await visit(scene, '', { client });
  await find('needle');
  await sees('Published');
  // Its page goes straight to it.
  expect(
    proxy.commands.filter((each) => /"id":/.test(each.at(-1)) && !/"time":/.test(each.at(-1))),
  ).toEqual([]);
  await go('#/topics/orders/billing?q=needle');
  await row('the last');
  expect((await run(scene, ['find', 'needle'])).stdout).toMatch(
    /orders \/ billing .* waiting .*the last/,
  );
});

testOnBoth(
  'a run is found, its timeline is read, and it is retried or cancelled',
  async (scene) => {
    const { workflows } = await serviceOn(scene);
    let isMended = false;
    const released = [];
    const checkout = workflows.define(
      'checkout',
      async ({ isPaid }, steps) => {
        await steps.step('reserve', () => new Map([['hold', 7]]), {
          undo: () => (isMended ? released.push(steps.id) : fail('The warehouse is closed')),
        });
        if (!isPaid) await steps.waitFor('paid');
        await steps.step('ship', () => fail('fetch failed', new Error('No carrier')));
      },
      { maxAttempts: 1 },
    );
    await checkout.work();
    await checkout.start('order-1', { isPaid: true });
    for (const n of range(27)) await checkout.start(`unpaid-${n}`, { isPaid: false });
    await workflows.define('orphan', never).start('a');
    await until(async () => {
      const { stuck, waiting } = (await checkout.stats()).counts;
      return stuck === 1 && waiting === 27;
    });

    const { page, faults, find, sees, row, follow, confirm } = await visit(scene, '');
    const step = (name) =>
      page.locator('summary.step').filter({ hasText: name }).first().innerText();
    await sees('1 stuck run');
    await sees('No process works version 1, which has 1 unfinished run');
    await follow('Workflows');
    await follow('checkout');
    await row('order-1', 'The warehouse is closed');
    await follow('Waiting 27');
    await follow('Next page');
    await sees('2 runs on this page.');

    await find('order-1');
    expect(await step('reserve')).toMatch(/Done.*"hold": 7/s);
    expect(await step('ship')).toMatch(/Failed.*fetch failed.*No carrier/s);
    expect(await step('Undo reserve')).toMatch(/Failed.*The warehouse is closed/s);
    isMended = true;
    await confirm('Retry');
    await until(async () => /Done/.test(await step('Undo reserve')));
    await find('unpaid-3');
    await sees('Wait for paid');
    await confirm('Cancel run');
    await until(async () => (await checkout.status('unpaid-3')).state === 'cancelled');
    expect([released, faults]).toEqual([['order-1', 'unpaid-3'], []]);
    expect((await run(scene, ['find', 'order-1'])).stdout).toMatch(
      /run +checkout +order-1 +failed/,
    );
  },
);

testOn(
  'single',
  'on a phone an aggregate is legible, and jumps to its newest event',
  async (scene) => {
    const { bus, store, workflows } = await serviceOn(scene);
    const note = 'a long note '.repeat(30);
    const events = range(120).map((n) => ({
      type: 'ShippingAddressWasCorrected',
      data: { n: n + 1, note },
    }));
    await store('order').append(1001, events, { expectedVersion: 0 });
    await idleGroup(bus.topic('orders'));
    const { id } = await bus.topic('orders').publish({ note }, { key: 1001 });
    const checkout = workflows.define('checkout', (_, steps) =>
      steps.step(note, () => note).then(() => steps.waitFor('paid')),
    );
    await checkout.work();
    await checkout.start(1001, { note });
    const view = { viewport: { width: 360, height: 700 } };
    const { page, go, sees, follow } = await visit(scene, '#/stores/order?id=1001', { view });
    const boxes = (selector) =>
      page
        .locator(selector)
        .filter({ visible: true })
        .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));

    await sees('120 events, of which these are 1 to 25');
    await follow('Newest');
    await page.locator('details[open] pre').getByText('"n": 120').waitFor();
    expect(Math.max(...(await boxes('.version')).map(({ height }) => height))).toBeLessThan(25);
    for (const [hash, text] of Object.entries({
      '#/stores/order?id=1001': '120 events',
      '#/find?q=1001': 'Run in checkout',
      '#/topics/orders/billing': 'a long note',
      [`#/topics/orders/billing?id=${id}`]: 'Cancel message',
      '#/workflows/checkout?id=1001': 'Wait for paid',
    })) {
      await go(hash);
      await sees(text);
      expect([
        hash,
        await page.evaluate(() => document.documentElement.scrollWidth),
        (await boxes('.brief')).filter(({ width }) => width < 200),
        (await boxes('button, input, .tabs a, .links a')).filter(({ height }) => height < 44),
      ]).toEqual([hash, 360, [], []]);
    }
  },
);
