import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { get } from 'node:http';
import { createEventStore } from '@x/redis-eventstore';
import { testOn, testOnOwn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { CLI, HOSTILE, run, TOPIC, troubledShop } from './support';

const STEERING = /(?!\n)[\p{Control}\p{Bidi_Control}]/u;

testOn(
  'single',
  'each listing is a table or JSON, with nothing that steers a terminal',
  async (scene) => {
    const shop = await troubledShop(scene);
    for (const [args, expected] of [
      [['topics'], /orders:\S+ +3 +3 +1 +billing +0 +0 +1 +3 +Dead letters/],
      [['dead-letters'], /billing +3/],
      [['dead-letters', TOPIC, 'billing', shop.ids[0]], /stack\n +Error: No answer.*\n +at bill/],
      [['find', '1001'], /aggregate +shop:order +1001 +2 events .*Paid/],
      [['find', '2', '--redact', 'card'], /message +orders:.* billing +\S+ +dead .*No answer/],
      [['dead-letters', TOPIC, 'billing', shop.ids[0], '--redact', 'card'], /"card": "\*\*\*"/],
      [['stores'], /shop:order +4 +1/],
      [['subscriptions'], /order-list +2 +1 +Failing +\d:\d +cents must not/],
      [['events', 'shop:order', '1001'], /1 .* Placed .*950.*\n.*2 .* Paid/],
      [['locks'], new RegExp(`nightly \\{report\\} .* ${process.pid} `)],
    ]) {
      const { stdout, stderr } = await run(scene, args);
      expect(stdout + stderr).toMatch(expected);
      expect(stdout).not.toMatch(STEERING);
    }
    const { stdout } = await run(scene, ['dead-letters', TOPIC, 'billing', '--json']);
    expect(stdout).not.toMatch(STEERING);
    expect(JSON.parse(JSON.parse(stdout).items[0].payload)).toMatchObject({
      note: HOSTILE,
      password: '***',
    });
  },
);

testOn(['sentinel', 'cluster'], 'it replays, pauses, resumes and skips', async (scene) => {
  const shop = await troubledShop(scene);
  const said = async (...args) =>
    Object.values(await run(scene, args))
      .join(' ')
      .trim();
  const list = shop.store.subscription('order-list');
  shop.isMended = true;
  expect(await said('pause', TOPIC, 'billing')).toMatch(/^0 Paused/);
  expect(await said('replay', TOPIC, 'billing', '--all')).toBe('0 Replayed 3 dead letters.');
  expect([(await shop.orders.group('billing').stats()).paused, shop.billed]).toEqual([true, []]);
  expect(await said('resume', TOPIC, 'billing')).toMatch(/^0 Resumed/);
  await until(() => shop.billed.length === 3);

  const [position] = /\d+:\d+/.exec(await said('subscriptions', 'shop:order'));
  expect(await said('skip', 'shop:order', 'order-list', position)).toMatch(/^0 /);
  await until(() => shop.projected.includes('Paid 1002'));
  await said('pause', 'shop:order', 'order-list');
  expect((await list.status()).paused).toBe(true);
});

testOn('single', 'a mistake is named, with no password', async (scene) => {
  for (const [args, status, expected] of [
    [['redis://:hunter2@x'], 2, /The commands are/],
    [['replay', 'a', 'b'], 2, /Usage: .*\(ID \| --all\)/],
    [['events', 'a', '1', '--limit', '0'], 2, /--limit must be a whole number from 1 to 200/],
    [['serve', '--port', '99999'], 2, /--port must be/],
    [['pause', 'a', 'b', '--kind', 'queue'], 2, /--kind must be/],
    [['skip', 'a', 'b', '7'], 2, /PARTITION:OFFSET/],
    [['dead-letters', 'a', 'b', ''], 2, /is empty/],
    [['topics', '--all'], 2, /topics has no --all/],
    [['topics', '--url', 'http://:hunter2@127.0.0.1'], 2, /The URL must be/],
    [['events', 'none\x1b', '1'], 1, /no store "none%1B"/],
    [['import', 'new'], 1, /Give --partitions/],
  ]) {
    const result = await run(scene, args);
    expect(result).toMatchObject({ status, stdout: '', stderr: expect.stringMatching(expected) });
    expect(result.stderr).not.toContain('hunter2');
  }
});

async function eventsOf(store) {
  const events = [];
  for await (const id of store.ids()) for await (const event of store.read(id)) events.push(event);
  return events;
}

testOn(
  'single',
  'an export imports as editors save it, and a bad line stores nothing',
  async (scene) => {
    const shop = await troubledShop(scene);
    const { stdout, stderr } = await run(scene, ['export', 'shop:order']);
    expect([stderr, STEERING.test(stdout)]).toEqual([
      expect.stringContaining('Exported 4 events.'),
      false,
    ]);
    const lines = stdout.trimEnd().split('\n');
    const importInto = (name, input) => run(scene, ['import', name, '--partitions', '7'], input);

    const last = lines.length + 2;
    for (const bad of [
      '{"format":1,',
      '{"format":1,"kind":"event"}',
      'null',
      Buffer.from('"é"', 'latin1'),
    ]) {
      const input = Buffer.concat([Buffer.from(`${stdout}\n`), Buffer.from(bad)]);
      expect(await importInto('refused', input)).toMatchObject({
        status: 1,
        stderr: expect.stringContaining(`Nothing was imported. At line ${last},`),
      });
    }
    expect((await scene.keys()).filter((key) => key.includes('refused'))).toEqual([]);

    const saved = `\uFEFF${lines.join('\r\n \r\n')}`;
    expect((await importInto('copy', saved)).stdout).toMatch(/^Imported 4 .* over 0 /);
    expect((await run(scene, ['import', 'copy'], stdout)).stdout).toMatch(/^Imported 0 .* over 4 /);
    const options = { ...scene.options, name: 'copy', partitions: 7 };
    const copy = scene.use(createEventStore(await scene.connect(), options));
    expect(await eventsOf(copy)).toEqual(await eventsOf(shop.store));
  },
);

testOn('single', 'an import names the line at which an event is missing', async (scene) => {
  const store = scene.use(createEventStore(await scene.connect(), { ...scene.options, name: 'a' }));
  const events = [{ type: 'One' }, { type: 'Two' }, { type: 'Three' }];
  await store.append(1001, events, { expectedVersion: 0, requestId: 'r' });
  const lines = (await run(scene, ['export', 'a'])).stdout.split('\n');
  const importWithout = async (version) => {
    const input = lines.toSpliced(version - 1, 1, '').join('\n');
    return (await run(scene, ['import', 'gapped', '--partitions', '2'], input)).stderr;
  };
  expect(await importWithout(2)).toContain('Nothing was imported. At line 3, version 2 of "1001"');
  expect(await importWithout(3)).toContain('Nothing was imported. At line 4, version 3 of "1001"');
  expect((await scene.keys()).filter((key) => key.includes('gapped'))).toEqual([]);
  expect(await importWithout(1)).toMatch(/stopped at line 2\..*"1001" is at version 0/);
});

testOnOwn(
  'single',
  'serve checks the token and the Host, and outlasts a restart',
  async (scene, { primary }) => {
    const child = spawn(process.execPath, [CLI, 'serve', '--url', primary.url]);
    scene.defer(() => child.kill());
    const [address] = String(await once(child.stdout, 'data')).split('\n');
    expect(address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[\w-]{32}\/$/);
    const statusOf = async (url, own = {}) => {
      const headers = { 'X-Redis-Console': '1', ...own };
      const [response] = await once(get(url, { headers }), 'response');
      return response.resume().statusCode;
    };
    expect([
      await statusOf(address),
      await statusOf(address, { Host: 'localhost:9000' }),
      await statusOf(address, { Host: 'rebound.test' }),
      await statusOf(new URL('/', address)),
      await statusOf(`${address.slice(0, -2)}!/`),
      (
        await fetch(`${address}?write=replayAll`, {
          method: 'POST',
          headers: { 'X-Redis-Console': '1' },
        })
      ).status,
    ]).toEqual([200, 200, 403, 403, 403, 403]);

    await primary.kill();
    await until(async () => (await statusOf(`${address}?read=locks`)) === 503);
    await primary.restart();
    await until(async () => (await statusOf(`${address}?read=locks`)) === 200);
  },
);
