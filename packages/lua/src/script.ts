import { type Command, classify, defineScripts, messageOf, type Redis } from '@x/redis-core';
import { luaError } from './errors';
import { markerKey } from './keys';
import exactLua from './lua/exact.lua';
import runLua from './lua/run.lua';

type Reply =
  | [status: 'ok', reply: unknown, replacements: number]
  | [status: 'failed', message: string, position: string];

export type Script = (keys: string[], args: Command) => Promise<unknown>;

const SHEBANG = /^#!.*\r?\n/;
const NOT_COMPILED = /^ERR (?:Error compiling script[^:]*: |(?=.*(?:shebang|engine)))(.*)/is;
const POSITION = /@?user_script: ?(\d+): ?/;

/** Makes one of the user's scripts callable. */
export function loadScript(redis: Redis, name: string, lua: string, idempotent: boolean): Script {
  // Redis reads flags only from the very first line.
  const [shebang = ''] = SHEBANG.exec(lua) ?? [];
  const writes = !shebang.includes('no-writes');
  const advice = idempotent ? 'Run it again.' : 'Look at its keys before you run it again.';
  const { run } = defineScripts<{ run: Reply }>({
    run: {
      lua: [
        // Nothing here adds a line before the user's, so Lua's line numbers are theirs.
        `${shebang}local script = function(...) ${lua.slice(shebang.length)}`,
        'end',
        exactLua,
        runLua,
      ],
      statuses: { ok: writes ? 'durable' : 'plain', failed: 'plain' },
      ...(writes && {
        ifUnknown: `The script is "${name}". ${advice}`,
        isIdempotent: idempotent,
      }),
      spansSlots: true,
      isVerbatim: true,
    },
  })(redis);

  function scriptError(message: string, position: string, cause?: unknown): Error {
    const [, digits] = POSITION.exec(message) ?? POSITION.exec(position) ?? [];
    // A block that is never closed is noticed only in the text that follows the user's.
    const line = digits ? Math.min(Number(digits), lua.trimEnd().split('\n').length) : undefined;
    const reason = message.replace(POSITION, '').trim();
    const text = `The script "${name}" failed${line ? ` at line ${line}` : ''}: ${reason}`;
    return luaError('SCRIPT_ERROR', text, { script: name, line, reason, cause });
  }

  function explain(error: Error, keys: string[]): Error {
    if (classify(error.cause) === 'cross-slot' && redis.sharding.isKnown) {
      const shown = keys.slice(0, 5).join(', ');
      const text = `The keys of the script "${name}" are in different slots: ${shown}. Give them one hash tag, as in {sku:1}:stock and {sku:1}:buyers.`;
      return luaError('CROSS_SLOT', text, { script: name, keys, cause: error.cause });
    }
    const [, message] = NOT_COMPILED.exec(messageOf(error.cause)) ?? [];
    return message ? scriptError(message, '', error.cause) : error;
  }

  return async (keys, args) => {
    const hasMarker = writes && redis.mayWait(keys[0] as string);
    const all = hasMarker ? [...keys, markerKey(redis.namespace, keys[0] as string)] : keys;
    const { reply } = await run(all, [...args, hasMarker ? '1' : '0']).catch((error) =>
      Promise.reject(explain(error, all)),
    );
    if (reply[0] === 'failed') throw scriptError(reply[1], reply[2]);
    const seen = { replacements: 0 };
    const value = decode(reply[1], seen);
    if (seen.replacements === reply[2]) return value ?? undefined;
    throw scriptError('it ran, but its reply has bytes that are not UTF-8. Return them as hex', '');
  };
}

/** Undoes exact.lua, and counts each U+FFFD. */
function decode(reply: unknown, seen: { replacements: number }): unknown {
  if (typeof reply === 'string') seen.replacements += reply.split('\uFFFD').length - 1;
  if (!Array.isArray(reply)) return reply;
  const [kind, ...items] = reply;
  return kind === 'number' ? Number(items[0]) : items.map((item) => decode(item, seen));
}
