import { checkSynchronous, type Report } from '@x/redis-core';
import type { ConsoleOptions, RedactContext } from '../types';

/** Turns a stored value into the text that a person may see. */
export type Show = (value: unknown, context: RedactContext) => string | undefined;

const SECRET_NAME =
  /pass(?:word|wd|phrase)|pwd|secret|authorization|credential|cookie|token(?!s|.?count)|(?:api|access|private).?key|session.?id|jwt/i;
/** A value after such a name: a list, a quoted text, or else the rest of the line. */
const NAMED_SECRET = new RegExp(
  `((?:${SECRET_NAME.source})[\\w-]{0,64}\\\\?["']?\\s{0,8}[:=]\\s{0,8})(?:\\[[^\\]]*|"(?:\\\\.|[^"])*"?|'(?:\\\\.|[^'])*'?|.*)`,
  'gi',
);
const HTTP_CREDENTIALS = /\b(Bearer|Basic) [\w.~+/=-]{12,}/g;
const URL_PASSWORD = /(:\/\/[^\s:/@]{0,256}:)[^\s/]{1,1024}@/g;

/** An error's text often has the connection string or the request of whatever failed. */
export function textWithoutSecrets(text: string): string {
  return text
    .replace(URL_PASSWORD, '$1***@')
    .replace(HTTP_CREDENTIALS, '$1 ***')
    .replace(NAMED_SECRET, '$1***');
}

function withoutSecrets(name: string, value: unknown): unknown {
  if (SECRET_NAME.test(name)) return '***';
  if (typeof value === 'string') return textWithoutSecrets(value);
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
      const text = isText ? textWithoutSecrets(shown) : JSON.stringify(shown, withoutSecrets, 2);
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
