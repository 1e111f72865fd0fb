import { until } from '@x/testkit';
import type { Order } from '../shop/product';
import type { Services } from '../shop/services';
import type { Buyers } from './buyers';

const SKU = 'kettle';
const STOCK = 10;
const PAY_WITHIN_MS = 1500;

/** Buyers take every kettle, and half of them pay. True if just the others' orders are cancelled. */
export async function leaveOrdersUnpaid(
  buyers: Buyers,
  { productEvents, products }: Services,
  signal: AbortSignal,
): Promise<boolean> {
  const listing = { title: 'Kettle', cents: 2900, stock: STOCK, payWithinMs: PAY_WITHIN_MS };
  await buyers.send('PUT', `/products/${SKU}`, listing);
  const unpaid: number[] = [];
  for (let n = 0; n < STOCK; n++) {
    const { orderId } = (await buyers.send('POST', `/products/${SKU}/orders`, {
      buyer: 'buyer-1',
    })) as Order;
    const hasPaid =
      n % 2 === 1 && (await buyers.send('PUT', `/products/${SKU}/orders/${orderId}/payment`));
    if (!hasPaid) unpaid.push(orderId);
  }

  console.log('  Waiting for unpaid orders to be cancelled...');
  const unitsLeft = async (): Promise<number> => (await products.load(SKU)).state.unitsLeft;
  await until(async () => signal.aborted || (await unitsLeft()) >= unpaid.length, 20_000).catch(
    () => undefined,
  );
  signal.throwIfAborted();
  const cancelled: number[] = [];
  for await (const event of productEvents.read(SKU)) {
    if (event.type === 'Cancelled') cancelled.push(event.data.orderId);
  }
  console.log(
    `  Of ${STOCK} kettles, ${unpaid.length} were not paid for within ${PAY_WITHIN_MS} ms. ${cancelled.length} are back in stock.`,
  );
  return cancelled.sort().join() === unpaid.sort().join();
}
