import { serve } from '@hono/node-server';
import { createConsole } from '@x/redis-console';
import { CarelessShop } from './careless-shop';
import { defineCheckout } from './checkout';
import { connect, type Settings, type Way } from './connect';
import { startReviews } from './reviews';
import { routesOf } from './routes';
import { ScriptedShop } from './scripted-shop';
import { createServices, LEASE_MS } from './services';
import { Shop } from './shop';

const settings: Settings & { way: Way } = JSON.parse(process.env.SHOP_SETTINGS as string);

const client = await connect(settings, console.error);
const services = createServices(client, settings.prefix);
const shop = {
  careless: () => new CarelessShop(services),
  locked: () => new Shop(services),
  scripted: () => new ScriptedShop(services, client, settings.prefix),
}[settings.way]();
await shop.startConsumers();
const checkout = defineCheckout(shop);
await checkout.work({ leaseMs: LEASE_MS / 2 });
const app = routesOf(shop, checkout).route(
  '/',
  await startReviews(client, settings.prefix, services.feed),
);
if (settings.consolePath) {
  // A real service would check a session here.
  const authorize = (): boolean => true;
  const handler = createConsole(client, { prefix: settings.prefix, authorize, allowWrites: true });
  app.all(settings.consolePath, (c) => handler.fetch(c.req.raw));
}
// Under node:cluster, the workers share one port.
serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0 });
