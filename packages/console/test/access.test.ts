import { testOn, until } from '@x/testkit/vitest';
import express from 'express';
import { Hono } from 'hono';
import { expect } from 'vitest';
import { createConsole } from '../dist/index.js';
import { askerOf, consoleOn, listen, TOPIC, troubledShop } from './support';

const GROUP = { topic: TOPIC, group: 'billing' };
const OURS = { 'X-Redis-Console': '1' };

testOn('single', 'only true lets a request in, and nothing is read before that', async (scene) => {
  const { client, proxy } = await scene.connectThroughProxy();
  expect(() => createConsole(client, {})).toThrow(/authorize must be a function/);
  expect(() => consoleOn(scene, client, { allowWrites: 'false' })).toThrow(/allowWrites/);
  const challenge = () => Response.json({}, { status: 401 });
  const statuses = [];
  for (const authorize of [
    () => false,
    () => 'yes',
    async () => undefined,
    challenge,
    () => null.user,
  ]) {
    const ask = askerOf(consoleOn(scene, client, { authorize }));
    statuses.push([(await ask({})).status, (await ask({ read: 'topics' })).status]);
  }
  expect(statuses).toEqual([403, 403, 403, 401, 500].map((status) => [status, status]));
  expect([proxy.count('SCAN'), scene.errors.length]).toEqual([0, 2]);
});

testOn('cluster', 'a write needs allowWrites, a POST and the same origin', async (scene) => {
  const [client, shop] = await Promise.all([scene.connect(), troubledShop(scene)]);
  const removeAll = { write: 'removeAll', ...GROUP };
  expect(await askerOf(consoleOn(scene, client))(removeAll)).toMatchObject({
    status: 403,
    body: { message: expect.stringContaining('read-only') },
  });
  const ask = askerOf(consoleOn(scene, client, { allowWrites: true }));
  for (const [init, status] of [
    [{ method: 'GET' }, 405],
    [{ headers: {} }, 403],
    [{ headers: { ...OURS, Origin: 'http://other.test' } }, 403],
    [{ headers: { ...OURS, Origin: 'http://shop.test:8080' } }, 403],
    [{ headers: { ...OURS, Origin: 'null' } }, 403],
    [{ headers: { ...OURS, 'Sec-Fetch-Site': 'same-site' } }, 403],
  ])
    expect((await ask(removeAll, init)).status, JSON.stringify(init)).toBe(status);
  for (const query of [{ read: 'removeAll', ...GROUP }, { write: 'constructor' }])
    expect((await ask(query)).status).toBe(404);
  expect((await shop.orders.stats()).groups[0].deadLetters).toBe(3);

  const headers = { ...OURS, Origin: 'http://shop.test' };
  expect(await ask(removeAll, { headers })).toEqual({ status: 200, body: 3 });
  expect((await ask({ read: 'deadLetters', ...GROUP })).body.items).toEqual([]);
});

testOn('single', 'a forced release spares a holder that the page has not seen', async (scene) => {
  const [client, shop] = await Promise.all([scene.connect(), troubledShop(scene)]);
  const ask = askerOf(consoleOn(scene, client, { allowWrites: true }));
  const [{ name: lock, owner }] = (await ask({ read: 'locks' })).body.items;
  await shop.locks.forceRelease(lock);
  await shop.locks.acquire(lock);
  expect((await ask({ write: 'forceRelease', lock })).status).toBe(400);
  expect((await ask({ write: 'forceRelease', lock, owner })).body).toBe(false);
  expect(await shop.locks.inspect(lock)).toBeDefined();
});

testOn('single', 'it mounts on Express, node:http and Hono, under any path', async (scene) => {
  const [client, shop] = await Promise.all([scene.connect(), troubledShop(scene)]);
  const seen = new Set();
  const handler = consoleOn(scene, client, {
    allowWrites: true,
    authorize: (request, node) =>
      Boolean(seen.add(`${new URL(request.url).pathname} ${node?.user}`)),
  });
  const login = (request, _, next) => next(void Object.assign(request, { user: 'zoë' }));
  const hono = new Hono().all('/h/x', (c) => handler.fetch(c.req.raw));
  const [onExpress, onNode] = [
    await listen(scene, express().use('/ops/redis', express.json(), login, handler.node)),
    await listen(scene, handler.node),
  ];
  shop.isMended = true;
  for (const [n, send] of [
    (query, init) => fetch(`${onExpress.origin}/ops/redis${query}`, init),
    (query, init) => fetch(`${onNode.origin}//a/${query}`, init),
    (query, init) => hono.request(`/h/x${query}`, init),
  ].entries()) {
    const page = await send('');
    expect(page.headers.get('Content-Security-Policy')).toMatch(
      /^default-src 'none'; script-src 'sha/,
    );
    expect(await page.text()).toContain('<title>x-redis console</title>');
    const query = new URLSearchParams({ write: 'replay', ...GROUP, id: shop.ids[n] });
    expect((await send(`?${query}`, { method: 'POST', headers: OURS })).status).toBe(200);
  }
  expect([...seen]).toEqual(['/ops/redis zoë', '//a/ undefined', '/h/x undefined']);
  await until(() => shop.billed.length === 3);
});
