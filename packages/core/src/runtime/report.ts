import { checkFunction } from '../data/arguments';
import { isError, messageOf } from '../data/errors';
import { detached } from './detached';

export type Report = (error: unknown) => void;

/** Each code is one warning in this time, so that a frequent failure does not hide a rare one. */
const WARNING_GAP_MS = 10_000;
const MAX_CODES = 100;

function toError(error: unknown): Error {
  return isError(error) ? error : new Error(messageOf(error), { cause: error });
}

/** Where background failures go. The result never throws, whatever `onError` does. */
export function createReport(onError: ((error: Error) => unknown) | undefined): Report {
  let [codes, since] = [new Set<unknown>(), -Infinity];
  const warn: Report = (thrown) => {
    const error: NodeJS.ErrnoException = toError(thrown);
    if (performance.now() - since >= WARNING_GAP_MS)
      [codes, since] = [new Set(), performance.now()];
    if (codes.has(error.code) || codes.size >= MAX_CODES) return;
    codes.add(error.code);
    emitWarning(error);
  };
  if (onError === undefined) return warn;
  checkFunction('onError', onError);
  return (error) => void detached(async () => onError(toError(error))).catch(warn);
}

function emitWarning(error: Error): void {
  try {
    process.emitWarning(error);
  } catch {
    // Node refuses an Error of another realm, which under Jest is every error of ours.
    process.emitWarning(messageOf(error));
  }
}
