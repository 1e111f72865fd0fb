import { setTimeout as sleep } from 'node:timers/promises';
import { createBus } from '@x/redis-streams-bus';
import { until } from '@x/testkit/worker';
import type { Call, History } from '../../history';
import { groupBy, pairs, retryUntilOk, type Workload } from '../../workload';
import { permanentKeysOf, UNDRAINED } from './shared';

/** `from` is the first message that a seek must bring again. */
type Operation =
  { readonly kind: 'pause' | 'resume' } | { readonly kind: 'seek'; readonly from: number };

const WAIT = { timeoutMs: 800 } as const;
/** How long a command can be held up in a connection, and a failover can go on having effects. */
const AFTERMATH_MS = 5000;

/** Each worker operates a topic of its own, whose messages have one key and count from 1. */
export const busGroups: Workload = {
  operations: ['bus-groups.operate'],
  // A killed worker's group is never drained.
  permanentKeys: permanentKeysOf('operated-w\\d+', ...UNDRAINED),

  async start(context) {
    const { client, durable, record, worker } = context;
    const bus = createBus(client, durable);
    const topic = bus.topic<number>(`operated-${worker}`, { partitions: 2 });
    const group = topic.group('g');
    let [published, lastHandled] = [0, 0];
    async function handle({ payload }: { payload: number }): Promise<void> {
      record.note('bus-groups.begin', payload);
      await sleep(5);
      lastHandled = payload;
    }
    await until(() =>
      topic.subscribe('g', handle, {
        ordered: true,
        maxAttempts: Infinity,
        backoffMs: 10,
        leaseMs: 600,
      }),
    );

    const operate = (operation: Operation, run: () => Promise<void>): Promise<unknown> =>
      record.call('bus-groups.operate', operation, run);
    const catchUp = (): Promise<unknown> =>
      until(() => lastHandled === published, 1000).catch(() => undefined);
    function publish(): Promise<boolean> {
      const n = ++published;
      return retryUntilOk(context, () =>
        record.call('bus-groups.publish', n, () => topic.publish(n, { key: 'k', requestId: n })),
      );
    }

    async function round(): Promise<void> {
      await sleep(2);
      const [from, time] = [published + 1, context.serverNow()];
      await operate({ kind: 'pause' }, () => group.pause(WAIT));
      if (!(await publish()) || !(await publish())) return;
      await sleep(30);
      await retryUntilOk(context, () => operate({ kind: 'resume' }, () => group.resume()));
      await catchUp();
      lastHandled = 0;
      if (await operate({ kind: 'seek', from }, () => group.seek(time, WAIT))) await catchUp();
    }

    return { loops: [round], close: () => bus.close() };
  },

  *check(history) {
    const calls = history.calls.filter(({ op }) => op.startsWith('bus-groups.'));
    for (const own of groupBy(calls, ({ worker }) => worker)) {
      const operations = own.filter(({ op }) => op === 'bus-groups.operate') as Call<Operation>[];
      const begins = own.filter(({ op }) => op === 'bus-groups.begin') as Call<number>[];
      yield* checkPauses(history, operations, begins);
      yield* checkSeeks(history, operations, begins);
    }
  },
};

function* checkPauses(
  history: History,
  operations: Call<Operation>[],
  begins: Call<number>[],
): Iterable<string> {
  for (const [pause, resume] of pairs(operations)) {
    if (pause.input.kind !== 'pause' || pause.outcome !== 'ok') continue;
    // A resume that was held up in a silent connection may still arrive.
    const mayBeResumed = operations.some(
      ({ input, start, end, awakeMs, outcome }) =>
        input.kind === 'resume' &&
        (outcome !== 'ok' || awakeMs > 200) &&
        start < pause.start &&
        end > pause.start - AFTERMATH_MS,
    );
    if (mayBeResumed || history.wasLossy(pause.start, resume.start)) continue;
    for (const { input, start, worker } of begins) {
      if (start > pause.end && start < resume.start)
        yield `a handler started in a pause: ${worker}#${input}`;
    }
  }
}

function* checkSeeks(
  history: History,
  operations: Call<Operation>[],
  begins: Call<number>[],
): Iterable<string> {
  const seeks = operations.flatMap(({ input, ...call }) =>
    input.kind === 'seek' ? [{ ...call, from: input.from }] : [],
  );
  // A failover can undo acknowledgements, and a time that came twice names two places in a stream.
  const isExcused = (start: number, end: number): boolean =>
    history.wasLossy(start, end) || history.wasClockBehind(start, end);
  for (const [before, { input: n, start, worker }] of pairs(begins)) {
    const isInTurn =
      n === before.input ||
      n === before.input + 1 ||
      seeks.some((seek) => seek.from === n && seek.start < start);
    if (!isInTurn && !isExcused(before.start - AFTERMATH_MS, start))
      yield `disorder around a seek: ${worker}#${n} came after ${before.input}`;
  }
  for (const [seek, next] of pairs(seeks)) {
    const since = begins.filter(({ start }) => start > seek.start && start < next.start);
    // The round read the time to seek to just before its pause, which can be long before the seek.
    const pauses = operations.filter(
      ({ input, start }) => input.kind === 'pause' && start < seek.start,
    );
    const readAt = pauses.at(-1)?.start ?? seek.start;
    const hasGoneOn = seek.outcome === 'ok' && since.some(({ start }) => start > seek.end);
    if (
      hasGoneOn &&
      !since.some(({ input }) => input === seek.from) &&
      !history.wasLossy(seek.start, next.start) &&
      !history.wasClockBehind(readAt - AFTERMATH_MS, next.start)
    )
      yield `a seek that did not move its group: ${seek.worker}#${seek.from}`;
  }
}
