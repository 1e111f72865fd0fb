import { checkFunction } from '../data/arguments';
import { isError, messageOf } from '../data/errors';
import { detached } from './detached';

export type Report = (error: unknown) => void;

const WARNING_GAP_MS = 10_000;

function toError(error: unknown): Error {
  return isError(error) ? error : new Error(messageOf(error), { cause: error });
}

/** Where background failures go. The result never throws, whatever `onError` does. */
export function createReport(onError: ((error: Error) => unknown) | undefined): Report {
  let warnedAt = -Infinity;
  const warn: Report = (error) => {
    if (performance.now() - warnedAt < WARNING_GAP_MS) return;
    warnedAt = performance.now();
    emitWarning(toError(error));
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
