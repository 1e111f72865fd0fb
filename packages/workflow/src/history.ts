import { corruptData, type TraceContext } from '@x/redis-core';
import type { RecordedError, StepStatus } from './types';

export type Kind = StepStatus['kind'];

/** An entry of a run's history. A `value` is the codec's text, and is absent for `undefined`. */
export type Entry = (
  | { t: 'input'; value?: string; trace?: TraceContext }
  /** An attempt, a sleep or a wait begins. The last two are over after `ms`. */
  | { t: 'begin'; kind: Kind; name: string; ms?: number; undo?: true }
  /** A wait that did not time out has the number of its `signal`. */
  | { t: 'done'; kind: Kind; name: string; value?: string; signal?: number }
  /** An attempt has failed. The next follows after `ms`, and without that there is none. */
  | { t: 'error'; kind: Kind; name: string; error: RecordedError; ms?: number }
  /** The function has thrown or is cancelled. It gets no result that is recorded after this. */
  | { t: 'stop'; error?: RecordedError }
  | { t: 'outcome'; value?: string; error?: RecordedError }
  /** These come from outside, `by` the call with that token. */
  | { t: 'signal' | 'skip' | 'cancel' | 'retry'; by: string; name?: string; value?: string }
) & {
  /** The server's time when it was stored. */
  at?: number;
};

export type EntryOf<Type> = Entry & { t: Type };

/** Reads elements of a run's list. Each is a mark, or a JSON array of a time and entries. */
export function entriesOf(key: string, elements: readonly string[]): Entry[] {
  try {
    return elements.flatMap((element) => {
      if (element.startsWith('#')) return [];
      const [at, ...entries] = JSON.parse(element) as [number, ...Entry[]];
      return entries.map((entry) => Object.assign(entry, { at }));
    });
  } catch (cause) {
    throw corruptData(key, cause);
  }
}

export interface StepRecord {
  readonly first: EntryOf<'begin'>;
  last: EntryOf<'begin' | 'done' | 'error'>;
  state: 'running' | 'waiting' | 'done' | 'failed';
  attempts: number;
  /** These two start again at a `retry`. */
  failures: number;
  interruptions: number;
  /** An attempt may have had its effect, and left no record of that. */
  wasInterrupted: boolean;
  value?: string | undefined;
  error?: RecordedError;
}

export interface Signal {
  readonly entry: EntryOf<'signal'>;
  isTaken: boolean;
}

/** An undo has the name of its step, so it needs a key of its own. */
export function keyOf(kind: Kind, name: string): string {
  return (kind === 'undo' ? '-' : '+') + name;
}

/** When a sleep, a timeout or a backoff is over. */
export function dueAtOf({ last, state }: StepRecord): number {
  if (state !== 'waiting' || last.t === 'done') return Infinity;
  return (last.at ?? Infinity) + (last.ms ?? Infinity);
}

/** What the entries so far add up to. A worker and `status` read a run through the same one. */
export class History {
  readonly steps: Map<string, StepRecord> = new Map();
  readonly signals: Signal[] = [];
  readonly skipped: Set<string | undefined> = new Set();
  /** The steps and undos that have failed, and have another attempt running or to come. */
  readonly retrying: Set<StepRecord> = new Set();
  input: EntryOf<'input'> | undefined;
  stop: EntryOf<'stop'> | undefined;
  outcome: EntryOf<'outcome'> | undefined;
  isCancelled = false;

  apply(entry: Entry): void {
    if (entry.t === 'begin' || entry.t === 'done' || entry.t === 'error') this.#applyToStep(entry);
    else if (entry.t === 'input') this.input = entry;
    else if (entry.t === 'stop') {
      this.stop = entry;
      this.retrying.clear();
    } else if (entry.t === 'outcome') this.outcome = entry;
    else if (entry.t === 'skip') this.skipped.add(entry.name);
    else if (entry.t === 'signal')
      this.signals.push({ entry: entry as EntryOf<'signal'>, isTaken: false });
    else {
      this.isCancelled ||= entry.t === 'cancel';
      this.outcome = undefined;
      for (const step of this.steps.values()) {
        [step.failures, step.interruptions] = [0, 0];
        if (step.first.kind === 'undo' && step.state === 'failed') step.state = 'running';
      }
    }
  }

  #applyToStep(entry: EntryOf<'begin' | 'done' | 'error'>): void {
    const key = keyOf(entry.kind, entry.name);
    const step = this.steps.get(key);
    if (!step) {
      const first = entry as EntryOf<'begin'>;
      const state = first.kind === 'sleep' || first.kind === 'wait' ? 'waiting' : 'running';
      const counts = { attempts: 1, failures: 0, interruptions: 0, wasInterrupted: false };
      this.steps.set(key, { first, last: first, state, ...counts });
      return;
    }
    if (entry.t === 'begin') {
      step.interruptions = step.state === 'running' ? step.interruptions + 1 : 0;
      step.wasInterrupted ||= step.state === 'running';
      step.state = 'running';
      step.attempts++;
    } else if (entry.t === 'error') {
      step.state = entry.ms === undefined ? 'failed' : 'waiting';
      step.error = entry.error;
      step.failures++;
    } else {
      const signal = this.signals[entry.signal ?? -1];
      if (signal) signal.isTaken = true;
      step.state = 'done';
      step.value = signal ? signal.entry.value : entry.value;
    }
    step.last = entry;
    const goesOn = !this.stop || entry.kind === 'undo' || (step.first.undo && step.wasInterrupted);
    if (step.state === 'waiting' && goesOn) this.retrying.add(step);
    else if (step.state !== 'running') this.retrying.delete(step);
  }
}
