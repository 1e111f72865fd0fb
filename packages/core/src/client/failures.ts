import { messageOf } from '../data/errors';

export type Failure =
  /** The server does not have the script. Nothing ran. */
  | 'no-script'
  /** The key is served elsewhere. Nothing ran. */
  | 'moved'
  | 'ask'
  /** Refused for now, as during a failover or a slot migration. Nothing ran. */
  | 'not-now'
  /** The server is a replica now. Nothing ran. */
  | 'read-only'
  /** The server takes only keys of one slot in a command. Nothing ran. */
  | 'cross-slot'
  /** Refused until someone acts. Nothing ran. */
  | 'refused'
  | 'wrong-type'
  /** A call of a batch emptied a key in a migrating slot, and a later call needed that key. */
  | 'key-left'
  /** Any other error reply. A script may have written before it. */
  | 'error-reply'
  /** No reply came. If the command was sent, it may have run. */
  | 'no-reply';

// Before Redis 7 a script wraps the error of a command inside it, so some codes are not a prefix.
const REPLIES: readonly (readonly [RegExp, Failure])[] = [
  [/^NOSCRIPT/, 'no-script'],
  [/^MOVED /, 'moved'],
  [/^ASK /, 'ask'],
  [/^(TRYAGAIN|LOADING|CLUSTERDOWN|MASTERDOWN|BUSY) /, 'not-now'],
  [/\bREADONLY You/, 'read-only'],
  [/^(ERR )?CROSSSLOT /, 'cross-slot'],
  [
    /^(NOPERM|NOAUTH|WRONGPASS|DENIED) |^ERR max number of clients|\b(OOM command|MISCONF |NOREPLICAS )/,
    'refused',
  ],
  [/\bWRONGTYPE /, 'wrong-type'],
  [/[Aa]ttempted to access a non local key|in script because .* during rehashing/, 'key-left'],
  // A primary that is demoted ends its blocked commands, a WAIT among them.
  [/^UNBLOCKED /, 'no-reply'],
  [/^([A-Z]{3,} |@?user_script)/, 'error-reply'],
];

/** Goes by the message, since the user's copy of the client library has error classes of its own. */
export function classify(error: unknown): Failure {
  if (error instanceof Refusal) return error.failure;
  const message = messageOf(error);
  return REPLIES.find(([pattern]) => pattern.test(message))?.[1] ?? 'no-reply';
}

/** A command was not sent, for a reason that trying again would not change. */
export class Refusal extends Error {
  failure: Failure = 'refused';
}

/** Explains why the server would not take a connection of ours. Other errors pass through. */
export function explainOpenFailure(address: string, cause: unknown): unknown {
  const failure = classify(cause);
  if (failure !== 'refused' && failure !== 'error-reply') return cause;
  const answer = messageOf(cause);
  const remedy = /max number of clients/.test(answer)
    ? 'Raise maxclients, or close other connections'
    : /AUTH|WRONGPASS|password/.test(answer)
      ? "It logs in with the credentials in the client's options, not those of a later auth()"
      : "It has the client's options";
  return new Refusal(`${address} refused a connection of our own with "${answer}". ${remedy}`, {
    cause,
  });
}
