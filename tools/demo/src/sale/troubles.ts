import { setTimeout as sleep } from 'node:timers/promises';
import { createEventStore } from '@x/redis-eventstore';
import { createLocks } from '@x/redis-lock';
import { createBus } from '@x/redis-streams-bus';
import type { Client } from '../shop/connect';
import { startOrderTroubles } from './order-troubles';

const DAY_MS = 86_400_000;

/** Gives the console something to show on each page. Gives the function that ends it all. */
export async function startTroubles(
  client: Client,
  prefix: string,
): Promise<() => Promise<unknown>> {
  // The failures are meant, and the console is where they are to be seen.
  const options = { prefix, onError: (): void => undefined };
  const bus = createBus(client, options);
  const payments = createEventStore(client, { ...options, name: 'payment', partitions: 4 });
  const locks = createLocks(client, options);

  const mail = bus.topic<{ to: string; subject: string }>('mail', { retention: { acked: true } });
  await mail.subscribe(
    'sender',
    ({ payload: { to } }) => {
      if (!to.includes('@')) throw new Error(`"${to}" is not an e-mail address`);
    },
    { maxAttempts: 2, backoffMs: 100 },
  );
  for (const to of ['buyer-3', 'buyer-8 at example.com'])
    await mail.publish({ to, subject: 'Your receipt' });
  await mail.publish({ to: 'buyer-1@example.com', subject: 'How was it?' }, { delayMs: DAY_MS });
  const report = { to: 'shop@example.com', subject: "Yesterday's sales" };
  await mail.schedule('nightly', {
    cron: '30 2 * * *',
    timeZone: 'Asia/Shanghai',
    payload: report,
  });

  // Each tick is a payment, and the ledger cannot book the third.
  const ticks = bus.topic<null>('payment-ticks', { retention: { acked: true } });
  let count = 0;
  await ticks.schedule('steady', { everyMs: 250, missed: 'none', payload: null });
  await ticks.subscribe('cashier', () => {
    const data = { cents: 950, currency: ++count === 3 ? 'XXX' : 'EUR' };
    return payments.append(1001 + (count % 40), [{ type: 'Paid', data }], {
      expectedVersion: 'any',
    });
  });
  await payments.subscribe('ledger', ({ data }) => {
    const { currency } = data as { currency: string };
    if (currency !== 'EUR') throw new Error(`There is no exchange rate for ${currency}`);
  });

  const hung = locks.withLock('nightly-report', ({ signal }) => sleep(DAY_MS, 0, { signal }));
  hung.catch(() => undefined);
  locks.withLock('nightly-report', () => undefined, { waitMs: DAY_MS }).catch(() => undefined);
  const all = [bus, payments, locks, ...(await startOrderTroubles(client, options))];
  return () => Promise.all(all.map((each) => each.close({ drainMs: 0 })));
}
