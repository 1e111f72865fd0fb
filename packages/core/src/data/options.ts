import { checkOptions, isPromiseLike } from './arguments';
import { sharedError, type XRedisError } from './errors';

type Names = Readonly<Record<string, true>>;

/** Options may be built from data, so the length of a name is unbounded. */
const MAX_NAME_LENGTH = 60;

/** Throws unless `options` is an object with only `known` names. `owner` is who takes it. */
export function checkKnownOptions<Options>(owner: string, options: Options, known: Names): Options {
  for (const name in checkOptions('options', options)) {
    if (known[name] !== true && options[name] !== undefined)
      throw unknownOption(owner, name.slice(0, MAX_NAME_LENGTH), Object.keys(known));
  }
  return options;
}

/** Gives back what the user's function `argument` returned, and throws if that is a promise. */
export function checkSynchronous<Result>(argument: string, result: Result): Result {
  if (!isPromiseLike(result)) return result;
  // Nobody awaits it, and its rejection would end the process.
  result.then(undefined, () => undefined);
  const message = `${argument} must be synchronous, but returned a promise. Remove "async".`;
  throw sharedError('INVALID_ARGUMENT', message, { argument });
}

function unknownOption(owner: string, option: string, names: string[]): XRedisError {
  const nearest = nearestName(option, names);
  const message = `"${option}" is not an option of ${owner}. The nearest is "${nearest}", out of ${names.join(', ')}.`;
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
