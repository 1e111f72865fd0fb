import { setTimeout as sleep } from 'node:timers/promises';
import { createPrepareKeys } from '@x/redis-prepare';
import { now } from '../history';
import { type Context, consecutiveHolds, type Hold, type Workload } from '../workload';

interface Subject {
  prepare(key: string, owner: string, options: { requestId: string }): Promise<boolean>;
  move(from: string, to: string, owner: string): Promise<boolean>;
  rollback(key: string, owner: string): Promise<unknown>;
  close(): Promise<unknown>;
}

/** Looks first, and then writes. */
function naive({ send }: Context): Subject {
  const prepare = async (key: string, owner: string): Promise<boolean> =>
    !(await send('GET', `naive:name:${key}`)) &&
    Boolean(await send('SET', `naive:name:${key}`, owner));
  const rollback = (key: string): Promise<unknown> => send('DEL', `naive:name:${key}`);
  return {
    prepare,
    rollback,
    move: async (from, to, owner) => (await prepare(to, owner)) && Boolean(await rollback(from)),
    close: async () => undefined,
  };
}

export const prepare: Workload = {
  operations: ['prepare.prepare', 'prepare.own'],
  permanentKeys: /^xr:prepare:/,

  async start(context) {
    const { record, below, worker, client, durable } = context;
    const subject: Subject = context.isNaive
      ? naive(context)
      : createPrepareKeys<string>(client, { ...durable, name: 'user' });
    // The keys change with time, since a crash leaves some reserved for good.
    const anyKey = (): string => `${Math.floor(now() / 1000)}-${below(3)}`;
    let count = 0;

    /** Owns a key for a moment, or now and then for good, which is when it gives true. */
    async function keeps(name: string): Promise<boolean> {
      const [from, isKept] = [now(), below(40) === 0];
      await sleep(below(30));
      record.note('prepare.own', { name, from, to: isKept ? Number.MAX_VALUE : now() });
      return isKept;
    }
    async function turn(): Promise<void> {
      const [first, second, owner] = [anyKey(), anyKey(), `${worker}/${++count}`];
      const ask = (): Promise<{ value: boolean } | undefined> =>
        record.call('prepare.prepare', first, () =>
          subject.prepare(first, owner, { requestId: owner }),
        );
      if (!((await ask()) ?? (await ask()))?.value || (await keeps(first))) return;
      const moved = await record.call('prepare.move', [first, second], () =>
        subject.move(first, second, owner),
      );
      if (moved?.value && (await keeps(second))) return;
      for (const key of [first, second])
        await record.call('prepare.rollback', key, () => subject.rollback(key, owner));
    }
    return { loops: [turn, turn], close: () => subject.close() };
  },

  *check(history) {
    for (const [first, next] of consecutiveHolds(
      history.ok<Hold>('prepare.own').map(({ input }) => input),
    )) {
      if (next.from < first.to) yield `two owners of ${next.name}`;
    }
  },
};
