import { until } from '@x/testkit';
import type { Order } from '../shop/product';
import type { Services } from '../shop/services';
import { FAN, SKU, STOCK } from './buyers';

export interface Audit {
  readonly sold: number;
  readonly oversold: number;
  /** Confirmed to a buyer, and not in the event store. */
  readonly lost: number;
  /** Sales that repeat a request or an order id. */
  readonly doubled: number;
  readonly missingFromFeed: number;
  /** The most units that one buyer got. */
  readonly mostPerBuyer: number;
}

/** Compares what Redis holds with what the buyers were told. */
export async function audit(
  { productEvents, feed }: Services,
  confirmed: readonly Order[],
  signal: AbortSignal,
): Promise<Audit> {
  const [orderIds, requests] = [new Set<number>(), new Set<unknown>()];
  const unitsByBuyer = new Map<string, number>();
  let sold = 0;
  for await (const event of productEvents.read(SKU)) {
    if (event.type !== 'Sold') continue;
    sold++;
    unitsByBuyer.set(event.data.buyer, (unitsByBuyer.get(event.data.buyer) ?? 0) + 1);
    orderIds.add(event.data.orderId);
    requests.add(event.metadata?.requestId);
  }
  async function missingFromFeed(): Promise<number> {
    const posted = new Set(
      (await feed.timeline(FAN, { limit: 1000 })).items.map(({ id }) => Number(id)),
    );
    return [...orderIds].filter((id) => !posted.has(id)).length;
  }
  // The feed follows the sales, and must first get over the killed worker.
  if ((await missingFromFeed()) > 0) console.log('  Waiting for the feed to catch up...');
  await until(async () => signal.aborted || (await missingFromFeed()) === 0, 20_000).catch(
    () => undefined,
  );
  signal.throwIfAborted();
  return {
    sold,
    oversold: Math.max(sold - STOCK, 0),
    lost: confirmed.filter(({ orderId }) => !orderIds.has(orderId)).length,
    doubled: sold - Math.min(orderIds.size, requests.size),
    missingFromFeed: await missingFromFeed(),
    mostPerBuyer: Math.max(0, ...unitsByBuyer.values()),
  };
}
