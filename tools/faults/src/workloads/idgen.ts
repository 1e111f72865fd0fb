import {
  createBatchIds,
  createCounterIds,
  createSegmentIds,
  createSnowflake,
} from '@x/redis-idgen';
import { type Context, groupBy, type Workload } from '../workload';

interface Subject {
  next(): Promise<number | bigint>;
  close(): Promise<unknown>;
}

/** One for each generator, so that the others cannot hide one that always fails. */
const OPERATIONS = ['idgen.counter', 'idgen.batch', 'idgen.segment', 'idgen.snowflake'];

function ours({ client, durable }: Context): Subject[] {
  return [
    createCounterIds(client, durable),
    createBatchIds(client, { ...durable, step: 2 }),
    createSegmentIds(client, { ...durable, step: 3, maxStep: 7 }),
    // So few worker ids that they change owners.
    createSnowflake(client, { ...durable, workerBits: 2, sequenceBits: 1, leaseMs: 600 }),
  ];
}

/** Reads the counter, and writes it back one higher. */
function naive({ send }: Context): Subject[] {
  async function next(): Promise<number> {
    const id = Number(await send('GET', 'naive:id')) + 1;
    await send('SET', 'naive:id', id);
    return id;
  }
  return OPERATIONS.map(() => ({ next, close: async () => undefined }));
}

export const idgen: Workload = {
  operations: OPERATIONS,
  permanentKeys: /^xr:idgen:(counter|snowflake):/,

  async start(context) {
    const subjects = (context.isNaive ? naive : ours)(context);
    const take = (subject: Subject, n: number): Promise<unknown> =>
      context.record.call(OPERATIONS[n] as string, undefined, () => subject.next(), String);
    return {
      loops: subjects.map((subject, n) => () => Promise.all([take(subject, n), take(subject, n)])),
      close: () => Promise.all(subjects.map((subject) => subject.close())),
    };
  },

  *check(history) {
    const ids = OPERATIONS.flatMap((op) => history.ok(op));
    for (const [first, second] of groupBy(ids, ({ value }) => value)) {
      if (second) yield `a duplicate: ${second.value}, to ${first?.worker} and ${second.worker}`;
    }
  },
};
