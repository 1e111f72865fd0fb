import { setTimeout as sleep } from 'node:timers/promises';
import { createFeed } from '@x/redis-feed';
import { until } from '@x/testkit/worker';
import { now } from '../history';
import { type Context, groupBy, retryUntilOk, type Workload } from '../workload';

const PAGE = 7;
const PAGES = 5;

interface Post {
  readonly id: string;
  readonly time: number;
}

interface Subject {
  publish(author: string, post: Post): Promise<unknown>;
  page(
    after: string | undefined,
  ): Promise<{ items: Post[]; hasMore: boolean; nextCursor: string | undefined }>;
  close(): Promise<unknown>;
}

/** The reader follows two authors who push, and one who is merged in. */
async function ours({ client, durable }: Context): Promise<Subject> {
  const feed = createFeed(client, {
    ...durable,
    name: 'home',
    fanOutLimit: 1,
    resumeAfterMs: 1000,
  });
  for (const [user, author] of [
    ['reader', 0],
    ['reader', 1],
    ['reader', 2],
    ['another', 0],
  ] as const) {
    await until(() => feed.follow(user, author).then(() => true));
  }
  return { ...feed, page: (after) => feed.timeline('reader', { limit: PAGE, after }) };
}

/** Pages by rank, which every new post shifts. */
async function naive({ send }: Context): Promise<Subject> {
  return {
    publish: (_author, post) => send('ZADD', 'naive:feed', post.time, JSON.stringify(post)),
    async page(after) {
      const first = Number(after ?? 0);
      const members = await send<string[]>('ZRANGE', 'naive:feed', first, first + PAGE - 1, 'REV');
      return {
        items: members.map((member) => JSON.parse(member)),
        hasMore: members.length === PAGE,
        nextCursor: String(first + PAGE),
      };
    },
    close: async () => undefined,
  };
}

export const feed: Workload = {
  operations: ['feed.publish', 'feed.scroll'],
  permanentKeys: /^xr:feed:(\{.*?\}:(following|inbox|merged|posts|followers|mode)|home:journal)$/,

  async start(context) {
    const { record, below, worker } = context;
    const subject = await (context.isNaive ? naive : ours)(context);
    let count = 0;

    async function publish(): Promise<void> {
      // Coarse times make ties.
      const [author, post] = [
        `${below(3)}`,
        { id: `${worker}/${++count}`, time: Math.floor(now() / 200) },
      ];
      await retryUntilOk(context, () =>
        record.call('feed.publish', post, () => subject.publish(author, post)),
      );
      await sleep(20);
    }
    async function scroll(): Promise<void> {
      const [startedAt, seen]: [number, Post[]] = [now(), []];
      let after: string | undefined;
      let isAtEnd = false;
      for (let pages = 0; pages < PAGES && !context.isStopping(); await sleep(10)) {
        const page = (
          await record.call(
            'feed.page',
            after,
            () => subject.page(after),
            () => undefined,
          )
        )?.value;
        if (!page) continue;
        seen.push(...page.items.map(({ id, time }) => ({ id, time })));
        [after, pages] = [page.nextCursor, pages + 1];
        isAtEnd ||= !page.hasMore;
      }
      record.note('feed.scroll', { startedAt, seen, isAtEnd });
    }
    return { loops: [publish, scroll], close: () => subject.close() };
  },

  *check(history) {
    const published = history.kept<Post>('feed.publish');
    for (const { input } of history.ok<{ startedAt: number; seen: Post[]; isAtEnd: boolean }>(
      'feed.scroll',
    )) {
      for (const [, second] of groupBy(input.seen, ({ id }) => id))
        if (second) yield `an item repeated: ${second.id}`;
      const [ids, reached] = [
        new Set(input.seen.map(({ id }) => id)),
        input.isAtEnd ? -Infinity : (input.seen.at(-1)?.time ?? Infinity),
      ];
      const skipped = published.find(
        (each) =>
          each.end < input.startedAt && each.input.time > reached && !ids.has(each.input.id),
      );
      if (skipped) yield `an item skipped: ${skipped.input.id}`;
    }
  },
};
