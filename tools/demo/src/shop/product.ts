import { z } from 'zod';

export const Listing = z.object({
  title: z.string(),
  cents: z.int().positive(),
  stock: z.int().nonnegative(),
  /** An order that is not paid for within this time is cancelled. Default: pay on delivery. */
  payWithinMs: z.int().positive().optional(),
});
export type Listing = z.infer<typeof Listing>;

export interface Order {
  readonly orderId: number;
  readonly buyer: string;
  readonly cents: number;
  readonly payWithinMs?: number | undefined;
}

export type ProductEvent =
  | { type: 'Listed'; data: Listing }
  | { type: 'Sold'; data: Order }
  | { type: 'Cancelled'; data: Pick<Order, 'orderId'> };

export interface Product {
  readonly unitsLeft: number;
}

export function initial(): Product {
  return { unitsLeft: 0 };
}

export function evolve({ unitsLeft }: Product, event: ProductEvent): Product {
  if (event.type === 'Listed') return { unitsLeft: event.data.stock };
  return { unitsLeft: event.type === 'Sold' ? unitsLeft - 1 : unitsLeft + 1 };
}
