import { once } from 'node:events';
import { deferred, testOn, until } from '@x/testkit/vitest';
import express from 'express';
import { expect } from 'vitest';
import { idempotencyMiddleware, withIdempotency } from '../src';
import { keyOf, paymentsOn, paymentsWith } from './support';

async function listen(scene, app) {
  const server = app.listen(0, '127.0.0.1');
  await once(server, 'listening');
  scene.defer(() => server.close().closeAllConnections());
  return (path, init) => fetch(`http://127.0.0.1:${server.address().port}${path}`, init);
}

function onExpress(isParsedFirst) {
  return (scene, payments, options, handle) => {
    const guard = idempotencyMiddleware(payments, { scope: (r) => r.headers.user, ...options });
    const app = express()
      .use(isParsedFirst ? [express.json(), guard] : [guard, express.json()])
      .use(async (request, response) => {
        const { status, headers, text } = await handle(request.body);
        response.status(status).set(headers).send(text);
      })
      .use((_error, _request, response, _next) => response.status(500).end());
    return listen(scene, app);
  };
}

const SERVERS = {
  'Express, after its parser': onExpress(true),
  'Express, before its parser': onExpress(false),
  async fetch(_scene, payments, options, handle) {
    const scope = (request) => request.headers.get('user') ?? undefined;
    const route = withIdempotency(payments, { scope, ...options }, async (request) => {
      const { status, headers, text } = await handle(await request.json().catch(() => undefined));
      return new Response(text, { status, headers });
    });
    return (path, init) =>
      route(new Request(`http://127.0.0.1${path}`, init)).catch(
        () => new Response(null, { status: 500 }),
      );
  },
};

const HEADERS = {
  location: '/payments/1',
  'set-cookie': 'session=1',
  'x-trace': 't',
  'x-mine': 'm',
};

