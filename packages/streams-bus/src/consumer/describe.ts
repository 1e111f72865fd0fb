import { inspect } from 'node:util';
import { isError, messageOf } from '@x/redis-core';

const MAX_LENGTH = 4096;

export function describe(thrown: unknown): string {
  const isText = (): boolean => isError(thrown) || typeof thrown === 'string';
  return (
    bounded(() => (isText() ? messageOf(thrown) : inspect(thrown))) ??
    'a value that cannot be described'
  );
}

/** The JSON of an error's stack and cause, for its dead letter. */
export function failureOf(thrown: unknown): string {
  const stack = bounded(() => (isError(thrown) ? thrown.stack : undefined));
  const cause = bounded(() => {
    const value = isError(thrown) ? thrown.cause : undefined;
    // An error is shown with its stack and its own causes.
    return value === undefined || typeof value === 'string' ? value : inspect(value);
  });
  return JSON.stringify({ stack, cause });
}

/** A handler can throw anything, even a value whose getters throw. */
function bounded(read: () => string | undefined): string | undefined {
  try {
    return read()?.slice(0, MAX_LENGTH);
  } catch {
    return undefined;
  }
}
