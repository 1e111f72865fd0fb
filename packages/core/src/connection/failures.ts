import { messageOf } from '../data/errors';

/** Why a command failed. Nothing ran, unless the comment says otherwise. */
export type FailureKind =
  | 'no-script'
  | 'moved'
  | 'ask'
  /** Refused for now, as during a failover or a slot migration. */
  | 'not-now'
  /** The server is a replica. */
  | 'read-only'
  /** The server takes only keys of one slot in a command. */
  | 'cross-slot'
  /** Refused until someone acts. */
  | 'refused'
  | 'wrong-type'
  /** A call of a batch emptied a key in a migrating slot, and a later call needed that key. */
  | 'key-left'
  /** Any other error reply. A script may have written before it. */
  | 'error-reply'
  /** If the command was sent, it may have run. */
  | 'no-reply';

/** Stands in for a client's error, which can hold a command's arguments, passwords among them. */
export class Failure extends Error {
  readonly kind: FailureKind;

  constructor(kind: FailureKind, message: string) {
    super(message);
    this.kind = kind;
  }
}

// A script wraps the error of a command inside it, so some codes are not a prefix. Envoy's errors
// have no code at all.
const REPLIES: readonly (readonly [RegExp, FailureKind])[] = [
  [/^NOSCRIPT/, 'no-script'],
  [/^MOVED /, 'moved'],
  [/^ASK /, 'ask'],
  [/^(TRYAGAIN|LOADING|CLUSTERDOWN|MASTERDOWN|BUSY) |^no upstream host/, 'not-now'],
  [/(cript attempted to|Can not execute a) .* while the cluster is down/, 'not-now'],
  [/\bREADONLY You/, 'read-only'],
  [/^(ERR )?CROSSSLOT /, 'cross-slot'],
  [/^(NOPERM|NOAUTH|WRONGPASS|DENIED) |^ERR max number of clients/, 'refused'],
  [/\b(OOM command|MISCONF |NOREPLICAS |NOPERM before any write)/, 'refused'],
  [/^(ERR unknown command|unsupported command|invalid request)/, 'refused'],
  [/\bWRONGTYPE /, 'wrong-type'],
  [/[Aa]ttempted to access a non local key|in script because .* during rehashing/, 'key-left'],
  // A primary that is demoted ends its blocked commands, a WAIT among them.
  [/^UNBLOCKED |^upstream /, 'no-reply'],
  [/^([A-Z]{3,} |@?user_script)/, 'error-reply'],
];

/** Goes by the message. `isReply` says that the server sent it, whatever its words. */
export function failureOf(error: unknown, isReply: boolean = false): Failure {
  if (error instanceof Failure) return error;
  // A server that refuses us before we have sent anything looks to ioredis like a bug of its own.
  const message = messageOf(error).replace(/^Command queue state error.*? Last error: /, '');
  const kind = REPLIES.find(([pattern]) => pattern.test(message))?.[1];
  return new Failure(kind ?? (isReply ? 'error-reply' : 'no-reply'), message);
}

export function classify(error: unknown): FailureKind {
  return failureOf(error).kind;
}

/** Whether the server has answered that it does not take this command from us. */
export function isRejection(error: unknown): boolean {
  const kind = classify(error);
  return kind === 'refused' || kind === 'error-reply';
}
