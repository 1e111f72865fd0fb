import { setTimeout as sleep } from 'node:timers/promises';
import { createEventStore, type EventStore } from '@x/redis-eventstore';
import { until } from '@x/testkit/worker';
import { retryUntilOk, type Workload } from '../workload';

type Asked = { type: 'Asked'; data: string };
type Store = EventStore<Asked>;

interface Outcome {
  /** A line for each event. */
  readonly source: string[];
  readonly target: string[];
  /** The requests that the target took for new ones. */
  readonly forgotten: string[];
}

async function linesOf(store: Store): Promise<string[]> {
  const lines: string[] = [];
  for await (const { aggregateId, version, id, recordedAt, data } of store.readAll()) {
    lines.push(`${aggregateId} ${version} ${id} ${recordedAt} ${data}`);
  }
  return lines;
}

/** Appends the events anew, which changes their ids and times and drops their requests. */
async function copyEvents(source: Store, target: Store): Promise<undefined> {
  for await (const { aggregateId, version, type, data } of source.readAll()) {
    if ((await target.version(aggregateId)) >= version) continue;
    await target.append(aggregateId, [{ type, data }], { expectedVersion: version - 1 });
  }
}

async function forgottenRequests(source: Store, target: Store): Promise<string[]> {
  const repeats: Promise<string[]>[] = [];
  for await (const { aggregateId, type, data } of source.readAll()) {
    const options = { expectedVersion: 'any', requestId: data } as const;
    const repeat = until(() => target.append(aggregateId, [{ type, data }], options));
    repeats.push(repeat.then(({ duplicate }) => (duplicate ? [] : [data])));
  }
  return (await Promise.all(repeats)).flat();
}

/**
 * Every process writes to one store and moves it, pass after pass, into another. The target must end
 * up equal to the source, by resumed passes alone.
 */
export const eventstoreImport: Workload = {
  operations: ['eventstore-import.import'],
  permanentKeys:
    /^xr:eventstore:\{(source|target):\d+\}:(events:|requests:|log$|ids$|layout$|erased$|imported$|snapshot-stores$)/,

  async start(context) {
    const { client, durable, record, worker, below, isNaive } = context;
    const source = createEventStore<Asked>(client, { ...durable, name: 'source', partitions: 2 });
    const target = createEventStore<Asked>(client, { ...durable, name: 'target', partitions: 3 });
    let count = 0;
    let after: string | undefined;

    async function write(): Promise<void> {
      const requestId = `${worker}/${++count}`;
      // Five events in a row go to one aggregate, and every third aggregate is then erased.
      const aggregate = `${worker}/${Math.floor(count / 5)}`;
      const events = [{ type: 'Asked', data: requestId } as const];
      await retryUntilOk(context, () =>
        record.call('eventstore-import.append', requestId, () =>
          source.append(aggregate, events, { expectedVersion: 'any', requestId }),
        ),
      );
      if (count % 15 === 14)
        await record.call('eventstore-import.erase', aggregate, () => source.erase(aggregate));
    }

    async function pass(): Promise<true> {
      const onProgress = (token: string): void => {
        after = token;
      };
      if (isNaive) await copyEvents(source, target);
      else await target.import(source.export({ after }), { onProgress });
      return true;
    }

    /** A pass is any number of commands, so it is noted and not timed as one call. */
    async function move(): Promise<void> {
      try {
        await pass();
        record.note('eventstore-import.import', after);
      } catch (error) {
        const { code } = error as { code?: string };
        record.note('eventstore-import.failure', { code, message: String(error) });
      }
      await sleep(100 + below(100));
    }

    return {
      loops: [write, move],
      async recordFinalState() {
        await until(() => pass());
        const lines = { source: await linesOf(source), target: await linesOf(target) };
        const outcome: Outcome = { ...lines, forgotten: await forgottenRequests(source, target) };
        record.note('eventstore-import.outcome', outcome);
      },
      close: () => Promise.all([source.close(), target.close()]),
    };
  },

  *check(history) {
    // In a split, the old primary lacks entries that the new one has confirmed.
    const expected = ['UNAVAILABLE', 'OUTCOME_UNKNOWN', 'NOT_DURABLE', 'CURSOR_LOST'];
    for (const { input } of history.ok<{ code: string; message: string }>(
      'eventstore-import.failure',
    )) {
      if (!expected.includes(input.code)) yield `an import that was refused: ${input.message}`;
    }
    for (const { input } of history.ok<Outcome>('eventstore-import.outcome')) {
      const [source, target] = [new Set(input.source), new Set(input.target)];
      const lost = input.source.find((line) => !target.has(line));
      const extra = input.target.find((line) => !source.has(line));
      if (lost) yield `an event lost or changed in an import: ${lost}`;
      if (extra) yield `an imported event that the source does not have: ${extra}`;
      if (target.size < input.target.length) yield 'an event doubled in an import';
      for (const request of input.forgotten) yield `a request id lost in an import: ${request}`;
    }
  },
};
