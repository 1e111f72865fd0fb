import { hash } from 'node:crypto';
import { isXRedisError } from '@x/redis-lock';
import { type Context, Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { z } from 'zod';
import { type Checkout, pay } from './checkout';
import { Listing } from './product';
import type { Shop } from './shop';

const STATUSES: Record<string, 400 | 409> = {
  INVALID_ARGUMENT: 400,
  INVALID_CURSOR: 400,
  TOO_LARGE: 400,
  KEY_TAKEN: 409,
  AGGREGATE_EXISTS: 409,
};

const RequestId = z.string('Send an Idempotency-Key header');
const Purchase = z.object({ buyer: z.string().min(1).max(100) });

/** Clients choose their keys, so a key counts only for one path and one caller. */
export function requestIdOf({ req }: Context, caller: string = ''): string {
  const key = RequestId.parse(req.header('Idempotency-Key'));
  return hash('sha256', JSON.stringify([req.path, caller, key]), 'base64url');
}

export function routesOf(shop: Shop, checkout: Checkout): Hono {
  const { feed } = shop.services;
  const app = new Hono();

  app.put('/users/:name', async (c) => {
    await shop.register(c.req.param('name'), requestIdOf(c));
    return c.json({ name: c.req.param('name') }, 201);
  });
  app.put('/users/:name/following/:author', async (c) =>
    c.json({ isNew: await feed.follow(c.req.param('name'), c.req.param('author')) }),
  );
  app.get('/users/:name/feed', async (c) =>
    c.json(await feed.timeline(c.req.param('name'), { after: c.req.query('after') })),
  );

  app.put('/products/:sku', async (c) => {
    const listing = Listing.parse(await c.req.json());
    await shop.list(c.req.param('sku'), listing, requestIdOf(c));
    return c.json(listing, 201);
  });
  app.get('/products/:sku', async (c) => {
    const listing = await shop.listing(c.req.param('sku'));
    return listing ? c.json(listing) : c.notFound();
  });
  app.post('/products/:sku/orders', async (c) => {
    const [sku, { buyer }] = [c.req.param('sku'), Purchase.parse(await c.req.json())];
    const listing = await shop.listing(sku);
    if (!listing) return c.notFound();
    const { cents, payWithinMs } = listing;
    const [wanted, requestId] = [{ buyer, cents, payWithinMs }, requestIdOf(c, buyer)];
    const checkoutId = payWithinMs === undefined ? undefined : requestId;
    // The checkout starts first, so that no crash leaves a unit reserved with nothing to release it.
    if (checkoutId) await checkout.start(checkoutId, { sku, order: wanted });
    const order = await shop.buy(sku, wanted, requestId);
    return order ? c.json({ ...order, checkoutId }, 201) : c.json({ error: 'Sold out' }, 410);
  });
  app.put('/checkouts/:id/payment', async (c) => {
    const parcel = await pay(shop.services, c.req.param('id'));
    return parcel ? c.json({ parcel }) : c.json({ error: 'No such order awaits payment' }, 410);
  });

  app.onError((error, c) => {
    if (error instanceof z.ZodError) return c.json({ error: z.prettifyError(error) }, 400);
    if (error instanceof HTTPException) return c.json({ error: error.message }, error.status);
    if (error instanceof SyntaxError) return c.json({ error: error.message }, 400);
    // Any other error of ours is worth a retry with the same Idempotency-Key.
    return c.json(
      { error: error.message },
      isXRedisError(error) ? (STATUSES[error.code] ?? 503) : 500,
    );
  });
  return app;
}
