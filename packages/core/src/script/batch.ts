import type { Command } from '../adapters/adapter';
import type { Outcome } from '../call/call';
import type { Redis } from '../call/redis';
import { Batcher } from '../runtime/batcher';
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

/** The script replies with a list: a reply for each call, or a single one that answers them all. */
export function batched<Reply>(
  redis: Redis,
  { maxCalls, isStaggered, groupOf, pack = endToEnd }: BatchOptions,
  send: (call: ScriptCall, routingKeys: readonly string[]) => Promise<Outcome>,
  check: (reply: unknown, outcome: Outcome) => Outcome<Reply> | Error,
): (keys: readonly string[], args: Command) => Promise<Outcome<Reply>> {
  async function sendAgain(call: ScriptCall, { resent }: Outcome): Promise<Outcome<Reply>> {
    const outcome = await batcher.add(call);
    return resent ? { ...outcome, resent } : outcome;
  }

  function sendTogether(
    calls: readonly ScriptCall[],
  ): Promise<(Outcome<Reply> | Promise<Outcome<Reply>> | Error)[]> {
    return send(pack(calls), calls.map(firstKeyOf)).then((outcome) => {
      const replies = outcome.reply as unknown[];
      return calls.map((call, index) => {
        const reply = replies[replies.length === 1 ? 0 : index];
        return reply === 'DEFERRED' ? sendAgain(call, outcome) : check(reply, outcome);
      });
    });
  }

  const batcher: Batcher<ScriptCall, Outcome<Reply>> = new Batcher(redis, {
    groupOf: groupOf ?? ((call) => redis.sharding.groupOf(firstKeyOf(call))),
    bytesOf,
    argumentsOf: ({ keys, args }) => keys.length + args.length,
    maxItems: maxCalls,
    isStaggered,
    send: (calls) =>
      calls.length === 1
        ? sendTogether(calls)
        : redis.sharding.across(calls, firstKeyOf, sendTogether),
  });
  return (keys, args) => batcher.add({ keys, args });
}
