import { inspect } from 'node:util';
import type { Outcome } from '../call/call';
import { corruptData, sharedError } from '../data/errors';

/** What a script answers: a status, and then that status's fields. Lua may give a lone status bare. */
export type Reply = readonly [status: string, ...fields: unknown[]];

/**
 * Whether a status reports a write that the user's `durability` must confirm. If it does, and the
 * write was not confirmed, the call rejects with NOT_DURABLE. `durable-if-resent` is for a status
 * that means success only when an earlier attempt may have done the work.
 */
type Confirmation = 'plain' | 'durable' | 'durable-if-resent';

export type Statuses<R extends Reply> = { readonly [Status in R[0]]: Confirmation };

interface ScriptFacts {
  readonly name: string;
  readonly statuses: Statuses<Reply>;
  readonly bareNumber: string | undefined;
  readonly ifUnknown: string | undefined;
}

/** A status starts with a letter, and those come after the digits. */
function isNumbers(raw: unknown): boolean {
  return typeof raw === 'string' && raw < ':';
}

/** The one place where a reply is checked. It returns its error, so that a call can fail alone. */
export function checkReply(
  { name, statuses, bareNumber, ifUnknown }: ScriptFacts,
  raw: unknown,
  { resent, notDurable }: Outcome,
): Outcome<Reply> | Error {
  const isShort = bareNumber !== undefined && (typeof raw === 'number' || isNumbers(raw));
  const reply = (isShort
    ? [bareNumber, raw]
    : Array.isArray(raw)
      ? raw
      : [raw]) as unknown as Reply;
  const status = reply[0];
  if (status === 'CORRUPT_DATA') return corruptData(String(reply[1]));
  const rule = statuses[status];
  if (typeof rule !== 'string') {
    const message = `The script "${name}" gave the unknown reply ${inspect(status, { maxStringLength: 60 })}. ${ifUnknown ?? 'Nothing was written.'}`;
    return sharedError(ifUnknown ? 'OUTCOME_UNKNOWN' : 'UNAVAILABLE', message, {});
  }
  const mustBeDurable = rule === 'durable' || (rule === 'durable-if-resent' && resent);
  return (mustBeDurable && notDurable) || { reply, resent };
}
