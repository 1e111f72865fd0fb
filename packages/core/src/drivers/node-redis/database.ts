import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../data/errors';
import type { Command } from '../driver';
import { acceptsAnyCommand, type NodeClient, senderOf } from './client';

const COMMAND_TRACES = 'tracing:node-redis:command:start';
/** After this long the user's connection counts as silent or blocked. */
const ANSWER_MS = 1000;
const FORBIDDEN = /^(NOPERM|ERR) /;

/** What the server said, for as long as node-redis's own record stays the same. */
const answers = new WeakMap<NodeClient, { readonly recorded: number; readonly actual: number }>();

/** node-redis keeps the selected database private, but puts it into the trace of each command. */
function sendTraced(
  client: NodeClient,
  command: Command,
): { recorded: number | undefined; reply: Promise<unknown> } {
  let recorded: number | undefined;
  const record = (context: unknown): void => {
    recorded ??= (context as { database?: number }).database;
  };
  subscribe(COMMAND_TRACES, record);
  try {
    const reply = senderOf(client)(command);
    reply.catch(() => undefined);
    return { recorded, reply };
  } finally {
    unsubscribe(COMMAND_TRACES, record);
  }
}

/**
 * The database that the user's client is on now. A duplicate would have the configured one. The
 * server is asked, since only it knows of a raw SELECT. If it cannot say, the answer is the database
 * that node-redis itself would select on reconnecting.
 */
export async function databaseOf(client: NodeClient, isSilent: boolean): Promise<number> {
  const known = answers.get(client);
  const mayAsk = !known && !isSilent && client.isReady && acceptsAnyCommand(client);
  const { recorded, reply } = sendTraced(client, mayAsk ? ['CLIENT', 'INFO'] : ['PING']);
  if (recorded === undefined)
    throw new Error('This node-redis does not tell its selected database');
  if (known?.recorded === recorded) return known.actual;
  answers.delete(client);
  if (!mayAsk) return recorded;
  const info = await Promise.race([reply, sleep(ANSWER_MS, undefined, { ref: false })]).catch(
    (error: unknown) => {
      // A busy or loading server will answer later, and the call that needs this tries again.
      if (!FORBIDDEN.test(messageOf(error))) throw error;
    },
  );
  const actual = Number(/ db=(\d+)/.exec(String(info))?.[1] ?? recorded);
  answers.set(client, { recorded, actual });
  return actual;
}

export interface Selection {
  /** That of the latest `select` that we saw succeed. */
  database: number | undefined;
}

type Select = (this: unknown, database: number) => Promise<void>;

const selections = new WeakMap<object, Selection>();

/**
 * Our open connections must follow a later `select`, or a write would miss the database that reads
 * use. node-redis has no event for it, so the client's two methods are wrapped, once.
 */
export function selectionOf({ _self: self }: NodeClient): Selection {
  const known = selections.get(self);
  if (known) return known;
  const selection: Selection = { database: undefined };
  selections.set(self, selection);
  const methods = self as Record<'select' | 'SELECT', Select>;
  for (const name of ['select', 'SELECT'] as const) {
    const select = methods[name];
    methods[name] = async function (database) {
      await select.call(this, database);
      selection.database = Number(database);
    };
  }
  return selection;
}
