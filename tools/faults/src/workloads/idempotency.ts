import { setTimeout as sleep } from 'node:timers/promises';
import { createIdempotency } from '@x/redis-idempotency';
import { now } from '../history';
import { type Context, groupBy, type Workload } from '../workload';

interface Subject {
  run(key: string, work: () => Promise<string>): Promise<{ value: string; duplicate: boolean }>;
  close(): Promise<unknown>;
}

/** Looks for a result, and otherwise does the work. */
function naive({ send }: Context): Subject {
  return {
    async run(key, work) {
      const stored = await send('GET', `naive:payment:${key}`);
      const value = stored ?? (await work());
      await send('SET', `naive:payment:${key}`, value, 'PX', 600_000);
      return { value, duplicate: stored !== null };
    },
    close: async () => undefined,
  };
}

export const idempotency: Workload = {
  operations: ['idempotency.run', 'idempotency.work'],
  permanentKeys: /$^/,

  async start(context) {
    const { record, below, worker, client, durable } = context;
    const payments = createIdempotency(client, { ...durable, name: 'payments', leaseMs: 2000 });
    const subject: Subject = context.isNaive ? naive(context) : payments;
    let count = 0;

    async function pay(): Promise<void> {
      // Old keys come again, so that a failover has results to lose.
      const key = String(Math.floor(now() / 200) - below(2) * below(100));
      const work = async (): Promise<string> => {
        record.note('idempotency.work', { key, at: now() });
        await sleep(below(20));
        return `${worker}/${++count}`;
      };
      await record.call('idempotency.run', key, () => subject.run(key, work));
      await sleep(10);
    }
    return { loops: [pay, pay], close: () => payments.close() };
  },

  // Work may be done again after a crash, but not once a repeat has been given a result.
  *check(history) {
    const repeats = history
      .ok<string, { value: string; duplicate: boolean }>('idempotency.run')
      .filter(({ value }) => value.duplicate);
    for (const calls of groupBy(repeats, ({ input }) => input)) {
      if (new Set(calls.map(({ value }) => value.value)).size > 1)
        yield `two results for the key ${calls[0]?.input}`;
    }
  },
};
