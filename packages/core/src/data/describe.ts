import { isError, messageOf } from './errors';
import { withoutSecrets } from './secrets';

const MAX_LENGTH = 4096;
const MAX_CAUSES = 8;
/**
 * All that is read of a thrown object, beside its stack and cause. An HTTP client's error also has
 * the request with its credentials, under names that no list could foresee.
 */
const FIELDS = ['name', 'message', 'code', 'status', 'statusCode'];

/** The message of whatever was thrown, fit to be stored: short, and with no secrets. */
export function describeThrown(thrown: unknown): string {
  return (
    bounded(() => (isError(thrown) ? messageOf(thrown) : summaryOf(thrown))) ??
    'a value that cannot be described'
  );
}

/** An error's stack and its causes, fit to be stored. */
export function stackAndCauseOf(thrown: unknown): Record<'stack' | 'cause', string | undefined> {
  const stack = bounded(() => (isError(thrown) ? thrown.stack : undefined));
  return { stack, cause: chainOf(thrown, summaryOf) };
}

/** The messages of an error's causes, for where their stacks would take too much room. */
export function describeCauses(thrown: unknown): string | undefined {
  return chainOf(thrown, describeThrown);
}

function chainOf(thrown: unknown, textOf: (cause: unknown) => string): string | undefined {
  return bounded(() => {
    const texts: string[] = [];
    for (let each = causeOf(thrown); each !== undefined; each = causeOf(each)) {
      if (texts.push(textOf(each)) === MAX_CAUSES) break;
    }
    return texts.join('\nCaused by: ') || undefined;
  });
}

function causeOf(thrown: unknown): unknown {
  return isError(thrown) ? thrown.cause : undefined;
}

function summaryOf(value: unknown): string {
  if (Object(value) !== value) return String(value);
  const stack = isError(value) ? value.stack : undefined;
  const fields = FIELDS.slice(stack ? FIELDS.indexOf('code') : 0).flatMap((name) => {
    const field = (value as Record<string, unknown>)[name];
    return typeof field === 'string' || typeof field === 'number' ? [`${name}: ${field}`] : [];
  });
  const parts = [stack, fields.length > 0 && `{ ${fields.join(', ')} }`];
  return parts.filter(Boolean).join(' ') || 'an object with no message';
}

/** A handler can throw anything, even a value whose getters throw. */
function bounded(read: () => string | undefined): string | undefined {
  try {
    return withoutSecrets(read())?.slice(0, MAX_LENGTH).toWellFormed();
  } catch {
    return undefined;
  }
}
