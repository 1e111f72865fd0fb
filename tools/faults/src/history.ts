import { openSync, readdirSync, readFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { isXRedisError } from '@x/redis-lock';

/** Milliseconds on the host's monotonic clock, which all processes share. */
export function now(): number {
  return Number(process.hrtime.bigint() / 1000n) / 1000;
}

export interface Call<Input = unknown, Value = unknown> {
  readonly id: string;
  readonly worker: string;
  /** `<package>.<operation>` */
  readonly op: string;
  readonly input: Input;
  readonly start: number;
  /** Infinity if its process was killed. */
  readonly end: number;
  /** `ok`, `killed`, the code of an error of ours, or another error's text. */
  readonly outcome: string;
  readonly value: Value;
  /** How long it took while its process was running, and not frozen or starved. */
  readonly awakeMs: number;
}

const TICK_MS = 100;

/** Writes one process's calls to a file as they happen, so that SIGKILL loses none. */
export class Recorder {
  /** The operations that have succeeded since this was last cleared. */
  readonly succeeded = new Set<string>();
  readonly #worker: string;
  readonly #file: number;
  #count = 0;
  #awakeMs = 0;

  constructor(folder: string, worker: string) {
    this.#worker = worker;
    this.#file = openSync(join(folder, `${worker}.history`), 'a');
    setInterval(() => (this.#awakeMs += TICK_MS), TICK_MS).unref();
  }

  /** Gives `undefined` if `run` fails. `summary` turns its result into what is recorded. */
  async call<T>(
    op: string,
    input: unknown,
    run: (id: string) => Promise<T>,
    summary: (value: T) => unknown = (value) => value,
  ): Promise<{ value: T } | undefined> {
    const [id, awakeAt] = [this.#begin(op, input), this.#awakeMs];
    try {
      const value = await run(id);
      this.#end(id, op, 'ok', summary(value), awakeAt);
      return { value };
    } catch (error) {
      this.#end(id, op, isXRedisError(error) ? error.code : String(error), undefined, awakeAt);
      return undefined;
    }
  }

  /** Something that happened at one moment, such as a delivery. */
  note(op: string, input: unknown): void {
    this.#end(this.#begin(op, input), op, 'ok', undefined, this.#awakeMs);
  }

  #begin(op: string, input: unknown): string {
    const id = `${this.#worker}/${++this.#count}`;
    this.#write({ id, worker: this.#worker, op, input, start: now() });
    return id;
  }

  #end(id: string, op: string, outcome: string, value: unknown, awakeAt: number): void {
    if (outcome === 'ok') this.succeeded.add(op);
    this.#write({ id, end: now(), outcome, value, awakeMs: this.#awakeMs - awakeAt });
  }

  #write(part: Partial<Call>): void {
    writeSync(this.#file, `${JSON.stringify(part)}\n`);
  }
}

type Spans = readonly (readonly [from: number, to: number])[];

/** Every process's calls, in the order of their starts. */
export class History {
  readonly calls: readonly Call[];
  readonly #lossy: Spans;
  readonly #repeated: Spans;
  readonly #moving: Spans;

  /** `lossy` are the times in which Redis acknowledged writes that a failover then lost. */
  constructor(folder: string, lossy: Spans, repeated: Spans = [], moving: Spans = []) {
    const calls = new Map<string, Call>();
    for (const name of readdirSync(folder).filter((each) => each.endsWith('.history'))) {
      // What follows the last newline was cut short by a kill.
      for (const line of readFileSync(join(folder, name), 'utf8').split('\n').slice(0, -1)) {
        const part = JSON.parse(line);
        calls.set(part.id, {
          end: Infinity,
          outcome: 'killed',
          awakeMs: 0,
          ...calls.get(part.id),
          ...part,
        });
      }
    }
    this.calls = [...calls.values()].sort((a, b) => a.start - b.start);
    this.#lossy = lossy;
    this.#repeated = repeated;
    this.#moving = moving;
  }

  /** The calls of one operation that succeeded. */
  ok<Input = unknown, Value = unknown>(op: string): Call<Input, Value>[] {
    return this.calls.filter((call) => call.op === op && call.outcome === 'ok') as Call<
      Input,
      Value
    >[];
  }

  /** For the packages that have no `durability`, and assume that Redis keeps what it acknowledged. */
  kept<Input = unknown, Value = unknown>(op: string): Call<Input, Value>[] {
    return this.ok<Input, Value>(op).filter(({ start, end }) => !this.wasLossy(start, end));
  }

  /** Whether the servers' clock was going over a time again, after stepping back. */
  wasClockBehind(start: number, end: number): boolean {
    return this.#repeated.some(([from, to]) => start < to && end > from);
  }

  /** For how much of this time a Cluster slot was being moved. */
  movingMs(start: number, end: number): number {
    return this.#moving.reduce(
      (sum, [from, to]) => sum + Math.max(Math.min(end, to) - Math.max(start, from), 0),
      0,
    );
  }

  /** Whether a failover may have lost a write of this time. */
  wasLossy(start: number, end: number): boolean {
    return this.#lossy.some(([from, to]) => start < to && end > from);
  }
}
