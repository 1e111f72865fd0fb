import { checkSynchronous, type Report } from '@x/redis-core';
import type { ConsoleOptions, RedactContext } from '../types';

/** Turns a stored value into the text that a person may see. */
export type Show = (value: unknown, context: RedactContext) => string | undefined;

const SECRET_NAME = /pass(word|wd|phrase)|secret|authorization/i;
const URL_PASSWORD = /(:\/\/[^\s:/@]{0,256}:)[^\s/]{1,1024}@/g;

/** A stack often has the connection string of whatever failed. */
export function withoutUrlPasswords(text: string): string {
  return text.replace(URL_PASSWORD, '$1***@');
}

function withoutSecrets(name: string, value: unknown): unknown {
  if (SECRET_NAME.test(name)) return '***';
  return typeof value === 'bigint' ? String(value) : value;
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
      const text = withoutUrlPasswords(isText ? shown : JSON.stringify(shown, withoutSecrets, 2));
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
