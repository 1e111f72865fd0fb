import type { Command } from '../adapters/adapter';
import type { Connections } from '../connection/connections';
import type { Server } from '../connection/server';
import type { Deadlines } from './deadlines';
import type { Hub } from './hub';

export interface SendOptions {
  /** Present on a write: how to carry on after no reply. */
  readonly ifUnknown?: string | undefined;
  /** False for a write that is not safe to send twice. It is retried only if it surely did not run. */
  readonly isIdempotent?: boolean | undefined;
  /** The object's `durability` covers it. */
  readonly isDurable?: boolean;
  /** Goes ahead of commands that wait for a congested link. */
  readonly isUrgent?: boolean | undefined;
  readonly timeoutMs?: number | undefined;
  /** Default: those that all plain commands share. */
  readonly connections?: Connections | undefined;
  /** What to send in place of an EVALSHA, to a server that does not have the script. */
  readonly ifNoScript?: (command: Command) => Command;
}

export interface Request {
  readonly keys: readonly string[];
  readonly command: Command;
  readonly options: SendOptions;
}

/** What a call needs of the object that makes it. Each check throws, or gives a promise to wait for. */
export interface Caller {
  readonly hub: Hub;
  readonly packageName: string;
  /** For the calls that have no timeout of their own. */
  readonly deadlines: Deadlines;
  /** Known once a call has been admitted. */
  readonly database: number | undefined;
  /** Whether the endpoint can run the request. */
  admit(request: Request): Promise<unknown> | undefined;
  /** Whether the server that is about to get a command is fit for it. */
  checkServer(options: SendOptions, server: Server): Promise<unknown> | undefined;
  connectionsFor(options: SendOptions, server: Server): Connections;
}
