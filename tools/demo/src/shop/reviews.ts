import { createEventStore, createRepository } from '@x/redis-eventstore';
import type { Feed } from '@x/redis-feed';
import { createSnapshotStore } from '@x/redis-snapshot';
import { createBus } from '@x/redis-streams-bus';
import { Hono } from 'hono';
import { z } from 'zod';
import type { Client } from './connect';
import { requestIdOf } from './routes';
import { LEASE_MS } from './services';

const Review = z.object({ author: z.string().min(1).max(100), stars: z.int().min(1).max(5) });
type Review = z.infer<typeof Review>;
type Reviewed = { type: 'Reviewed'; data: Review };

interface Rating {
  readonly reviews: number;
  readonly stars: number;
}

/**
 * Reviews go through an aggregate's three topics. A command is answered with a cursor, its event
 * reaches the author's followers, and the state after it ranks the product.
 */
export async function startReviews(client: Client, prefix: string, feed: Feed): Promise<Hono> {
  const store = createEventStore<Reviewed>(client, { prefix, name: 'review', partitions: 4 });
  const products = createRepository(store, {
    initial: (): Rating => ({ reviews: 0, stars: 0 }),
    evolve: ({ reviews, stars }, { data }) => ({ reviews: reviews + 1, stars: stars + data.stars }),
  });
  const { command, event, state } = createBus(client, { prefix }).aggregate<Review, Review, Rating>(
    'shop',
    'review',
  );
  // A snapshot store keeps the highest version, so an event that comes again changes nothing.
  const ratings = createSnapshotStore<Rating>(client, { prefix, name: 'rating' });
  const ranking = `${prefix}ranking`;
  const lease = { leaseMs: LEASE_MS };
  const inOrder = { ...lease, ordered: true };

  await Promise.all([
    command.subscribe(
      'reviews',
      async ({ id, key, payload }) => {
        const decide = (): Reviewed[] => [{ type: 'Reviewed', data: payload }];
        return (await products.execute(key as string, decide, { requestId: id })).cursor;
      },
      inOrder,
    ),
    products.subscribe(
      'relay',
      ({ id, aggregateId, data }, context) => {
        const options = { key: aggregateId, requestId: id };
        return Promise.all([event.publish(data, options), state.publish(context.state, options)]);
      },
      lease,
    ),
    products.subscribe(
      'ratings',
      ({ aggregateId, version }, context) =>
        ratings.save(aggregateId, { version, state: context.state }),
      lease,
    ),
    event.subscribe(
      'feeds',
      ({ id, payload }) => feed.publish(payload.author, { id: `review-${id}` }),
      inOrder,
    ),
    state.subscribe(
      'ranking',
      ({ key, payload }) =>
        client.zAdd(ranking, { value: key as string, score: payload.stars / payload.reviews }),
      inOrder,
    ),
  ]);

  const app = new Hono();
  app.post('/products/:sku/reviews', async (c) => {
    const [sku, review] = [c.req.param('sku'), Review.parse(await c.req.json())];
    const options = { key: sku, requestId: requestIdOf(c, review.author) };
    const cursor = await command.group('reviews').request<string>(review, options);
    // Any of the processes may run the projection. After this wait it has the review.
    await store.subscription('ratings').waitFor(cursor);
    return c.json((await ratings.load(sku))?.state, 201);
  });
  app.get('/ranking', async (c) =>
    c.json(await client.zRangeWithScores(ranking, 0, 9, { REV: true })),
  );
  return app;
}
