import { createHash } from 'node:crypto';
import type { Command } from '../adapters/adapter';
import type { Outcome } from '../call/call';
import type { SendOptions } from '../call/caller';
import type { Redis } from '../call/redis';
import { promiseOf, type Receiver } from '../runtime/receiver';
import { type BatchOptions, batched, type Submit } from './batch';
import clock from './clock.lua';
import firstWrite from './first-write.lua';
import { checkReply, type Reply, type Statuses } from './replies';

/** Defines `nowUs`, `nowMs` and `digits`. */
export const clockLua: string = clock;

export interface ScriptDefinition<R extends Reply> {
  /** Lua files, which are joined in order: any helpers, and then the script itself. */
  readonly lua: readonly string[];
  /**
   * Lua for the usual case, which runs first. It defines no function, since that would cost Redis more
   * than its commands do. It returns, or goes on into `lua` with nothing written for the unusual call.
   * If it has run earlier calls of the batch, it leaves their replies in `answered`.
   */
  readonly hot?: string | undefined;
  /** Every status that the script can reply with. */
  readonly statuses: Statuses<R>;
  /**
   * The status of a reply that is one number, or a text of several.
   * A list costs Redis as much as a small command does.
   */
  readonly bareNumber?: R[0];
  /**
   * Present if the script writes. This text ends the message of OUTCOME_UNKNOWN, and tells the user
   * how to carry on.
   */
  readonly ifUnknown?: string;
  /** Default true: the script is safe to send twice. If false, a lost reply is OUTCOME_UNKNOWN. */
  readonly isIdempotent?: boolean;
  /** Lets the calls that come together share a command. The script reads them with `eachCall`, or as `pack` lays them out. */
  readonly batch?: BatchOptions;
  /** Goes ahead of other commands on a congested link. For renewals, which keep what is held. */
  readonly isUrgent?: boolean;
  /** One call may have keys of several slots. Send it through `redis.sharding.across`. */
  readonly spansSlots?: boolean;
  /** The user wrote it, so it is sent as it is. */
  readonly isVerbatim?: boolean;
}

/** Runs a script. It has at least one key, and all its keys are in one slot. */
export interface Script<R> {
  (keys: readonly string[], args: Command): Promise<Outcome<R>>;
  (keys: readonly string[], args: Command, receiver: Receiver<Outcome<R>>): void;
}

export type Scripts<Replies> = { readonly [Name in keyof Replies]: Script<Replies[Name]> };

type LoadOptions = Pick<SendOptions, 'connections' | 'timeoutMs' | 'isUrgent' | 'isDurable'>;

/** Takes a table of scripts, and gives the function that makes them callable on one client. */
export function defineScripts<Replies extends Record<keyof Replies, Reply>>(
  table: { readonly [Name in keyof Replies]: ScriptDefinition<Replies[Name]> },
): (redis: Redis, options?: LoadOptions) => Scripts<Replies> {
  const loaders = Object.entries<ScriptDefinition<Reply>>(table).map(
    ([name, definition]) => [name, loaderOf(name, definition)] as const,
  );
  return (redis, options = {}) =>
    Object.fromEntries(
      loaders.map(([name, load]) => [name, load(redis, options)]),
    ) as unknown as Scripts<Replies>;
}

function loaderOf(
  name: string,
  definition: ScriptDefinition<Reply>,
): (redis: Redis, options: LoadOptions) => Script<Reply> {
  const { statuses, bareNumber, ifUnknown, isIdempotent, batch, isUrgent, spansSlots } = definition;
  const source = sourceOf(definition);
  const sha = createHash('sha1').update(source).digest('hex');
  const isDurable = Object.values(statuses).some((rule) => rule !== 'plain');
  const check = checkReply.bind(undefined, { name, statuses, bareNumber, ifUnknown });
  // A server forgets its scripts in a restart, a failover or a flush. EVAL teaches it again.
  const ifNoScript = (command: Command): Command => ['EVAL', source, ...command.slice(2)];
  const commandOf = (keys: readonly string[], args: Command): Command => {
    const command: Command[number][] = ['EVALSHA', sha, String(keys.length)];
    for (const key of keys) command.push(key);
    for (const arg of args) command.push(arg);
    return command;
  };

  return (redis, given) => {
    const options = { isUrgent, isDurable, ...given, ifUnknown, isIdempotent, ifNoScript };
    const submit: Submit<Reply> = batch
      ? batched(redis, batch, { commandOf, options, check })
      : (keys, args, receiver) =>
          redis.submit(spansSlots ? keys : keys.slice(0, 1), commandOf(keys, args), options, {
            resolve(outcome) {
              const checked = check(outcome.reply, outcome);
              if (checked instanceof Error) receiver.reject(checked);
              else receiver.resolve(checked);
            },
            reject: (error) => receiver.reject(error),
          });
    return ((keys, args, receiver) =>
      receiver
        ? submit(keys, args, receiver)
        : promiseOf<Outcome<Reply>>((own) => submit(keys, args, own))) as Script<Reply>;
  };
}

function sourceOf({ lua, hot = '', ifUnknown, isVerbatim }: ScriptDefinition<Reply>): string {
  const joined = lua.join('\n');
  if (isVerbatim) return joined;
  const full =
    ifUnknown === undefined
      ? joined
      : firstWrite + joined.replace(/\bredis\.(p?call)\(/g, 'redis_$1(');
  return `local answered\ndo\n${hot}\nend -- hot\n${full}`;
}
