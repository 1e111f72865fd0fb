import { setTimeout as sleep } from 'node:timers/promises';
import { createEventStore } from '@x/redis-eventstore';
import { createBus, type HandlerContext } from '@x/redis-streams-bus';
import { createWorkflows } from '@x/redis-workflow';
import type { Client } from '../shop/connect';

const DAY_MS = 86_400_000;

interface Closable {
  close(options: { drainMs: number }): Promise<void>;
}

interface Options {
  readonly prefix: string;
  onError(): void;
}

interface Parcel {
  readonly orderId: number;
}

function unreachable(service: string): Error {
  return new TypeError('fetch failed', {
    cause: new Error(`The ${service} refused the connection`),
  });
}

function hang({ signal }: Pick<HandlerContext, 'signal'>): Promise<unknown> {
  return sleep(DAY_MS, 0, { signal });
}

/** 1001 is done, 1002 is being retried with a queue behind it, 1003 is dead, 1004 runs and 1005 is delayed. */
async function startParcels(client: Client, options: Options): Promise<Closable> {
  const bus = createBus(client, options);
  const parcels = bus.topic<Parcel>('parcels');
  function label({ orderId }: Parcel, context: HandlerContext): unknown {
    if (orderId === 1002) throw new Error('The carrier answered 503');
    if (orderId === 1003) throw new RangeError('The address has no postcode');
    if (orderId !== 1004) return undefined;
    context.progress({ pagesPrinted: 1, of: 3 });
    return hang(context);
  }
  await parcels.subscribe('labels', ({ payload }, context) => label(payload, context), {
    maxAttempts: Infinity,
    retry: (error) => !(error instanceof RangeError),
  });
  const parcelsOf = (...ids: number[]): Parcel[] => ids.map((orderId) => ({ orderId }));
  await parcels.publishMany(parcelsOf(1001, 1002, 1002, 1002, 1003, 1004), ({ orderId }) => ({
    key: orderId,
  }));
  await parcels.publish({ orderId: 1005 }, { key: 1005, delayMs: DAY_MS });
  return bus;
}

/** 1001 is done, 1002 waits for its parcel, and 1003 is stuck in an undo until someone retries it. */
async function startRefunds(client: Client, options: Options): Promise<Closable> {
  const workflows = createWorkflows(client, options);
  let bankFailuresLeft = 2;
  async function recall(): Promise<void> {
    if (bankFailuresLeft-- > 0) throw new Error('The bank is closed');
  }
  const refund = workflows.define(
    'refund',
    async ({ orderId }: Parcel, run) => {
      await run.step('approve', () => sleep(200, { cents: 950 }));
      await run.step('pay out', () => sleep(400, `transfer-${orderId}`), { undo: recall });
      await run.waitFor('parcel', { timeoutMs: DAY_MS });
      return run.step('restock', () =>
        orderId === 1003 ? Promise.reject(new Error('The parcel is empty')) : 'shelf 7',
      );
    },
    { maxAttempts: 2, backoffMs: 300 },
  );
  await refund.work();
  for (const orderId of [1001, 1002, 1003]) await refund.start(orderId, { orderId });
  for (const orderId of [1001, 1003]) await refund.send(orderId, 'parcel', { grams: 420 });
  return workflows;
}

/** One projection hangs on 1004, and another cannot reach its service. */
async function startDeliveries(client: Client, options: Options): Promise<Closable> {
  const deliveries = createEventStore(client, { ...options, name: 'delivery', partitions: 1 });
  for (const id of [1001, 1004])
    await deliveries.append(id, [{ type: 'Booked', data: { carrier: 'Post' } }], {
      expectedVersion: 0,
    });
  await deliveries.subscribe(
    'tracking-page',
    ({ aggregateId }, context) => aggregateId === '1004' && hang(context),
  );
  await deliveries.subscribe('search-index', () => Promise.reject(unreachable('search service')));
  return deliveries;
}

/** Gives a search for the orders 1001 to 1005 something to find, in every state. */
export function startOrderTroubles(client: Client, options: Options): Promise<Closable[]> {
  return Promise.all(
    [startParcels, startRefunds, startDeliveries].map((start) => start(client, options)),
  );
}
