import { setTimeout as sleep } from 'node:timers/promises';
import { isXRedisError, type StepContext, type Workflow } from '@x/redis-workflow';
import type { Order } from './product';
import type { Services } from './services';
import type { Shop } from './shop';

export interface Purchase {
  readonly sku: string;
  readonly order: Omit<Order, 'orderId'>;
}

export type Checkout = Workflow<Purchase, string | undefined>;

/** The carrier is slow to answer for this buyer, which gives the demo time to kill the worker. */
export const FARAWAY_BUYER = 'faraway';

/** Stands for a carrier's API, which gives a repeated key the same parcel. */
async function bookParcel({ buyer }: Order, step: StepContext): Promise<string> {
  if (buyer === FARAWAY_BUYER && step.attempt === 1)
    await sleep(60_000, 0, { signal: step.signal });
  return `parcel-${step.idempotencyKey.slice(0, 8)}`;
}

/** A run's id is the purchase's request id, so its first step and the buyer's request get the same unit. */
export function defineCheckout(shop: Shop): Checkout {
  const { workflows, productEvents } = shop.services;
  return workflows.define('checkout', async ({ sku, order }: Purchase, run) => {
    const sold = await run.step('reserve', () => shop.buy(sku, order, run.id), {
      undo: (unit, { idempotencyKey }) =>
        unit &&
        productEvents.append(sku, [{ type: 'Cancelled', data: { orderId: unit.orderId } }], {
          expectedVersion: 'any',
          requestId: idempotencyKey,
        }),
    });
    if (!sold) return undefined;
    if (!(await run.waitFor('paid', { timeoutMs: order.payWithinMs }))) throw new Error('Not paid');
    await run.step('pack', () => ({ packedBy: process.pid }));
    return run.step('ship', (step) => bookParcel(sold, step));
  });
}

/** Gives the parcel, or nothing if it is too late. An order is never both paid and cancelled. */
export async function pay({ workflows }: Services, id: string): Promise<string | undefined> {
  const checkout = workflows.workflow<string | undefined>('checkout');
  try {
    await checkout.send(id, 'paid', true, { requestId: 'payment' });
    return await checkout.result(id, { timeoutMs: 10_000 });
  } catch (error) {
    const hasFailed = isXRedisError(error, 'WORKFLOW_FAILED') && error.state !== 'stuck';
    if (hasFailed || isXRedisError(error, 'RUN_ENDED') || isXRedisError(error, 'RUN_NOT_FOUND'))
      return undefined;
    throw error;
  }
}
