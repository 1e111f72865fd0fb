import { checkOptions, isPromiseLike } from '../data/arguments';
import { sharedError, type XRedisError } from '../data/errors';
import { emitWarning, type Report } from './report';

type Names = Readonly<Record<string, true>>;

/** Options may be built from data, so the number and the length of their names are unbounded. */
const MAX_REPORTS = 100;
const MAX_NAME_LENGTH = 60;

/** The mistakes that were process warnings. An object made for each request must not repeat them. */
const warned = new Set<string>();

/**
 * Reports mistakes in a user's program, each once. They are not thrown, because a program that was
 * written against an earlier release may contain them and has to keep running.
 */
export class Mistakes {
  readonly #report: Report;
  readonly #reported: Set<string>;

  /** Without `report`, each mistake is a process warning. */
  constructor(report: Report | undefined) {
    this.#report = report ?? ((error) => emitWarning(error as Error));
    this.#reported = report ? new Set() : warned;
  }

  /** Throws unless `options` is an object, and reports its unknown names. `owner` is who takes it. */
  checkOptions<Options>(owner: string, options: Options, known: Names): Options {
    this.unknownOptions(owner, checkOptions('options', options) as object, known);
    return options;
  }

  /** Reports the unknown names in `options`, and tells whether there are any. */
  unknownOptions(owner: string, options: object, known: Names): boolean {
    let hasUnknown = false;
    for (const name in options) {
      if (known[name] === true || options[name as keyof object] === undefined) continue;
      hasUnknown = true;
      const option = name.slice(0, MAX_NAME_LENGTH);
      this.once(`${owner} ${option}`, () =>
        unknownOption(owner, option, known, ', and is ignored'),
      );
    }
    return hasUnknown;
  }

  /** Reports a promise from the user's function `argument`. True if `result` is no promise. */
  checkSynchronous(argument: string, result: unknown): boolean {
    if (!isPromiseLike(result)) return true;
    // Nobody awaits it, and its rejection would end the process.
    result.then(undefined, () => undefined);
    const message = `${argument} must be synchronous, but returned a promise, which is not awaited. Remove "async".`;
    this.once(argument, () => sharedError('INVALID_ARGUMENT', message, { argument }));
    return false;
  }

  /** Reports the error, unless one with this `key` has been reported. */
  once(key: string, createError: () => Error): void {
    if (this.#reported.has(key) || this.#reported.size >= MAX_REPORTS) return;
    this.#reported.add(key);
    this.#report(createError());
  }
}

/** For a function that no released program calls, and that can therefore refuse what it does not know. */
export function checkKnownOptions<Options>(owner: string, options: Options, known: Names): Options {
  for (const [name, value] of Object.entries(checkOptions('options', options) as object)) {
    if (known[name] !== true && value !== undefined)
      throw unknownOption(owner, name.slice(0, MAX_NAME_LENGTH), known, '');
  }
  return options;
}

function unknownOption(owner: string, option: string, known: Names, effect: string): XRedisError {
  const names = Object.keys(known);
  const nearest = nearestName(option, names);
  const message = `"${option}" is not an option of ${owner}${effect}. The nearest is "${nearest}", out of ${names.join(', ')}.`;
  return sharedError('UNKNOWN_OPTION', message, { option, nearest });
}

/** A name that contains the wrong one or is part of it wins, as `commandTimeoutMs` does for `timeout`. */
function nearestName(wrong: string, names: string[]): string {
  const typed = wrong.toLowerCase();
  const overlaps = (name: string): boolean => name.includes(typed) || typed.includes(name);
  const containing = names.filter((name) => overlaps(name.toLowerCase()));
  const candidates = containing.length > 0 ? containing : names;
  // A tie goes to the name with the same ending, which is often its unit.
  const distances = candidates
    .map((name) => name.toLowerCase())
    .map((name) => editDistance(typed, name) - (name.endsWith(typed.slice(-2)) ? 0.5 : 0));
  return candidates[distances.indexOf(Math.min(...distances))] as string;
}

/** The Levenshtein distance. */
function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      const replaced = (row[j] as number) + (a[i] === b[j] ? 0 : 1);
      next.push(Math.min(replaced, (row[j + 1] as number) + 1, (next[j] as number) + 1));
    }
    row = next;
  }
  return row[b.length] as number;
}
