import { checkSynchronous, type Report } from '@x/redis-core';
import { withoutSecrets } from '@x/redis-streams-bus';
import type { ConsoleOptions, RedactContext } from '../types';

/** Turns a stored value into the text that a person may see. */
export type Show = (value: unknown, context: RedactContext) => string | undefined;

function shownField(name: string, value: unknown): unknown {
  return withoutSecrets(typeof value === 'bigint' ? String(value) : value, name);
}

export function createShow(
  redact: ConsoleOptions['redact'],
  report: Report,
  maxLength: number,
): Show {
  return (value, context) => {
    try {
      const shown =
        redact && value !== undefined ? checkSynchronous('redact', redact(value, context)) : value;
      if (shown === undefined) return undefined;
      const isText = typeof shown === 'string' && context.field === 'error';
      const text = isText ? withoutSecrets(shown) : JSON.stringify(shown, shownField, 2);
      const cut = text.length - maxLength;
      return cut > 0 ? `${text.slice(0, maxLength)}\n… and ${cut} more characters` : text;
    } catch (error) {
      report(error);
      return '(hidden)';
    }
  };
}

/** The console does not know the users' codecs. What is not JSON is shown as the text that it is. */
export function parseOrText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
