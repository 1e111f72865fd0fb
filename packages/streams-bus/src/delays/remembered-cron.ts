import { ZonedCron } from './zoned-cron';

/** The first tick after any time from `from` up to it. */
interface Answer {
  readonly from: number;
  readonly tick: number;
}

const MAX_ANSWERS = 4;
const MAX_BYTES: number = 16 * 2 ** 20;

/** By zone and pattern, oldest first. Schedules that share a pattern ask for the same two ticks. */
const answersByName = new Map<string, Answer[]>();
let bytes = 0;

const bytesOf = (name: string): number => 2 * name.length + 500;

function remember(name: string): Answer[] {
  const answers: Answer[] = [];
  answersByName.set(name, answers);
  bytes += bytesOf(name);
  for (const oldest of answersByName.keys()) {
    if (bytes <= MAX_BYTES) break;
    answersByName.delete(oldest);
    bytes -= bytesOf(oldest);
  }
  return answers;
}

/** Finding a tick is slow and a parsed pattern is large, so the process keeps only the ticks. */
export class RememberedCron {
  readonly #pattern: string;
  readonly #timeZone: string;
  readonly #answers: Answer[];
  #cron: ZonedCron | undefined;

  /** Throws if the pattern cannot be read. */
  constructor(pattern: string, timeZone: string) {
    this.#pattern = pattern;
    this.#timeZone = timeZone;
    const name = `${timeZone} ${pattern}`;
    const answers = answersByName.get(name);
    if (!answers) this.#cron = new ZonedCron(pattern, timeZone);
    this.#answers = answers ?? remember(name);
  }

  /** The first tick after `time`, or Infinity. */
  tickAfter(time: number): number {
    const known = this.#answers.find(({ from, tick }) => from <= time && time < tick);
    if (known) return known.tick;
    this.#cron ??= new ZonedCron(this.#pattern, this.#timeZone);
    const tick = this.#cron.tickAfter(time);
    if (this.#answers.unshift({ from: time, tick }) > MAX_ANSWERS) this.#answers.pop();
    return tick;
  }
}
