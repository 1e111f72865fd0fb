import { types } from 'node:util';
import {
  checkBoolean,
  checkKnownOptions,
  checkName,
  checkOptions,
  checkText,
  DURABLE_OPTIONS,
  invalidArgument,
  Lifecycle,
  type OptionNames,
  Redis,
  type SupportedClient,
} from '@x/redis-core';
import { loadScript } from './script';
import type { ScriptDefinition, ScriptInput, Scripts, ScriptsOptions } from './types';

const DEFINITION_OPTIONS: OptionNames<ScriptDefinition> = { lua: true, idempotent: true };
const INPUT_OPTIONS: OptionNames<ScriptInput> = { keys: true, args: true };

/** Redis closes the connection on a longer string, unless it is set up to take one. */
const MAX_TEXT_BYTES: number = 512 * 2 ** 20;

/** Your scripts on your client. Does no I/O until first used. */
export function createScripts<Replies = Record<string, unknown>>(
  client: SupportedClient,
  definitions: { readonly [Name in keyof Replies]: ScriptDefinition },
  options: ScriptsOptions = {},
): Scripts<Replies> {
  checkKnownOptions('createScripts', options, DURABLE_OPTIONS);
  const checked = Object.entries<ScriptDefinition>(checkOptions('scripts', definitions)).map(
    ([name, definition]) => checkDefinition(name, definition),
  );
  const redis = new Redis(client, { name: 'lua', needsHashTags: false }, options);
  const scripts = new Map(
    checked.map(([name, lua, idempotent]) => [name, loadScript(redis, name, lua, idempotent)]),
  );
  const lifecycle = new Lifecycle(redis, 'This set of scripts', { onDrained: () => redis.close() });

  let firstAnswer: Promise<unknown> | undefined;

  return {
    run: (name, input) =>
      lifecycle.call('run', name, async () => {
        const script = scripts.get(name);
        if (!script)
          throw invalidArgument('name', `one of ${[...scripts.keys()].join(', ')}`, name);
        const { keys, args = [] } = checkKnownOptions('run', input, INPUT_OPTIONS);
        if (!Array.isArray(keys) || keys.length === 0)
          throw invalidArgument(
            'keys',
            'a list of one or more keys, which choose the server',
            keys,
          );
        if (!Array.isArray(args)) throw invalidArgument('args', 'a list', args);
        const full = Array.from(keys, (key, n) => redis.keyPrefix + checkName(`keys[${n}]`, key));
        const values = Array.from(args, checkArgument);
        // A script takes one more key where it waits for replicas, which any answer shows.
        firstAnswer ??= redis.send(full.slice(0, 1), ['PING']).catch((error) => {
          firstAnswer = undefined;
          throw error;
        });
        await firstAnswer;
        return script(full, values) as Promise<never>;
      }),
    ...lifecycle.closable,
  };
}

function checkDefinition(
  name: string,
  definition: ScriptDefinition,
): [name: string, lua: string, idempotent: boolean] {
  checkKnownOptions(`the script "${name}"`, checkOptions(name, definition), DEFINITION_OPTIONS);
  // An editor may have saved the file with a byte order mark, which Lua cannot read.
  const lua = checkText(`${name}.lua`, definition.lua, MAX_TEXT_BYTES).replace(/^\uFEFF/, '');
  if (lua.trim() === '') throw invalidArgument(`${name}.lua`, 'Lua source', lua);
  return [name, lua, checkBoolean(`${name}.idempotent`, definition.idempotent ?? false)];
}

function checkArgument(value: unknown, index: number): string | Buffer {
  const argument = `args[${index}]`;
  if (typeof value === 'string') return checkText(argument, value, MAX_TEXT_BYTES);
  if (typeof value === 'bigint' || Number.isFinite(value)) return String(value);
  // Copied, since the call may be sent or resent after the caller has reused the bytes.
  if (types.isUint8Array(value)) return Buffer.from(value);
  throw invalidArgument(argument, 'a string, a finite number, a bigint or bytes', value);
}
