import type { Closable, DurableOptions, Id } from '@x/redis-core';

export interface ScriptDefinition {
  /** The source, as for EVAL. */
  lua: string;
  /** Whether it may be sent again after a lost reply. Default false: that is OUTCOME_UNKNOWN. */
  idempotent?: boolean | undefined;
}

export interface ScriptsOptions extends DurableOptions {}

export interface ScriptInput {
  /** `KEYS`: every key that the script touches, and at least one. Each gets the client's `keyPrefix`. */
  keys: readonly Id[];
  /** `ARGV`. Lua gets each as a string. */
  args?: readonly (string | number | bigint | Uint8Array)[] | undefined;
}

/** `Replies` gives the type of each script's reply, by its name. Replies are not checked against it. */
export interface Scripts<Replies = Record<string, unknown>> extends Closable {
  /** Gives the script's reply. Lua's `nil` and `false` are `undefined`, and `null` inside a list. */
  run<Name extends keyof Replies & string>(name: Name, input: ScriptInput): Promise<Replies[Name]>;
}
