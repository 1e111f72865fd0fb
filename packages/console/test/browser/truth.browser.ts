import { testOn, testOnOwn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { fail, idleGroup, never, range, serviceOn } from '../support';
import { useBrowser } from './visit';

const { visit } = useBrowser();
const NEW = { expectedVersion: 0 };
const eventsOf = (...types) => types.map((type) => ({ type }));

testOn(
  'cluster',
  'work that fails, hangs or has nobody is never green',
  async (scene) => {
    const [{ bus, store }, leaving] = [await serviceOn(scene), await serviceOn(scene)];
    const [throwing, blocked, hung, unknown] = ['throwing', 'blocked', 'hung', 'unknown'].map(
      (name) => bus.topic(name),
    );
    await hung.publishMany(range(5001));
    await hung.subscribe('g', never, { concurrency: 1 });
    await store('order').append(1001, eventsOf('Placed', 'Hung', 'Paid'), NEW);
    const projected = [];
    await store('order').subscribe('list', ({ type }) =>
      type === 'Hung' ? never() : projected.push(type),
    );
    await leaving.bus.topic('ticks').schedule('often', { everyMs: 1000, payload: 1 });
    await leaving.bus.topic('delays').publish(1, { delayMs: 3000 });
    await leaving.bus.close();

    await throwing.publishMany(range(20));
    await throwing.subscribe('g', () => fail('The database is away'), { backoffMs: 600_000 });
    await blocked.publishMany(range(4), { key: 'order-7' });
    const backoffMs = (attempt) => (attempt < 5 ? 0 : 600_000);
    await blocked.subscribe('g', () => fail('Bad VAT id'), { maxAttempts: Infinity, backoffMs });
    await bus.topic('unread').publishMany(range(3));
    // Redis no longer knows a group's lag once an entry has been deleted.
    await idleGroup(unknown, 'g');
    await unknown.publishMany(range(501));
    const stream = `${scene.prefix}streams-bus:{unknown:0}`;
    const [, [second]] = await scene.send(['XRANGE', stream, '-', '+', 'COUNT', 2]);
    await scene.send(['XDEL', stream, second]);

    const { page, faults, sees, row, follow, confirm } = await visit(scene, '');
    const says = (name, text) =>
      page.getByRole('listitem').filter({ hasText: name }).filter({ hasText: text }).waitFor();
    await says(
      'throwing / g',
      /has failed 1 time, with 0 messages waiting and 20 retrying.*The database is away/,
    );
    await says(
      'blocked / g',
      /the key order-7 has failed 5 times, with 3 messages waiting.*Bad VAT id/,
    );
    await says('unread', '3 messages, and no group');
    await says('unknown / g', 'No consumer, and 500 messages waiting');
    await says('delays', 'overdue');
    await says('ticks', 'overdue');
    await says('hung / g', /A handler has run for .*, with 5,000 messages waiting/);
    await says('order / list', /A handler has run for .* on Hung of 1001/);
    await follow('Topics');
    await row('hung', 'Stalled');
    expect(await page.locator('.badge.ok').count()).toBe(0);

    await follow('Event stores');
    await follow('list');
    await sees('Hung of 1001, version 2');
    await sees(/It has run for \d+ s/);
    await confirm('Skip');
    await until(() => projected.includes('Paid'));
    await page.locator('.badge.ok').waitFor();
    expect(faults).toEqual([]);
  },
  { client: 'ioredis5' },
);

testOn(
  'single',
  'an event that kills its process is named, and a failure has its cause',
  async (scene) => {
    const store = (await serviceOn(scene)).store('order');
    await store.append(1001, eventsOf('Placed', 'Huge', 'Paid'), NEW);
    await store.subscribe('index', function postToIndex() {
      throw new TypeError('fetch failed', { cause: new Error('connect ECONNREFUSED') });
    });
    const partition = async () => (await store.subscription('list').status()).partitions[0];
    await until(async () => {
      const worker = await scene.worker(new URL('../workers/dying.ts', import.meta.url));
      void worker.call('dieOn', scene.address, scene.prefix, 'Huge');
      await worker.exited;
      await until(async () => !(await partition()).owner);
      return (await partition()).failure;
    });
    const { sees, go, follow, confirm } = await visit(scene, '');
    await sees('Failing on Huge of 1001');
    await sees(/fetch failed\s+Caused by: Error: connect ECONNREFUSED/);
    await follow('order / list');
    await sees('A process died');
    await confirm('Skip');
    expect(await partition()).toMatchObject({ offset: 2, skipped: [{ type: 'Huge' }] });
    await go('#/stores/order/index');
    await sees(/^TypeError: fetch failed\s+at .*postToIndex/);
  },
);

testOnOwn(
  'single',
  'through a stall figures show their age, and the chart has a gap',
  async (scene, { primary }) => {
    const orders = (await serviceOn(scene)).bus.topic('orders');
    await orders.subscribe('billing', () => undefined);
    const { page, sees } = await visit(scene, '#/topics/orders/billing');
    const colour = () =>
      page
        .locator('.badge.ok')
        .first()
        .evaluate((each) => getComputedStyle(each).color);
    await sees(/^Read (just now|\d s ago)/);
    const green = await colour();
    await primary.freeze();
    scene.defer(() => primary.thaw());
    await sees(/^Not live. This was read [7-9] s ago|^Not live. This was read \d\d s ago/);
    expect(await colour()).not.toBe(green);
    primary.thaw();

    await orders.publishMany(range(3));
    await sees('Done 3');
    await sees(/^Read (just now|\d s ago)/);
    const chart = page.getByRole('figure').filter({ hasText: 'Lag' });
    const plot = chart.locator('.u-over');
    const { width } = await plot.boundingBox();
    const captions = new Set();
    let at = 0;
    await until(async () => {
      await plot.hover({ position: { x: width - 2 - ((at++ * 17) % (width / 2)), y: 20 } });
      captions.add((await chart.locator('strong').innerText()).replace(/\d\d:\d\d:\d\d/, 'time'));
      return captions.has('no sample at time') && captions.has('0 at time');
    });
  },
);
