import { parseArgs } from 'node:util';
import { MAX_PAGE_SIZE } from '../system/system';
import { TARGET_FLAGS } from './doctor';

export const USAGE: string = `See and mend the topics, workflows, event stores and locks on a Redis server.

  x-redis-console serve [--port N] [--allow-writes]   the page, on a loopback address

  x-redis-console find TEXT                           by a key, a request id or any id
  x-redis-console topics                              each group's backlog
  x-redis-console dead-letters [TOPIC GROUP [ID]]     counts, a group's oldest, or one in full
  x-redis-console stores
  x-redis-console subscriptions [STORE [NAME]]        lag and failures, or one by partition
  x-redis-console events STORE ID [--from VERSION]
  x-redis-console locks

  x-redis-console replay TOPIC GROUP (ID | --all)     send dead letters to the group again
  x-redis-console remove TOPIC GROUP (ID | --all)     drop dead letters permanently
  x-redis-console pause  (TOPIC GROUP | STORE NAME) [--kind topic|store]
  x-redis-console resume (TOPIC GROUP | STORE NAME) [--kind topic|store]
  x-redis-console skip STORE NAME PARTITION:OFFSET    pass over the event that it fails on

  x-redis-console export STORE [--after TOKEN] > FILE
  x-redis-console import STORE [--partitions N] < FILE
  x-redis-console archive STORE --older-than AGE      move events to Postgres; AGE as 90d, 12h, 5m or 0s

  --url URL        a server, a Sentinel or any Cluster node, by redis:// or rediss://
                   (default: REDIS_URL, or redis://127.0.0.1:6379)
  --database URL   the Postgres that has the stores' archive (default: X_REDIS_DATABASE_URL)
  --prefix TEXT    the client's keyPrefix and then the packages' prefix (default: xr:)
  --redact A,B     hide these fields, and their values where an error quotes them
  --json           print JSON
  --limit N        how many dead letters or events, up to 200 (default: 25)
  --name NAME      which primary, if the Sentinel watches several
  --cacert FILE, --cert FILE, --key FILE   for TLS

The URL's credentials go to every server. REDIS_SENTINEL_PASSWORD gives Sentinels another.
Exits with 1 if the command fails, and with 2 if it cannot connect or the arguments are wrong.`;

const TEXT = { type: 'string' } as const;
const SWITCH = { type: 'boolean' } as const;
const COMMON = {
  ...TARGET_FLAGS,
  prefix: TEXT,
  database: TEXT,
  redact: TEXT,
  json: SWITCH,
  help: { ...SWITCH, short: 'h' },
};
const OPTIONS = {
  ...COMMON,
  ...{ port: TEXT, limit: TEXT, from: TEXT, kind: TEXT, after: TEXT, partitions: TEXT },
  ...{ 'allow-writes': SWITCH, all: SWITCH, 'older-than': TEXT },
} as const;

export type Flags = {
  readonly [Name in keyof typeof OPTIONS]?: (typeof OPTIONS)[Name]['type'] extends 'string'
    ? string
    : boolean;
};

/** For each command: how many words may follow it, and its own flags. */
const COMMANDS = {
  serve: [[0], 'port', 'allow-writes'],
  find: [[1]],
  topics: [[0]],
  'dead-letters': [[0, 2, 3], 'limit'],
  stores: [[0]],
  subscriptions: [[0, 1, 2]],
  events: [[2], 'from', 'limit'],
  locks: [[0]],
  replay: [[2, 3], 'all'],
  remove: [[2, 3], 'all'],
  pause: [[2], 'kind'],
  resume: [[2], 'kind'],
  skip: [[3]],
  export: [[1], 'after'],
  import: [[1], 'partitions'],
  archive: [[1], 'older-than'],
} satisfies Record<string, [number[], ...(keyof Flags)[]]>;

const RANGES = {
  port: [0, 65_535],
  limit: [1, MAX_PAGE_SIZE],
  from: [1, Number.MAX_SAFE_INTEGER],
  partitions: [1, 1024],
} as const;

const UNITS_MS = { d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000 } as const;

export type CommandName = keyof typeof COMMANDS;

export interface Arguments {
  readonly command: CommandName;
  readonly words: readonly string[];
  readonly flags: Flags;
}

/** Nothing if help was asked for. */
export function parseArguments(): Arguments | undefined {
  const { values: flags, positionals } = parseArgs({ allowPositionals: true, options: OPTIONS });
  const [name, ...words] = positionals;
  if (flags.help || name === undefined) return undefined;
  // A stray argument is not repeated, since it is often a URL.
  if (!Object.hasOwn(COMMANDS, name))
    throw new Error(`The commands are ${Object.keys(COMMANDS).join(', ')}. See --help.`);
  const command = name as CommandName;
  const [counts, ...own] = COMMANDS[command] as [number[], ...string[]];
  const stray = Object.keys(flags).find((flag) => !(flag in COMMON) && !own.includes(flag));
  if (stray) throw new Error(`${command} has no --${stray}. See --help.`);
  checkValues(flags);
  if (command === 'export' && flags.redact !== undefined)
    throw new Error('export has no --redact: a backup has everything.');
  // As an unset shell variable leaves it. An empty id must not stand for the first dead letter.
  if (words.includes('')) throw new Error(`An argument of ${command} is empty.`);
  if (command === 'skip' && words[2] && !/^\d+:\d+$/.test(words[2]))
    throw new Error('Give the position as PARTITION:OFFSET, as `subscriptions` shows it.');
  if (command === 'archive') ageMsOf(flags);
  const isOneOrAll = !own.includes('all') || Boolean(flags.all) === (words.length === 2);
  if (counts.includes(words.length) && isOneOrAll) return { command, words, flags };
  const line = USAGE.split('\n').find((each) => each.startsWith(`  x-redis-console ${command}`));
  throw new Error(`Usage: ${line?.trim().replace(/ {3}.*/, '')}`);
}

/** The unit is required, since a bare 90 that was meant as days would move everything. */
export function ageMsOf(flags: Flags): number {
  const [, count, unit] = /^(\d{1,7})([dhms])$/.exec(flags['older-than'] ?? '') ?? [];
  if (!unit) throw new Error('Give --older-than as a number and d, h, m or s, such as 90d.');
  return Number(count) * UNITS_MS[unit as keyof typeof UNITS_MS];
}

export function redactOf(flags: Flags): string[] | undefined {
  return flags.redact?.split(',').map((name) => name.trim());
}

function checkValues(flags: Flags): void {
  for (const [name, [min, max]] of Object.entries(RANGES)) {
    const text = flags[name as keyof typeof RANGES];
    if (text !== undefined && !(/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max))
      throw new Error(`--${name} must be a whole number from ${min} to ${max}.`);
  }
  if (redactOf(flags)?.includes('')) throw new Error('--redact must be names with commas between.');
  if (![undefined, 'topic', 'store'].includes(flags.kind))
    throw new Error('--kind must be topic or store.');
}