for (const [name, start] of Object.entries(SERVERS)) {
  /** `before` runs in the handler, and may give another status or text. */
  async function serve(scene, { payments, before, ...options } = {}) {
    const bodies = [];
    const send = await start(
      scene,
      payments ?? (await paymentsOn(scene)),
      options,
      async (body) => {
        const text = `Zoë ${bodies.push(body)}`;
        return { status: 201, headers: HEADERS, text, ...(await before?.(bodies.length)) };
      },
    );
    async function post(key, { user = 'ann', body = '{"a":1,"b":2}', path = '/', ...init } = {}) {
      const headers = {
        'content-type': 'application/json',
        ...(user && { user }),
        ...(key !== undefined && { 'idempotency-key': key }),
      };
      const response = await send(path, { method: 'POST', headers, body, ...init });
      return {
        status: response.status,
        text: await response.text(),
        ...Object.fromEntries(response.headers),
      };
    }
    return { post, bodies, statusOf: async (...args) => (await post(...args)).status };
  }

  testOn('single', `${name}: a repeat gets the response, without its cookie`, async (scene) => {
    const { post, bodies } = await serve(scene, { headers: ['X-Mine'] });
    expect(await post('"k\\"1"')).toMatchObject({ status: 201, text: 'Zoë 1', ...HEADERS });
    const repeat = await post('k"1', { body: '{ "b": 2,\r\n "a": 1 }' });
    expect(repeat).toMatchObject({
      status: 201,
      text: 'Zoë 1',
      location: '/payments/1',
      'x-mine': 'm',
      'idempotent-replayed': 'true',
    });
    expect([repeat['set-cookie'], repeat['x-trace']]).toEqual([undefined, undefined]);
    expect((await post('k"1', { user: 'bob' })).text).toBe('Zoë 2');
    expect(bodies).toEqual([
      { a: 1, b: 2 },
      { a: 1, b: 2 },
    ]);
  });

  testOn('single', `${name}: 400, 409 and 422`, async (scene) => {
    const gate = deferred();
    const { post, statusOf, bodies } = await serve(scene, { before: () => gate.promise });
    for (const key of [undefined, '', '""', '"open', 'k'.repeat(256)])
      expect(await post(key)).toMatchObject({
        status: 400,
        'content-type': 'application/problem+json',
      });
    expect(await statusOf('k', { user: '' })).toBe(500);
    const first = statusOf('k');
    await until(() => bodies.length === 1);
    expect(await statusOf('k')).toBe(409);
    gate.resolve();
    expect(await first).toBe(201);
    for (const other of [{ body: '{"a":2}' }, { path: '/?x' }, { method: 'PATCH' }])
      expect(await statusOf('k', other)).toBe(422);
    expect(await statusOf(undefined, { method: 'GET', body: null })).toBe(201);
    expect(await statusOf('empty', { body: null })).toBe(201);
  });

  testOn(
    'single',
    `${name}: a 5xx or an error frees the key, and a 402 does not`,
    async (scene) => {
      const before = (n) =>
        n === 2 ? Promise.reject(new Error('bug')) : { status: n === 1 ? 503 : 402 };
      const { statusOf, bodies } = await serve(scene, { before });
      const statuses = [];
      for (let n = 0; n < 4; n++) statuses.push(await statusOf('k'));
      expect([statuses, bodies.length]).toEqual([[503, 500, 402, 402], 3]);
    },
  );

  testOn('single', `${name}: a client that disconnects does not free the key`, async (scene) => {
    const [gate, controller] = [deferred(), new AbortController()];
    const { post, statusOf, bodies } = await serve(scene, { before: () => gate.promise });
    post('k', { signal: controller.signal }).catch(() => undefined);
    await until(() => bodies.length === 1);
    controller.abort();
    for (let n = 0; n < 3; n++) expect(await statusOf('k')).toBe(409);
    gate.resolve();
    await until(() => scene.send(['HEXISTS', keyOf(scene, 'ann:k'), 'result']));
    expect((await post('k')).text).toBe('Zoë 1');
  });

  testOn(
    'single',
    `${name}: a response that is too large is sent, and not made again`,
    async (scene) => {
      const text = 'x'.repeat(200_000);
      const { post, statusOf } = await serve(scene, {
        maxBodyBytes: 100,
        before: () => ({ text }),
      });
      expect([(await post('k')).text === text, await statusOf('k')]).toEqual([true, 410]);
      // A parser that comes first has a limit of its own.
      const status = await statusOf('other', { body: JSON.stringify([text.slice(0, 90_000)]) });
      expect(status).toBe(name.includes('after') ? 201 : 413);
    },
  );

  testOn('single', `${name}: with Redis down nothing runs`, async (scene) => {
    const { client, proxy } = await scene.connectThroughProxy();
    const payments = paymentsWith(scene, client, { commandTimeoutMs: 300 });
    const { statusOf, bodies } = await serve(scene, { payments });
    proxy.refuse();
    expect([await statusOf('k'), bodies]).toEqual([503, []]);
  });
}

testOn('single', 'a form with a new boundary and a streamed reply are replayed', async (scene) => {
  const guard = idempotencyMiddleware(await paymentsOn(scene), { scope: () => 'ann' });
  const app = express().use(guard, async (request, response) => {
    let bytes = 0;
    for await (const chunk of request) bytes += chunk.length;
    response.writeHead(200, { 'Content-Type': 'text/x-count' }).write('ff', 'hex');
    response.end(String(bytes > 300_000));
  });
  const send = await listen(scene, app);
  const answers = [];
  for (const fill of [1, 1, 2]) {
    const body = new FormData();
    body.set('file', new Blob([Buffer.alloc(300_000, fill)]));
    const response = await send('/', { method: 'POST', body, headers: { 'idempotency-key': 'k' } });
    const text = Buffer.from(await response.arrayBuffer()).toString('latin1');
    answers.push(response.ok ? [response.headers.get('content-type'), text] : response.status);
  }
  expect(answers).toEqual([['text/x-count', 'ÿtrue'], ['text/x-count', 'ÿtrue'], 422]);
});

