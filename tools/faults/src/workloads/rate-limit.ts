import { createRateLimiter } from '@x/redis-rate-limit';
import { type Context, groupBy, type Workload } from '../workload';

const LIMIT = 5;
const WINDOW_MS = 500;

interface Result {
  readonly allowed: boolean;
  readonly degraded: boolean;
}

interface Subject {
  take(id: string): Promise<Result>;
  close(): Promise<unknown>;
}

/** A counter for each fixed window. */
function naive({ send }: Context): Subject {
  return {
    async take(id) {
      const key = `naive:rate:${id}:${Math.floor(Date.now() / WINDOW_MS)}`;
      const count = await send<number>('INCR', key);
      await send('PEXPIRE', key, WINDOW_MS);
      return { allowed: count <= LIMIT, degraded: false };
    },
    close: async () => undefined,
  };
}

export const rateLimit: Workload = {
  operations: ['rate-limit.take', 'rate-limit.allowed'],
  permanentKeys: /^$/,

  async start(context) {
    const { record, below, client, options } = context;
    const subject: Subject = context.isNaive
      ? naive(context)
      : createRateLimiter(client, { ...options, name: 'api', limit: LIMIT, windowMs: WINDOW_MS });
    async function turn(): Promise<void> {
      const id = `user-${below(3)}`;
      const taken = await record.call('rate-limit.take', id, () => subject.take(id));
      if (taken?.value.allowed && !taken.value.degraded) record.note('rate-limit.allowed', id);
    }
    return { loops: [turn], close: () => subject.close() };
  },

  *check(history) {
    for (const { op, outcome } of history.calls) {
      if (op === 'rate-limit.take' && outcome !== 'ok' && outcome !== 'killed')
        yield `a take with no answer: ${outcome}`;
    }
    const allowed = history
      .ok<string, Result>('rate-limit.take')
      .filter(({ value }) => value.allowed && !value.degraded);
    for (const calls of groupBy(allowed, ({ input }) => input)) {
      for (const { start: from, input } of calls) {
        // Only a call that began and ended within the window was surely charged in it.
        const to = from + WINDOW_MS;
        const { length } = calls.filter(({ start, end }) => start >= from && end < to);
        if (length > LIMIT && !history.wasLossy(from, to))
          yield `more than the limit in a window: ${length} for ${input}`;
      }
    }
  },
};
