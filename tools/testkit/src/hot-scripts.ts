import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Scene } from './scene';

/** One script call, as it ran with its hot part and without. */
export interface Replayed {
  readonly command: readonly string[];
  /** Whether the hot part answered every call of the command. */
  readonly wasHot: boolean;
  readonly hotReply: unknown;
  readonly fullReply: unknown;
}

const HOT_PART = /^local answered\ndo\n[\s\S]*?\nend -- hot\n/;
const CLOCK = /redis[._]p?call\('TIME'\)/g;
/** The two replays of a step are this far apart at most, by the clock that expires keys. */
const TTL_SLACK_MS = 5000;

/** Every key of a database with its TTL and its content. A stream's own ids come from the real clock. */
const DUMP = `redis.call('SELECT', ARGV[1])
local READ = { hash = { 'HGETALL' }, list = { 'LRANGE', 0, -1 }, set = { 'SMEMBERS' },
  zset = { 'ZRANGE', 0, -1, 'WITHSCORES' }, stream = { 'XRANGE', '-', '+' }, string = { 'GET' } }
local keys, dump = redis.call('KEYS', '*'), {}
table.sort(keys)
for n, key in ipairs(keys) do
  local kind = redis.call('TYPE', key).ok
  local content = redis.call(READ[kind][1], key, unpack(READ[kind], 2))
  for _, entry in ipairs(kind == 'stream' and content or {}) do
    if string.find(entry[1], '^%d%d%d%d%d%d%d%d%d') then entry[1] = '*' end
  end
  dump[n] = { redis.call('PTTL', key), key, kind == 'string' and redis.sha1hex(content) or content }
end
return dump`;

type Dump = [ttlMs: number, key: string, content: unknown][];

/**
 * Runs the scripts among `commands`, which a proxy has recorded from a new server, twice more: as they
 * are, and without their hot parts. Both see the time that `nextTimeUs` gives. It throws as soon as
 * the two have stored anything different.
 */
export async function replayWithAndWithoutHot(
  scene: Scene,
  commands: readonly (readonly string[])[],
  nextTimeUs: () => number,
): Promise<Replayed[]> {
  const sources = new Map<string, string>();
  const replayed: Replayed[] = [];
  for (const [name = '', script = '', ...rest] of commands) {
    if (/^eval$/i.test(name)) sources.set(createHash('sha1').update(script).digest('hex'), script);
    const source = /^eval$/i.test(name)
      ? script
      : /^hdel$/i.test(name)
        ? `return redis.call('HDEL', ${JSON.stringify(script)}, ARGV[1])`
        : /^evalsha$/i.test(name) && sources.get(script);
    if (!source || source === 'return 1') continue;
    const args = /^hdel$/i.test(name) ? ['0', ...rest] : rest;
    const us = nextTimeUs();
    const timed = source.replace(CLOCK, `({ '${Math.floor(us / 1e6)}', '${us % 1e6}' })`);
    const run = (database: number, hot: string): Promise<[number, unknown]> => {
      const body = timed.replace(HOT_PART, () => `${hot}wasHot = 0\n`);
      const lua = `redis.call('SELECT', ${database})\nlocal wasHot = ${Number(body !== timed)}
        local reply = (function() ${body}\nend)()\nreturn { wasHot, reply }`;
      return scene.send(['EVAL', lua, ...args]);
    };
    const [wasHot, hotReply] = await run(1, HOT_PART.exec(timed)?.[0] ?? '');
    const [, fullReply] = await run(2, 'local answered\n');
    replayed.push({ command: rest, wasHot: wasHot === 1, hotReply, fullReply });
    const [hot, full] = [await dump(scene, 1), await dump(scene, 2)];
    if (areAlike(hot, full)) continue;
    const [step, ours, theirs] = [rest, hot, full].map((each) => JSON.stringify(each));
    throw new Error(`After ${step}\nthe hot script has ${ours}\nand the full one has ${theirs}`);
  }
  return replayed;
}

function dump(scene: Scene, database: number): Promise<Dump> {
  return scene.send(['EVAL', DUMP, 0, database]);
}

function areAlike(hot: Dump, full: Dump): boolean {
  const matches = ([ttlMs, ...rest]: Dump[number], n: number): boolean => {
    const [otherMs, ...other] = full[n] as Dump[number];
    return Math.abs(ttlMs - otherMs) < TTL_SLACK_MS && isDeepStrictEqual(rest, other);
  };
  return hot.length === full.length && hot.every(matches);
}