testOn('single', 'a client that leaves before its body is parsed can try again', async (scene) => {
  const [arrived, bodies, errors] = [deferred(), [], []];
  const payments = await paymentsOn(scene);
  let closed = Promise.resolve();
  // The first client leaves while Redis is asked for the key.
  const slow = {
    async run(...args) {
      arrived.resolve();
      await closed;
      return payments.run(...args);
    },
  };
  const app = express()
    .use((request, response, next) => {
      if (request.headers.leaves) closed = once(response, 'close');
      next();
    })
    .use(idempotencyMiddleware(slow, { scope: () => 'ann' }), express.json())
    .use(({ body }, response) => {
      bodies.push(body);
      response.status(body ? 201 : 400).end();
    })
    .use((error, _request, _response, _next) => errors.push(error));
  const send = await listen(scene, app);
  const headers = { 'idempotency-key': 'k', 'content-type': 'application/json' };
  const [init, controller] = [{ method: 'POST', body: '{"a":1}', headers }, new AbortController()];
  const leaving = { ...init, headers: { ...headers, leaves: '1' }, signal: controller.signal };
  send('/', leaving).catch(() => undefined);
  await arrived.promise;
  controller.abort();
  await until(() => bodies.length + errors.length > 0);
  const status = await until(async () => {
    const { status } = await send('/', init);
    return status !== 409 && status;
  });
  expect([status, bodies]).toEqual([201, [{ a: 1 }]]);
});

const REDIRECTS = {
  'Next.js': () => Object.assign(new Error(), { digest: 'NEXT_REDIRECT;replace;/paid;v=1;303;' }),
  'a Response': () => new Response(null, { status: 303, headers: { location: '/paid;v=1' } }),
};

for (const [name, redirect] of Object.entries(REDIRECTS)) {
  testOn('single', `a thrown redirect is stored: ${name}`, async (scene) => {
    const [thrown, payments] = [redirect(), await paymentsOn(scene)];
    let charges = 0;
    const route = withIdempotency(payments, { scope: () => 'ann' }, () => {
      charges++;
      throw thrown;
    });
    const post = () =>
      route(
        new Request('http://127.0.0.1/', { method: 'POST', headers: { 'idempotency-key': 'k' } }),
      );
    await expect(post()).rejects.toBe(thrown);
    const { status, headers } = await post();
    expect([status, headers.get('location'), charges]).toEqual([303, '/paid;v=1', 1]);
  });
}

testOn('single', 'a form and a response of almost maxBodyBytes are replayed', async (scene) => {
  const bytes = Buffer.alloc(2 ** 20 - 1000, 1);
  const route = withIdempotency(
    await paymentsOn(scene),
    { scope: () => 'ann' },
    () => new Response(bytes),
  );
  for (const replayed of [null, 'true']) {
    const body = new FormData();
    body.set('file', new Blob([bytes]));
    const init = { method: 'POST', body, headers: { 'idempotency-key': 'k' } };
    const response = await route(new Request('http://127.0.0.1/', init));
    expect([response.status, response.headers.get('idempotent-replayed')]).toEqual([200, replayed]);
    expect(bytes.equals(Buffer.from(await response.arrayBuffer()))).toBe(true);
  }
});

testOn('single', 'a route that is guarded twice runs once', async (scene) => {
  const guard = idempotencyMiddleware(await paymentsOn(scene), { scope: () => 'ann' });
  let runs = 0;
  const send = await listen(
    scene,
    express().use(guard, guard, (_request, response) => response.send(`run ${++runs}`)),
  );
  const post = () => send('/', { method: 'POST', headers: { 'idempotency-key': 'k' } });
  expect([await (await post()).text(), await (await post()).text()]).toEqual(['run 1', 'run 1']);
});
