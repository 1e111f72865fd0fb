import type { History } from './history';

/** Over six times the workers' commandTimeoutMs. No call here waits for more than a few commands. */
const HANG_MS = 4000;
const NEVER_FROM_A_FAULT = [
  'CORRUPT_DATA',
  'FORMAT_MISMATCH',
  'INVALID_ARGUMENT',
  'UNKNOWN_OPTION',
  'CLOSED',
];

/** What no package may do. */
export function* generalViolations(history: History): Iterable<string> {
  for (const { op, awakeMs, outcome, input } of history.calls) {
    if (op === 'all.unhandled') yield `an unhandled rejection: ${input}`;
    if (awakeMs > HANG_MS) yield `a hang past the deadline: ${op} took ${awakeMs} ms`;
    if (!/^(ok|killed|[A-Z_]+)$/.test(outcome) || NEVER_FROM_A_FAULT.includes(outcome))
      yield `an unexpected error: ${op}: ${outcome}`;
  }
}
