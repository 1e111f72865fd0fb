import { setTimeout as sleep } from 'node:timers/promises';
import { createBus, type Handler, type Published } from '@x/redis-streams-bus';
import { until } from '@x/testkit/worker';
import { type History, now } from '../../history';
import { groupBy, pairs, retryUntilOk, type Workload } from '../../workload';
import { permanentKeysOf, QUICK, untilDrained } from './shared';

/** The versions of one document, which are debounced. */
interface Edit {
  readonly doc: string;
  readonly version: number;
}

/** A long job runs until its signal aborts. */
interface Job {
  readonly name: string;
  readonly isLong: boolean;
}

const DEBOUNCE_MS = 100;
const TICK_MS = 20;
const LONG_JOB_MS = 2500;
/** The promised second, and time for the handler's next look at its signal. */
const ABORT_WITHIN_MS = 1200;

export const busJobs: Workload = {
  operations: ['bus-jobs.debounce', 'bus-jobs.cancel'],
  permanentKeys: permanentKeysOf('(edits|jobs)'),

  async start(context) {
    const { client, durable, record, worker, below } = context;
    const bus = createBus(client, durable);
    const [edits, jobs] = [
      bus.topic<Edit>('edits', { partitions: 2 }),
      bus.topic<Job>('jobs', { partitions: 2 }),
    ];
    const options = { ...QUICK, maxAttempts: Infinity, backoffMs: 10 };
    const run: Handler<Job> = async ({ payload: { name, isLong } }, { signal }) => {
      record.note('bus-jobs.begin', name);
      const from = now();
      let [last, to] = [from, from];
      while (isLong && !signal.aborted && last - from < LONG_JOB_MS) {
        // A process that wakes from a freeze has not had time to see its lease end.
        if (now() - last < 5 * TICK_MS) to = now();
        last = now();
        await sleep(TICK_MS);
      }
      record.note('bus-jobs.ran', { name, to });
    };
    await until(() =>
      edits.subscribe(
        'g',
        ({ id, payload }) => record.note('bus-jobs.saved', { ...payload, id }),
        options,
      ),
    );
    await until(() => jobs.subscribe('g', run, options));
    let count = 0;

    async function edit(): Promise<void> {
      const doc = `${worker}#${++count}`;
      for (let version = 1; version <= 3; version++) {
        const publish = (): Promise<unknown> =>
          edits.publish(
            { doc, version },
            { debounce: { id: doc, ms: DEBOUNCE_MS }, requestId: version },
          );
        if (
          !(await retryUntilOk(context, () =>
            record.call('bus-jobs.debounce', { doc, version }, publish),
          ))
        )
          return;
        await sleep(below(DEBOUNCE_MS));
      }
    }

    async function publishAndCancel(): Promise<void> {
      const name = `${worker}#${++count}`;
      const given = { key: worker, requestId: name, track: below(2) === 0, delayMs: below(2) * 30 };
      const published = await record.call('bus-jobs.publish', name, () =>
        jobs.publish({ name, isLong: below(3) > 0 }, given),
      );
      if (!published) return;
      await sleep(below(60));
      await retryUntilOk(context, () =>
        record.call('bus-jobs.cancel', name, () => jobs.group('g').cancel(published.value.id)),
      );
    }

    return {
      loops: [edit, publishAndCancel],
      async recordFinalState() {
        await untilDrained(edits, 'g');
        await untilDrained(jobs, 'g');
      },
      close: () => bus.close(),
    };
  },

  *check(history) {
    yield* checkDebounces(history);
    yield* checkCancels(history);
  },
};

function* checkDebounces(history: History): Iterable<string> {
  const nameOf = ({ doc, version }: Edit): string => `${doc} version ${version}`;
  const handled = new Map<string, string>();
  for (const { input } of history.ok<Edit & { id: string }>('bus-jobs.saved')) {
    if ((handled.get(input.id) ?? nameOf(input)) !== nameOf(input))
      yield `two payloads under one id: ${nameOf(input)}`;
    handled.set(input.id, nameOf(input));
  }
  for (const calls of groupBy(
    history.ok<Edit, Published>('bus-jobs.debounce'),
    ({ input }) => input.doc,
  )) {
    const last = calls.find(({ input }) => input.version === 3);
    if (last && handled.get(last.value.id) !== nameOf(last.input))
      yield `the last debounced payload lost: ${nameOf(last.input)}`;
    for (const [{ input, value, start }, { end }] of pairs(calls)) {
      // The delay of a duplicate began with an earlier call.
      const wasReplaced = !value.duplicate && end - start < DEBOUNCE_MS;
      if (wasReplaced && handled.has(value.id) && !history.wasLossy(start, end))
        yield `a replaced payload was handled: ${nameOf(input)}`;
    }
  }
}

function* checkCancels(history: History): Iterable<string> {
  const lastSeen = new Map<string, number>();
  for (const { input, start } of history.ok<string>('bus-jobs.begin')) lastSeen.set(input, start);
  for (const { input } of history.ok<{ name: string; to: number }>('bus-jobs.ran'))
    lastSeen.set(input.name, Math.max(lastSeen.get(input.name) ?? 0, input.to));
  for (const { input: name, value, start, end } of history.ok<string, boolean>('bus-jobs.cancel')) {
    const seenAt = lastSeen.get(name);
    if (!value && seenAt === undefined) yield `a cancel refused for a job that never ran: ${name}`;
    if (
      value &&
      seenAt !== undefined &&
      // A consumer cannot read its partition while that slot moves.
      seenAt > end + ABORT_WITHIN_MS + history.movingMs(end, seenAt) &&
      !history.wasLossy(start, seenAt)
    )
      yield `a cancelled job went on: ${name}`;
  }
}
