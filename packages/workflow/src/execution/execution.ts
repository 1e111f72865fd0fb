import { sharedError, Wakeup } from '@x/redis-core';
import type { Definition } from '../definition';
import { recordOf, runFailed, titleOf, workflowError } from '../errors';
import { type Entry, keyOf, type StepRecord } from '../history';
import type { Exit, Taken } from '../store';
import { Attempt } from './attempt';
import { Journal } from './journal';
import { type Plan, planOf } from './plan';
import { Replay } from './replay';
import { isWork, type Task, type Work } from './tasks';

const MAX_INTERRUPTIONS = 10;
/** A run whose history is full must still be able to record its undos. */
const UNDO_BYTES: number = 16 * 2 ** 20;

/**
 * One process's time with a run: from taking it until it finishes, pauses or is lost. The function runs
 * ahead of Redis, so that a step's result and the next one's start share a write. No attempt starts
 * before that write is confirmed.
 */
export class Execution {
  readonly #definition: Definition;
  readonly #taken: Taken;
  readonly #run: { workflow: string; id: string };
  readonly #wakeup = new Wakeup();
  readonly #journal: Journal;
  readonly #replay: Replay;
  /** By `keyOf`, until their entries are recorded. */
  readonly #attempts = new Map<string, Attempt>();
  readonly #finished: Entry[] = [];
  /** `draining` starts no more attempts, and `parked` has left the run asleep. */
  #state: 'active' | 'draining' | 'parked' | 'over' = 'active';
  /** What makes the run stuck. */
  #fault: { error: unknown } | undefined;

