import { createHash } from 'node:crypto';
import type { CallOutcome } from './client/call';
import type { Connections } from './client/connections';
import { DurableRedis } from './client/durability';
import { driverBehind } from './client/redis';
import { corruptData } from './data/errors';
import type { Command, Driver } from './drivers/driver';
import { batched } from './lua/batch';

/** @deprecated */
export interface Script {
  readonly source: string;
  readonly sha: string;
  readonly ifUnknown: string | undefined;
}
/** @deprecated */
export interface Outcome<Reply = unknown> extends CallOutcome {
  readonly reply: Reply;
}
/** @deprecated */
export interface CallOptions {
  ifUnknown?: string | undefined;
  via?: Connections | undefined;
  connections?: Connections | undefined;
  timeoutMs?: number;
  isUrgent?: boolean;
}
/** @deprecated */
export type BatchedScript<Reply> = (
  keys: readonly string[],
  args: Command,
) => Promise<Outcome<Reply>>;

/** @deprecated */
export function readScript(parts: readonly string[]): Script {
  const source = parts.join('\n');
  return { source, sha: createHash('sha1').update(source).digest('hex'), ifUnknown: undefined };
}
/** @deprecated */
export function writeScript(parts: readonly string[], ifUnknown: string): Script {
  return { ...readScript(parts), ifUnknown };
}

/** @deprecated */
export class Port extends DurableRedis {
  readonly view: Driver = driverBehind(this);
  readonly durable: CallOptions = { via: this.durableConnections };

  override send<Reply>(
    key: string,
    command: Command,
    options?: CallOptions,
  ): Promise<Outcome<Reply>> {
    const connections = options?.via ?? options?.connections;
    return super.send(key, command, { ...options, connections }) as Promise<Outcome<Reply>>;
  }

  run<Reply>(
    script: Script,
    keys: readonly string[],
    args: Command,
    options?: CallOptions,
  ): Promise<Outcome<Reply>> {
    const command = (['EVALSHA', script.sha, String(keys.length)] as Command).concat(keys, args);
    return this.call(
      this.requestOf(
        keys.slice(0, 1),
        command,
        { ...options, ifUnknown: script.ifUnknown, connections: options?.via },
        (each) => ['EVAL', script.source, ...each.slice(2)],
      ),
    ) as Promise<Outcome<Reply>>;
  }
}

/** @deprecated */
export function batchedScript<Reply>(
  port: Port,
  script: Script,
  options?: CallOptions & { readonly maxCalls?: number; readonly isStaggered?: boolean },
): BatchedScript<Reply> {
  return batched(
    port,
    options ?? {},
    ({ keys, args }) => port.run(script, keys, args, options),
    (reply, outcome) =>
      Array.isArray(reply) && reply[0] === 'CORRUPT_DATA'
        ? corruptData(reply[1])
        : { ...outcome, reply },
  ) as BatchedScript<Reply>;
}
