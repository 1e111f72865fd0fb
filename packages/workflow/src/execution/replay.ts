import { describeThrown, invalidArgument, sharedError } from '@x/redis-core';
import type { Definition } from '../definition';
import { errorOf, workflowError } from '../errors';
import { type Entry, type EntryOf, History, keyOf, type StepRecord } from '../history';
import { createRun, isWork, type Task, type Work } from './tasks';

const MAX_STEPS = 1000;
const ONLY_RUN = 'A workflow awaits only the calls of `run`, and makes none inside a step.';

interface Asked {
  readonly task: Task;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

export interface ReplayHooks {
  /** The function has moved by itself, after it awaited something that is not ours. */
  onMoved(): void;
  /** It has done so in a way that no replay could repeat. */
  onMisuse(error: Error): void;
}

/**
 * Runs a workflow's function against its history. The function gets results one at a time, in the order
 * of their entries, whether those are old or new. So every execution takes the same path, even through
 * a `Promise.race`.
 */
export class Replay {
  readonly history: History = new History();
  /** What the function waits for, by `keyOf`. */
  readonly pending: Map<string, Asked> = new Map();
  /** For the steps that have succeeded, in that order. */
  readonly undos: Work[] = [];
  ending: { value: unknown } | { error: unknown } | undefined;
  readonly #definition: Definition;
  readonly #run: { workflow: string; id: string };
  readonly #hooks: ReplayHooks;
  readonly #names = new Set<string>();
  #isItsTurn = false;

  constructor(definition: Definition, id: string, hooks: ReplayHooks) {
    this.#definition = definition;
    this.#run = { workflow: definition.store.name, id };
    this.#hooks = hooks;
  }

  /** False if the function has yet to come to this entry. Throws if it never will. */
  isReadyFor(entry: Entry): boolean {
    if (entry.t !== 'begin' || entry.kind === 'undo') return true;
    const task = this.pending.get(keyOf(entry.kind, entry.name))?.task;
    if (!task && !this.ending && this.pending.size === 0) return false;
    if (task?.kind === entry.kind && !(entry.undo && !(task as Work).undo)) return true;
    const other = task ?? this.pending.values().next().value?.task;
    const ended =
      this.ending && 'error' in this.ending && `throws "${describeThrown(this.ending.error)}"`;
    const found = other ? `asks for the ${other.kind} "${other.name}"` : 'returns';
    const what = task?.kind === entry.kind ? 'gives it no undo' : ended || found;
    throw this.#mismatch(
      `The history has the ${entry.kind} "${entry.name}" where the code ${what}. Restore the code that started the run, and give changed code a new version.`,
    );
  }

  /** Adds an entry to the history, and lets the function go as far as it then can. */
  async apply(entry: Entry): Promise<void> {
    this.history.apply(entry);
    if (entry.t === 'input') await this.#call(entry);
    if ((entry.t !== 'done' && entry.t !== 'error') || entry.kind === 'undo') return;
    const key = keyOf(entry.kind, entry.name);
    const { state, value } = this.history.steps.get(key) as StepRecord;
    if (state === 'waiting') return;
    const { task, resolve, reject } = this.pending.get(key) as Asked;
    let settle: () => void;
    if (entry.t === 'error') settle = () => reject(errorOf(entry.error));
    else if (isWork(task)) {
      const result = await this.#decode(`result of "${task.name}"`, task.values.decode(value));
      this.#keepUndo(task, value);
      settle = () => resolve(result);
    } else if (entry.signal === undefined) settle = () => resolve(undefined);
    else
      settle = await task.values.decode(value).then(
        (payload) => () => resolve(payload),
        (cause) => () => reject(badSignal(task.name, cause)),
      );
    this.pending.delete(key);
    if (!this.history.stop) await this.#turn(settle);
  }

  async #call({ value }: EntryOf<'input'>): Promise<void> {
    const { body, inputs } = this.#definition;
    const input = await this.#decode('input', inputs.decode(value));
    const run = createRun(this.#run.id, this.#definition, (task) => this.#ask(task));
    const end = (ending: Replay['ending']): void => {
      this.ending = ending;
      this.#hooks.onMoved();
    };
    await this.#turn(() =>
      new Promise((resolve) => resolve(body(input, run))).then(
        (result) => end({ value: result }),
        (error: unknown) => end({ error }),
      ),
    );
  }

  /** A tick that is asked for in a microtask comes once no microtask is left: the function has paused. */
  async #turn(resume: () => unknown): Promise<void> {
    this.#isItsTurn = true;
    resume();
    await new Promise((resolve) => process.nextTick(resolve));
    this.#isItsTurn = false;
  }

  #ask(task: Task): Promise<unknown> {
    const { name, kind } = task;
    if (this.#names.has(name))
      throw invalidArgument('name', 'used once in a run (in a loop, add the index to it)', name);
    if (this.#names.size === MAX_STEPS) {
      const message = `"${name}" is step ${MAX_STEPS + 1} of its run, and the limit is ${MAX_STEPS}. Do more in each step, or go on in a new run.`;
      throw sharedError('TOO_LARGE', message, {
        argument: 'steps',
        size: MAX_STEPS + 1,
        limit: MAX_STEPS,
      });
    }
    this.#names.add(name);
    const asked = new Promise((resolve, reject) => {
      if (this.history.stop) return;
      if (!this.#isItsTurn && this.pending.size > 0) {
        const message = `The ${kind} "${name}" was asked for at a moment that a replay cannot repeat. ${ONLY_RUN}`;
        return this.#hooks.onMisuse(this.#mismatch(message));
      }
      this.pending.set(keyOf(kind, name), { task, resolve, reject });
      if (!this.#isItsTurn) this.#resumeAfterForeignAwait();
    });
    // A step that nobody awaits may fail, and that must not end the process.
    asked.catch(() => undefined);
    return asked;
  }

  /** With nothing else pending, such an await cannot change the order. What follows it is one turn. */
  #resumeAfterForeignAwait(): void {
    this.#isItsTurn = true;
    void Promise.resolve()
      .then(() => this.#turn(() => undefined))
      .then(this.#hooks.onMoved);
  }

  /** The undo gets a copy of its own, since the function may change the one that it got. */
  #keepUndo(step: Work, value: string | undefined): void {
    const { undo, values } = step;
    if (!undo) return;
    const work: Work['work'] = async (context) => {
      await undo(await values.decode(value), context);
    };
    this.undos.push({
      ...step,
      kind: 'undo',
      work,
      retry: undefined,
      values: this.#definition.values,
    });
  }

  #decode(what: string, decoding: Promise<unknown>): Promise<unknown> {
    return decoding.catch((cause: unknown) => {
      throw this.#mismatch(`The recorded ${what} cannot be read: ${describeThrown(cause)}`);
    });
  }

  #mismatch(message: string): Error {
    return workflowError('HISTORY_MISMATCH', message, this.#run);
  }
}

function badSignal(name: string, cause: unknown): Error {
  const message = `The signal for "${name}" cannot be read: ${describeThrown(cause)}`;
  return sharedError('INVALID_ARGUMENT', message, { argument: 'payload', cause });
}
