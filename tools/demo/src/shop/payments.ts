import type { Order } from './product';
import { LEASE_MS, type Services } from './services';

/** Safe to repeat, so both the buyer's request and the log's subscriber can make sure of it. */
export async function setDeadline(
  { deadlines }: Services,
  sku: string,
  { orderId, payWithinMs }: Order,
): Promise<void> {
  if (payWithinMs === undefined) return;
  await deadlines.publish({ sku, orderId }, { key: sku, requestId: orderId, delayMs: payWithinMs });
}

/** False if it is too late. Redis decides the race, so an order is never both paid and cancelled. */
export function pay({ deadlines }: Services, sku: string, orderId: string): Promise<boolean> {
  return deadlines.cancel({ key: sku, requestId: orderId });
}

export async function cancelUnpaidOrders(services: Services): Promise<void> {
  const { productEvents, deadlines } = services;
  // A worker may die between a sale and its deadline, and the buyer may never ask again.
  await productEvents.subscribe(
    'deadlines',
    (event) => event.type === 'Sold' && setDeadline(services, event.aggregateId, event.data),
    { leaseMs: LEASE_MS },
  );
  await deadlines.subscribe(
    'cancellations',
    ({ id, payload: { sku, orderId } }) =>
      productEvents.append(sku, [{ type: 'Cancelled', data: { orderId } }], {
        expectedVersion: 'any',
        requestId: id,
      }),
    { recovery: { minIdleMs: LEASE_MS, intervalMs: LEASE_MS / 2 } },
  );
}
