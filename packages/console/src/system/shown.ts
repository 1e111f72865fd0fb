import {
  checkName,
  checkSynchronous,
  checkSynchronousFunction,
  invalidArgument,
  type Report,
  withoutSecrets,
} from '@x/redis-core';
import type { ConsoleOptions, RedactContext } from '../types';
import { unmarked } from './exact-json';
import { asJson, HiddenFields } from './hidden-fields';

/** With a page's size, this bounds an answer in bytes. */
const MAX_LENGTH = 20_000;
const MAX_PREVIEW_LENGTH = 200;
const NO_SOURCE = '(hidden, since the data that it may quote cannot be read)';

export type Place = Omit<RedactContext, 'field'>;
export type ShowError = (text: string | undefined) => string | undefined;

/** Turns stored values into the text that a person may see. */
export class Show {
  readonly #redact: Extract<ConsoleOptions['redact'], (...args: never) => unknown> | undefined;
  readonly #hidden: HiddenFields | undefined;
  readonly #report: Report;

  constructor(redact: ConsoleOptions['redact'], report: Report) {
    this.#report = report;
    if (Array.isArray(redact))
      this.#hidden = new HiddenFields(redact.map((name) => checkName('A field of redact', name)));
    else if (redact !== undefined && typeof redact !== 'function')
      throw invalidArgument('redact', 'a list of field names, or a function', redact);
    else if (redact !== undefined)
      this.#redact = checkSynchronousFunction('redact', redact as () => unknown);
  }

  value(value: unknown, place: Place, field: RedactContext['field']): string | undefined {
    const shownField = (name: string, each: unknown): unknown =>
      this.#hidden?.has(name) ? '***' : withoutSecrets(asJson(each), name);
    try {
      const isOwn = this.#redact && value !== undefined;
      const shown = isOwn
        ? checkSynchronous('redact', this.#redact(value, { ...place, field }))
        : value;
      if (shown === undefined) return undefined;
      const isText = typeof shown === 'string' && field === 'error';
      const text = isText ? withoutSecrets(shown) : unmarked(JSON.stringify(shown, shownField, 2));
      const cut = text.length - MAX_LENGTH;
      return cut > 0 ? `${text.slice(0, MAX_LENGTH)}\n… and ${cut} more characters` : text;
    } catch (error) {
      this.#report(error);
      return '(hidden)';
    }
  }

  /**
   * For the errors of one message, event or run. `readSource` gives the data that they may quote, and is
   * called only if fields are hidden. If it gives nothing, nobody can tell what they quote.
   */
  async errors(place: Place, readSource: () => unknown): Promise<ShowError> {
    const hide = await this.#hiderFor(readSource).catch(() => undefined);
    return (text) => text && (hide ? this.value(hide(text), place, 'error') : NO_SOURCE);
  }

  async #hiderFor(readSource: () => unknown): Promise<((text: string) => string) | undefined> {
    if (!this.#hidden) return (text) => text;
    const source = await readSource();
    return source === undefined ? undefined : this.#hidden.hiderFor(source);
  }
}

/** The start of a shown text, on one line. */
export function previewOf(text: string | undefined): string | undefined {
  const line = text?.replace(/\s*\n\s*/g, ' ');
  return line && line.length > MAX_PREVIEW_LENGTH ? `${line.slice(0, MAX_PREVIEW_LENGTH)}…` : line;
}
