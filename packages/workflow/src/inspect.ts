import { invalidArgument } from '@x/redis-core';
import { dueAtOf, type Entry, History, type StepRecord } from './history';
import { definitionsOf, type Header, type Store } from './store';
import type {
  ListedRun,
  ListOptions,
  RunState,
  RunStatus,
  RunSummary,
  StepStatus,
  WorkflowStats,
} from './types';
import type { Values } from './values';

const STATES: readonly RunState[] = [
  'running',
  'waiting',
  'undoing',
  'stuck',
  'done',
  'failed',
  'cancelled',
];
const PAGE = 100;
const MEMBER = /^([a-z]+):\d{14}:(.+)$/s;

export function historyOf(entries: readonly Entry[]): History {
  const history = new History();
  for (const entry of entries) history.apply(entry);
  return history;
}

function summaryOf(id: string, header: Header, { outcome, stop }: History): RunSummary {
  const { state, version, startedAt, updatedAt, expiresAt } = header;
  const endedAt = expiresAt === undefined ? undefined : updatedAt;
  return { id, state, version, startedAt, updatedAt, endedAt, error: (outcome ?? stop)?.error };
}

function countWorkers(workers: readonly string[], version: number): number {
  return workers.filter((worker) => worker.startsWith(`${version}:`)).length;
}

export async function statusOf(
  store: Store,
  values: Values,
  id: string,
): Promise<RunStatus | undefined> {
  const run = await store.read(id, 'history');
  if (!run) return undefined;
  const history = historyOf(run.entries);
  const summary = summaryOf(id, run.header, history);
  const hasEnded = summary.endedAt !== undefined;
  const shown = (text: string | undefined): Promise<unknown> =>
    values.decode(text).catch(() => text);

  async function stepOf(record: StepRecord): Promise<StepStatus> {
    const { first, last, attempts, error } = record;
    const isSettled = record.state === 'done' || record.state === 'failed';
    const isLeft = hasEnded || (history.stop && (first.kind === 'sleep' || first.kind === 'wait'));
    const state = !isSettled && isLeft ? 'abandoned' : record.state;
    return {
      name: first.name,
      kind: first.kind,
      state,
      startedAt: first.at as number,
      endedAt: isSettled ? last.at : undefined,
      dueAt: state === 'waiting' && dueAtOf(record) < Infinity ? dueAtOf(record) : undefined,
      attempts,
      result: await shown(record.value),
      timedOut: first.kind === 'wait' && last.t === 'done' && last.signal === undefined,
      error,
    };
  }

  const needsWorker = !hasEnded && summary.state !== 'stuck';
  const workers = needsWorker ? (await store.stats([], []))[2] : [];
  return {
    ...summary,
    input: await shown(history.input?.value),
    result: await shown(history.outcome?.value),
    steps: await Promise.all(Array.from(history.steps.values(), stepOf)),
    isWaitingForWorker: needsWorker && countWorkers(workers, summary.version) === 0,
  };
}

export async function statsOf(store: Store): Promise<WorkflowStats> {
  const known = (await definitionsOf(store.redis))
    .flatMap(({ name, version }) => (name === store.name ? [version] : []))
    .sort((a, b) => a - b);
  const [, counts, workers, rows, retrying, longest] = await store.stats(STATES, known);
  const versions = rows.map(([runs, due, overdueMs], index) => {
    const version = known[index] as number;
    return { version, runs, due, overdueMs, workers: countWorkers(workers, version) };
  });
  const byState = Object.fromEntries(STATES.map((state, index) => [state, counts[index]]));
  return {
    counts: byState as WorkflowStats['counts'],
    retrying: { runs: retrying, longestId: MEMBER.exec(longest)?.[2] },
    versions: versions.filter((each) => each.runs > 0 || each.workers > 0),
  };
}

/** `call` runs the reads of one page. */
export async function* listRuns(
  store: Store,
  { state: wanted, after }: ListOptions,
  call: <T>(work: () => Promise<T>) => Promise<T>,
): AsyncGenerator<ListedRun> {
  if (wanted !== undefined && !STATES.includes(wanted))
    throw invalidArgument('state', `one of ${STATES.join(', ')}`, wanted);
  const states = wanted ? [wanted] : STATES;
  let before = after === undefined ? undefined : Buffer.from(String(after), 'base64url').toString();
  const first = before === undefined ? 0 : states.indexOf(MEMBER.exec(before)?.[1] as RunState);
  if (first < 0) throw invalidArgument('after', 'the cursor of a run in this list', after);

  async function read(state: RunState, member: string): Promise<ListedRun[]> {
    const id = MEMBER.exec(member)?.[2] as string;
    const run = await store.read(id, 'error');
    if (run?.header.state !== state) return [];
    const cursor = Buffer.from(member).toString('base64url');
    return [{ ...summaryOf(id, run.header, historyOf(run.entries)), cursor }];
  }

  for (const state of states.slice(first)) {
    do {
      const members = await call(() => store.page(state, before ?? `${state};`, PAGE));
      yield* (await call(() => Promise.all(members.map((each) => read(state, each))))).flat();
      before = members[PAGE - 1];
    } while (before !== undefined);
  }
}
