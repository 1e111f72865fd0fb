import { randomUUID } from 'node:crypto';

/** Starts a string that stands for a number which a double would round. No stored text can have it. */
const MARK = `exact-${randomUUID()}:`;
const MAY_ROUND = /[\d.]{16}|\de[+-]?\d{3}/i;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.e+-]*/gi;
const MARKED = new RegExp(`"${MARK}([\\d.eE+-]+)"|${MARK}`, 'g');

/**
 * The console does not know the users' codecs. What is not JSON is shown as the text that it is. Another
 * language may have written an id of 19 digits, so long numbers are kept as marked text.
 */
export function parseOrText(text: string): unknown {
  const mark = (token: string): string =>
    token.startsWith('"') || !MAY_ROUND.test(token) || String(Number(token)) === token
      ? token
      : `"${MARK}${token}"`;
  try {
    const value: unknown = JSON.parse(text);
    return MAY_ROUND.test(text) ? JSON.parse(text.replace(STRING_OR_NUMBER, mark)) : value;
  } catch {
    return text;
  }
}

/** Turns the marked texts in JSON, or one such text, back into numbers. */
export function unmarked(text: string): string {
  return text.replace(MARKED, '$1');
}
