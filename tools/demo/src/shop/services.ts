import { type Cache, createCache } from '@x/redis-cache';
import {
  createEventStore,
  createRepository,
  type EventStore,
  type Repository,
} from '@x/redis-eventstore';
import { createFeed, type Feed } from '@x/redis-feed';
import { createSegmentIds, type Ids } from '@x/redis-idgen';
import { createLocks, type Locks, type SupportedClient } from '@x/redis-lock';
import { createPrepareKeys, type PrepareKeys } from '@x/redis-prepare';
import { createSnapshotStore } from '@x/redis-snapshot';
import { createBus, type Topic } from '@x/redis-streams-bus';
import { createWorkflows, type Workflows } from '@x/redis-workflow';
import {
  evolve,
  initial,
  type Listing,
  type Order,
  type Product,
  type ProductEvent,
} from './product';

export interface Services {
  readonly userNames: PrepareKeys<string>;
  readonly users: EventStore<{ type: 'Registered'; data: { name: string } }>;
  readonly productEvents: EventStore<ProductEvent>;
  readonly products: Repository<Product, ProductEvent>;
  readonly listings: Cache<Listing>;
  readonly locks: Locks;
  readonly ids: Ids;
  readonly orders: Topic<Order>;
  readonly workflows: Workflows;
  readonly feed: Feed;
}

/** The leases are short so that the demo soon gets over a killed worker. The defaults suit production. */
export const LEASE_MS = 2000;

function logUnlessUnpaid(error: Error): void {
  if (!error.message.endsWith('Not paid')) console.error(error);
}

/** One client serves every package, and none of this does any I/O. */
export function createServices(client: SupportedClient, prefix: string): Services {
  const productEvents = createEventStore<ProductEvent>(client, {
    prefix,
    name: 'product',
    partitions: 4,
  });
  const snapshots = createSnapshotStore<Product>(client, { prefix, name: 'product' });
  const bus = createBus(client, { prefix });
  return {
    userNames: createPrepareKeys(client, { prefix, name: 'username' }),
    users: createEventStore(client, { prefix, name: 'user', partitions: 4 }),
    productEvents,
    products: createRepository(productEvents, { initial, evolve, snapshots, snapshotEvery: 20 }),
    listings: createCache(client, { prefix, name: 'listing', ttlMs: 60_000, local: {} }),
    locks: createLocks(client, { prefix, leaseMs: LEASE_MS }),
    ids: createSegmentIds(client, { prefix }),
    orders: bus.topic('orders'),
    workflows: createWorkflows(client, { prefix, onError: logUnlessUnpaid }),
    feed: createFeed(client, { prefix, name: 'purchases' }),
  };
}