  constructor(definition: Definition, taken: Taken, leaseMs: number) {
    this.#definition = definition;
    this.#taken = taken;
    this.#run = { workflow: definition.store.name, id: taken.id };
    this.#journal = new Journal(definition, taken, leaseMs, {
      onNews: () => this.notify(),
      onLost: () => this.#lose(),
    });
    this.#replay = new Replay(definition, taken.id, {
      onMoved: () => this.#wakeup.wake(),
      onMisuse: (error) => this.#onFault(error),
    });
  }

  /** Never rejects. Gives the time until the run is due again. */
  async run(): Promise<number> {
    while (this.#isHeld) {
      const exit = await this.#advance().catch((error: unknown) => this.#onFault(error));
      if (!exit || !this.#isHeld || !(await this.#write(exit))) continue;
      const { to, when = Infinity, forMs = Infinity } = exit;
      return to === 'waiting' ? Math.min(this.#journal.msUntil(when), forMs) : Infinity;
    }
    return Infinity;
  }

  /** A signal or a cancel may have come. */
  notify(): void {
    this.#journal.hasNews = true;
    this.#wakeup.wake();
  }

  /** Hands the run on, once the attempts that are running have been recorded. */
  drain(): void {
    if (this.#state === 'active') this.#state = 'draining';
    this.#wakeup.wake();
  }

  /** Records nothing more. Unless the run has been left, it is taken over after the lease. */
  abandon(reason: Error): void {
    this.#state = 'over';
    this.#journal.lease.end();
    for (const { controller } of this.#attempts.values()) controller.abort(reason);
    this.#wakeup.wake();
  }

  get #isHeld(): boolean {
    return this.#state !== 'over' && this.#journal.lease.isHeld();
  }

  /** Does the next thing, which may be to wait. Gives how to leave the run, once it is time to. */
  async #advance(): Promise<Exit | undefined> {
    const [replay, journal] = [this.#replay, this.#journal];
    if (this.#fault) return { to: 'stuck', outcome: outcomeOf(this.#fault.error) };
    if (!(await this.#catchUp()))
      return this.#state === 'draining' ? { to: 'released' } : this.#idle();
    const { history, ending } = replay;
    if (!history.stop && (history.isCancelled || (ending && 'error' in ending)))
      return this.#stop();
    const finished = this.#finished.shift();
    if (finished) return this.#recordAttempt(finished);
    const plan = planOf(replay, this.#attempts, journal.now);
    if (plan.next) return this.#record(plan.next);
    const isDraining = this.#state === 'draining';
    if (plan.toBegin.length > 0 && !isDraining) return this.#begin(plan.toBegin);
    if (this.#attempts.size === 0) {
      if (plan.isOver) return this.#finish(plan);
      if (isDraining) return { to: 'released' };
      const { isPaused, dueAt, forMs } = plan;
      if (isPaused && forMs > 0) return { to: 'waiting', when: dueAt, forMs };
    }
    const leftMs = journal.msUntil(plan.dueAt);
    if (journal.hasUnsent || journal.hasNews || leftMs <= 0) await this.#write();
    else await this.#wakeup.sleep(leftMs);
    return undefined;
  }

  /** Replays the stored entries. False while the function awaits something that is not ours. */
  async #catchUp(): Promise<boolean> {
    const { entries } = this.#taken;
    let count = 0;
    for (const entry of entries) {
      if (!this.#replay.isReadyFor(entry)) break;
      await this.#replay.apply(entry);
      count++;
    }
    entries.splice(0, count);
    return entries.length === 0;
  }

  async #idle(): Promise<undefined> {
    await this.#wakeup.sleep();
    return undefined;
  }

  async #record(entry: Entry): Promise<undefined> {
    this.#journal.add(entry);
    await this.#replay.apply(entry);
    return undefined;
  }

  async #recordAttempt(entry: Entry): Promise<undefined> {
    const { kind, name } = entry as Entry & Task;
    this.#attempts.delete(keyOf(kind, name));
    // The shutdown is no failure of the step's, which is left as interrupted.
    const isShutOut = entry.t === 'error' && entry.error.code === 'CLOSED';
    if (isShutOut && this.#state === 'draining') return undefined;
    if (entry.t === 'done') this.#checkRoom(`the result of "${name}"`, entry.value);
    return this.#record(entry);
  }

  /** An attempt that has an undo is left to finish, since only a result can be undone. */
  #stop(): Promise<undefined> {
    const { ending, history } = this.#replay;
    const error = ending && 'error' in ending ? recordOf(ending.error) : undefined;
    const reason = runFailed(this.#run, history.isCancelled ? 'cancelled' : 'failed', error);
    for (const { task, controller } of this.#attempts.values())
      if (!task.undo) controller.abort(reason);
    return this.#record({ t: 'stop', error });
  }

  async #begin(tasks: readonly Task[]): Promise<undefined> {
    const { history } = this.#replay;
    const recordOfTask = ({ kind, name }: Task): StepRecord | undefined =>
      history.steps.get(keyOf(kind, name));
    for (const task of tasks) {
      const record = recordOfTask(task);
      this.#checkRoom(`"${task.name}"`);
      if (record?.state !== 'running' || record.interruptions + 1 < MAX_INTERRUPTIONS) continue;
      const message = `The ${task.kind} "${task.name}" was interrupted ${MAX_INTERRUPTIONS} times in a row. It may crash its process, or block it for longer than leaseMs.`;
      throw workflowError('STEP_INTERRUPTED', message, { ...this.#run, step: task.name });
    }
    for (const task of tasks) await this.#record(beginningOf(task));
    const works = tasks.filter(isWork);
    if (works.length > 0) await this.#write();
    for (const task of works) {
      if (!this.#isHeld) break;
      const { kind, name } = task;
      const record = recordOfTask(task) as StepRecord;
      // The write has brought a cancel, and nothing has been done yet that would need undoing.
      if (history.isCancelled && kind === 'step' && !record.wasInterrupted) {
        const error = recordOf(runFailed(this.#run, 'cancelled'));
        this.#finished.push({ t: 'error', kind, name, error });
      } else this.#launch(task, record);
    }
    return undefined;
  }

  #launch(task: Work, record: StepRecord): void {
    const attempt = new Attempt(this.#definition.store, this.#taken, task, record);
    this.#attempts.set(keyOf(task.kind, task.name), attempt);
    attempt.run(this.#replay.history.input?.trace).then(
      (entry) => {
        this.#finished.push(entry);
        this.#wakeup.wake();
      },
      (error: unknown) => this.#onFault(error),
    );
  }

  async #finish({ failedUndo }: Plan): Promise<Exit> {
    const { history, ending } = this.#replay;
    const { keepMs, results } = this.#definition;
    if (failedUndo) {
      const { error = recordOf(undefined), first } = failedUndo;
      const message = `The undo of "${first.name}" failed: ${error.message}`;
      return { to: 'stuck', outcome: { t: 'outcome', error: { ...error, message } } };
    }
    if (history.stop) {
      const to = history.isCancelled ? 'cancelled' : 'failed';
      return { to, forMs: keepMs, outcome: { t: 'outcome', error: history.stop.error } };
    }
    const value = await results.encode('The result', (ending as { value: unknown }).value);
    this.#checkRoom('its result', value);
    return { to: 'done', forMs: keepMs, outcome: { t: 'outcome', value } };
  }

  /** True if the run has been left. */
  async #write(exit?: Exit): Promise<boolean> {
    const { history } = this.#replay;
    const news = await this.#journal.write(history, exit);
    if (Array.isArray(news)) {
      for (const entry of news) history.apply(entry);
      return false;
    }
    if (news === 'lost' || !exit) {
      this.#lose();
      return false;
    }
    const { to, outcome } = exit;
    const failure =
      to === 'stuck' || to === 'failed' ? runFailed(this.#run, to, outcome?.error) : undefined;
    if (failure) this.#definition.store.redis.report(failure);
    if (failure) this.abandon(failure);
    this.#journal.lease.end();
    this.#state = to === 'waiting' ? 'parked' : 'over';
    if (this.#fault) this.#onFault(this.#fault.error);
    return true;
  }

  #checkRoom(what: string, value = ''): void {
    const limit = this.#definition.values.maxBytes + (this.#replay.history.stop ? UNDO_BYTES : 0);
    const size = this.#journal.bytes + Buffer.byteLength(value);
    if (size <= limit) return;
    const message = `With ${what} the run's history is ${size} bytes, and the limit is ${limit}. Raise maxValueBytes, or keep large values elsewhere.`;
    throw sharedError('TOO_LARGE', message, { argument: 'history', size, limit });
  }

  #onFault(error: unknown): undefined {
    this.#fault ??= { error };
    this.#wakeup.wake();
    if (this.#state !== 'parked') return;
    // The function has moved after the run was put to sleep, and would do so after every replay.
    this.#state = 'over';
    void this.#write({ to: 'stuck', outcome: outcomeOf(error) });
  }

  #lose(): void {
    if (this.#state === 'over') return;
    const message = `${titleOf(this.#run)} was deleted, or its lease was lost and another process may repeat the steps that were running. Raise leaseMs if a pause or an outage can last that long.`;
    const error = workflowError('RUN_LOST', message, this.#run);
    this.abandon(error);
    this.#definition.store.redis.report(error);
  }
}

function outcomeOf(error: unknown): Exit['outcome'] {
  return { t: 'outcome', error: recordOf(error) };
}

function beginningOf(task: Task): Entry {
  const { kind, name } = task;
  if (!isWork(task))
    return { t: 'begin', kind, name, ms: task.ms < Infinity ? task.ms : undefined };
  return { t: 'begin', kind, name, undo: kind === 'step' && task.undo ? true : undefined };
}
