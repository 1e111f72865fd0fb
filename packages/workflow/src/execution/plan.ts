import {
  dueAtOf,
  type Entry,
  type EntryOf,
  type History,
  keyOf,
  type StepRecord,
} from '../history';
import type { Replay } from './replay';
import { isWork, type Pause, type Task } from './tasks';

/** What a run can do at one moment, once its function has caught up with its history. */
export interface Plan {
  /** The end of the sleep or wait that was over first. */
  next?: Entry;
  readonly toBegin: Task[];
  /** Something sleeps, waits or backs off. */
  isPaused: boolean;
  /** When the first of those is over, of the ones that are stored. */
  dueAt: number;
  /** The shortest of the others, which count from the next write. */
  forMs: number;
  /** Nothing is left to do, unless an attempt is still running. */
  isOver: boolean;
  failedUndo?: StepRecord | undefined;
}

type Running = ReadonlyMap<string, unknown>;

export function planOf(replay: Replay, running: Running, now: number): Plan {
  const { history, ending } = replay;
  const plan: Plan = {
    toBegin: [],
    isPaused: false,
    dueAt: Infinity,
    forMs: Infinity,
    isOver: false,
  };
  const tasks = history.stop ? tasksOfStopped(replay, running, plan) : tasksOf(replay);
  plan.isOver = tasks.length === 0 && (history.stop ?? ending) !== undefined;
  let nextAt = Infinity;
  for (const task of tasks) {
    const key = keyOf(task.kind, task.name);
    if (running.has(key)) continue;
    const record = history.steps.get(key);
    if (record?.state !== 'waiting') {
      plan.toBegin.push(task);
      continue;
    }
    const dueAt = history.skipped.has(task.name) ? Math.min(now, dueAtOf(record)) : dueAtOf(record);
    const [endsAt, signal] = isWork(task) ? [dueAt] : endOf(task, dueAt, history);
    if (endsAt > now && signal === undefined) {
      plan.isPaused = true;
      plan.dueAt = Math.min(plan.dueAt, endsAt);
      const { at, ms = Infinity } = record.last as EntryOf<'begin' | 'error'>;
      if (at === undefined) plan.forMs = Math.min(plan.forMs, ms);
    } else if (isWork(task)) plan.toBegin.push(task);
    else if (endsAt < nextAt) {
      nextAt = endsAt;
      plan.next = { t: 'done', kind: task.kind, name: task.name, signal };
    }
  }
  return plan;
}

/** A signal wins if the server had it by the deadline, however late a worker comes to look. */
function endOf({ signalName }: Pause, dueAt: number, { signals }: History): [number, number?] {
  const index = signals.findIndex(({ entry, isTaken }) => !isTaken && entry.name === signalName);
  const at = signals[index]?.entry.at;
  return at !== undefined && at <= dueAt ? [at, index] : [dueAt];
}

/** A function that has returned leaves its sleeps and waits behind, but its steps are finished. */
function tasksOf({ pending, ending }: Replay): Task[] {
  const tasks = Array.from(pending.values(), ({ task }) => task);
  return ending ? tasks.filter(isWork) : tasks;
}

/**
 * First come the steps that have an undo and may have had their effect, since only a result can be
 * undone. Then the undos, one at a time and last first.
 */
function tasksOfStopped({ pending, history, undos }: Replay, running: Running, plan: Plan): Task[] {
  const unsettled: Task[] = [];
  for (const [key, { task }] of pending) {
    const record = history.steps.get(key);
    const mayHaveActed = record?.state === 'running' || record?.wasInterrupted;
    if (running.has(key) || (isWork(task) && task.undo && mayHaveActed)) unsettled.push(task);
  }
  if (unsettled.length > 0) return unsettled;
  for (let undo = undos.at(-1); undo; undo = undos.at(-1)) {
    const record = history.steps.get(keyOf('undo', undo.name));
    if (record?.state === 'failed') plan.failedUndo = record;
    if (record?.state !== 'done') return plan.failedUndo ? [] : [undo];
    undos.pop();
  }
  return [];
}
