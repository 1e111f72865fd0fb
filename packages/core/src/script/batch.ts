import type { Command } from '../adapters/adapter';
import type { Outcome } from '../call/call';
import type { SendOptions } from '../call/caller';
import type { Redis } from '../call/redis';
import type { BatchResults } from '../runtime/batch';
import { Batcher } from '../runtime/batcher';
import type { Receiver } from '../runtime/receiver';
import eachCall from './each-call.lua';

/** Defines `eachCall`, `runCall`, `withinReplyLimit` and `corrupt`. */
export const eachCallLua: string = eachCall;

export interface ScriptCall {
  readonly keys: readonly string[];
  readonly args: Command;
}

export interface BatchOptions {
  /** Default 100. */
  readonly maxCalls?: number;
  /** Sends what follows a full batch a turn later, so that Redis and we work at the same time. */
  readonly isStaggered?: boolean;
  /** Calls share a command only within a group. Default: as far as the server allows. */
  groupOf?(call: ScriptCall): unknown;
  /** For a script with a layout of its own. Default: end to end, as `eachCall` reads them. */
  pack?(calls: readonly ScriptCall[]): ScriptCall;
  /** A plain command for a call that is alone, which gives 0 where it has left the work to the script. */
  shortcut?(call: ScriptCall): Command;
}

export type Submit<Reply> = (
  keys: readonly string[],
  args: Command,
  receiver: Receiver<Outcome<Reply>>,
) => void;

interface Runner<Reply> {
  readonly options: SendOptions;
  commandOf(keys: readonly string[], args: Command): Command;
  check(reply: unknown, outcome: Outcome): Outcome<Reply> | Error;
}

function endToEnd(calls: readonly ScriptCall[]): ScriptCall {
  if (calls.length === 1) return calls[0] as ScriptCall;
  const keys: string[] = [];
  const args: Command[number][] = [];
  for (const call of calls) {
    for (const key of call.keys) keys.push(key);
    for (const arg of call.args) args.push(arg);
  }
  return { keys, args };
}

function firstKeyOf({ keys }: ScriptCall): string {
  return keys[0] as string;
}

function bytesOf({ args }: ScriptCall): number {
  let bytes = 0;
  for (const arg of args) bytes += arg.length;
  return bytes;
}

/** The script replies with a list that has a reply for each call, or with one that answers them all. */
export function batched<Reply>(
  redis: Redis,
  { maxCalls, isStaggered, groupOf, pack = endToEnd, shortcut }: BatchOptions,
  { commandOf, options, check }: Runner<Reply>,
): Submit<Reply> {
  type Results = BatchResults<Outcome<Reply>>;

  async function sendAgain(call: ScriptCall, { resent }: Outcome): Promise<Outcome<Reply>> {
    const outcome = await batcher.add(call);
    return resent ? { ...outcome, resent } : outcome;
  }

  function resultsOf(calls: readonly ScriptCall[], outcome: Outcome): Results {
    const replies = outcome.reply;
    return calls.map((call, index) => {
      const reply = Array.isArray(replies) ? replies[replies.length === 1 ? 0 : index] : replies;
      return reply === 'DEFERRED' ? sendAgain(call, outcome) : check(reply, outcome);
    });
  }

  function run(calls: readonly ScriptCall[], receiver: Receiver<Results>, resent = false): void {
    const { keys, args } = pack(calls);
    redis.submit(calls.map(firstKeyOf), commandOf(keys, args), options, {
      resolve: (outcome) =>
        receiver.resolve(resultsOf(calls, resent ? { ...outcome, resent } : outcome)),
      reject: (error) => receiver.reject(error),
    });
  }

  function runAlone(calls: readonly ScriptCall[], receiver: Receiver<Results>): void {
    const command = shortcut?.(calls[0] as ScriptCall);
    if (!command) run(calls, receiver);
    else
      redis.submit(calls.map(firstKeyOf), command, options, {
        resolve: (outcome) =>
          outcome.reply === 0
            ? run(calls, receiver, outcome.resent)
            : receiver.resolve(resultsOf(calls, outcome)),
        reject: (error) => receiver.reject(error),
      });
  }

  const batcher: Batcher<ScriptCall, Outcome<Reply>> = new Batcher(redis, {
    groupOf: groupOf ?? ((call) => redis.sharding.groupOf(firstKeyOf(call))),
    bytesOf,
    argumentsOf: ({ keys, args }) => keys.length + args.length,
    maxItems: maxCalls,
    isStaggered,
    send: (calls, receiver) =>
      calls.length === 1
        ? runAlone(calls, receiver)
        : redis.sharding.across(calls, firstKeyOf, run, receiver),
  });
  return (keys, args, receiver) => batcher.submit({ keys, args }, receiver);
}
