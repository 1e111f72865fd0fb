import { isDeepStrictEqual } from 'node:util';
import { until } from '@x/testkit';
import { FARAWAY_BUYER } from '../shop/checkout';
import type { Order } from '../shop/product';
import type { Services } from '../shop/services';
import type { Buyers } from './buyers';
import type { Workers } from './workers';

const SKU = 'kettle';
const STOCK = 6;
const PAY_WITHIN_MS = 1000;

/** Runs checkouts that go wrong in two ways. True if each ends as it should. */
export async function tryCheckouts(
  buyers: Buyers,
  services: Services,
  workers: Workers,
  signal: AbortSignal,
): Promise<boolean> {
  const unpaid = await leaveOrdersUnpaid(buyers);
  const hasResumed = await killDuringCheckout(buyers, services, workers, signal);
  const unitsLeft = async (): Promise<number> =>
    (await services.products.load(SKU)).state.unitsLeft;
  await until(async () => signal.aborted || (await unitsLeft()) >= unpaid.length, 20_000).catch(
    () => undefined,
  );
  signal.throwIfAborted();
  const cancelled: number[] = [];
  for await (const event of services.productEvents.read(SKU)) {
    if (event.type === 'Cancelled') cancelled.push(event.data.orderId);
  }
  console.log(
    `  Of ${STOCK} kettles, ${unpaid.length} were not paid for within ${PAY_WITHIN_MS} ms. ${cancelled.length} are back in stock.`,
  );
  return hasResumed && cancelled.sort().join() === unpaid.sort().join();
}

type Placed = Order & { checkoutId: string };

function order(buyers: Buyers, sku: string, buyer: string): Promise<Placed> {
  return buyers.send('POST', `/products/${sku}/orders`, { buyer }) as Promise<Placed>;
}

/** Buyers take every kettle, and half of them pay. Gives the others' orders. */
async function leaveOrdersUnpaid(buyers: Buyers): Promise<number[]> {
  const listing = { title: 'Kettle', cents: 2900, stock: STOCK, payWithinMs: PAY_WITHIN_MS };
  await buyers.send('PUT', `/products/${SKU}`, listing);
  const unpaid: number[] = [];
  for (let n = 0; n < STOCK; n++) {
    const { orderId, checkoutId } = await order(buyers, SKU, 'buyer-1');
    const hasPaid = n % 2 === 1 && (await buyers.send('PUT', `/checkouts/${checkoutId}/payment`));
    if (!hasPaid) unpaid.push(orderId);
  }
  return unpaid;
}

/** True if another worker finishes the checkout, and repeats only the step that was interrupted. */
async function killDuringCheckout(
  buyers: Buyers,
  { workflows }: Services,
  workers: Workers,
  signal: AbortSignal,
): Promise<boolean> {
  const checkout = workflows.workflow('checkout');
  const listing = { title: 'Mug', cents: 900, stock: 1, payWithinMs: 60_000 };
  await buyers.send('PUT', '/products/mug', listing);
  const { checkoutId } = await order(buyers, 'mug', FARAWAY_BUYER);
  await checkout.send(checkoutId, 'paid', true);
  const pack = await until(async () => {
    const [, , packing, shipping] = (await checkout.status(checkoutId))?.steps ?? [];
    return shipping && packing;
  });
  console.log('  SIGKILL to the worker that is shipping a mug, in the middle of its checkout');
  await workers.kill((pack.result as { packedBy: number }).packedBy);
  await checkout.result(checkoutId, { timeoutMs: 20_000, signal });
  const steps = (await checkout.status(checkoutId))?.steps ?? [];
  const attempts = steps.map(({ name, attempts }) => `${name} ${attempts}`).join(', ');
  console.log(`  Another worker has finished it. Attempts: ${attempts}.`);
  return isDeepStrictEqual(steps[2], pack) && (steps[3]?.attempts ?? 0) > 1;
}
