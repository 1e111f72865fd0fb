import { unmarked } from './exact-json';

/** A shorter value is hidden only where it stands alone, or it would shred the text around it. */
const MIN_PART_LENGTH = 4;
/** A long error is stored cut, maybe inside a value. A shorter start could be there by chance. */
const MIN_START_LENGTH = 12;
const WORD = /[\p{Letter}\p{Number}]/u;

/** JSON has no Map or Set, and would show either as empty. */
export function asJson(value: unknown): unknown {
  if (value instanceof Map) return Object.fromEntries(value);
  if (value instanceof Set) return [...value];
  return typeof value === 'bigint' ? String(value) : value;
}

/** The fields that a list of `redact` names, whatever their case. */
export class HiddenFields {
  readonly #names: ReadonlySet<string>;

  constructor(names: readonly string[]) {
    this.#names = new Set(names.map((name) => name.toLowerCase()));
  }

  has(name: string): boolean {
    return this.#names.has(name.toLowerCase());
  }

  /** Gives a function that hides in a text what these fields hold in `source`. */
  hiderFor(source: unknown): (text: string) => string {
    const forms = new Set(this.#valuesIn(source, false).flatMap(formsOf));
    const longestFirst = [...forms].filter(Boolean).sort((a, b) => b.length - a.length);
    const long = longestFirst.filter(({ length }) => length > MIN_START_LENGTH);
    return (text) => long.reduce(withoutStartOf, longestFirst.reduce(without, text));
  }

  #valuesIn(given: unknown, isHidden: boolean): string[] {
    const value = given instanceof Date ? given.toJSON() : asJson(given);
    if (typeof value === 'string' || typeof value === 'number')
      return isHidden ? [unmarked(String(value))] : [];
    return Object.entries(value ?? {}).flatMap(([name, each]) =>
      this.#valuesIn(each, isHidden || this.has(name)),
    );
  }
}

/** How code usually quotes a value. */
function formsOf(value: string): string[] {
  const text = value.trim().toWellFormed();
  const escaped = [JSON.stringify(text).slice(1, -1), text.replaceAll("'", "\\'")];
  return [text, text.toLowerCase(), text.toUpperCase(), encodeURIComponent(text), ...escaped];
}

function withoutStartOf(text: string, value: string): string {
  const start = value.slice(0, MIN_START_LENGTH);
  let [shown, end] = ['', 0];
  for (let at = text.indexOf(start); at >= 0; at = text.indexOf(start, end)) {
    shown += `${text.slice(end, at)}***`;
    end = at;
    while (end < text.length && text[end] === value[end - at]) end++;
  }
  return shown + text.slice(end);
}

function without(text: string, value: string): string {
  return text.replaceAll(value, (found, at: number) => {
    const isPart = WORD.test(`${text[at - 1] ?? ''}${text[at + value.length] ?? ''}`);
    return isPart && value.length < MIN_PART_LENGTH ? found : '***';
  });
}
