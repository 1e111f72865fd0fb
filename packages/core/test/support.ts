import { defineScripts, eachCallLua, Redis } from '../src';

const OK = { ok: 'plain' };
const INCREMENT = "return { 'ok', redis.call('INCR', KEYS[1]) }";
const each = (command) => [
  eachCallLua,
  `return eachCall({ 'string' }, function(key) return { 'ok', redis.call('${command}', key) } end)`,
];
const ifUnknown = 'Count again.';

export const loadScripts = defineScripts({
  increment: { lua: [INCREMENT], statuses: { ok: 'durable' }, ifUnknown },
  incrementOnce: { lua: [INCREMENT], statuses: { ok: 'durable' }, ifUnknown, isIdempotent: false },
  renew: { lua: [INCREMENT], statuses: OK, ifUnknown, isUrgent: true },
  append: {
    lua: ["return { 'ok', redis.call('RPUSH', KEYS[1], ARGV[1]) }"],
    statuses: OK,
    ifUnknown,
  },
  incrementEach: { lua: each('INCR'), statuses: OK, ifUnknown, batch: {} },
  deleteEach: { lua: each('DEL'), statuses: OK, ifUnknown, batch: {} },
  readBoth: {
    lua: ["return { 'ok', unpack(redis.call('MGET', KEYS[1], KEYS[2])) }"],
    statuses: OK,
  },
  echo: { lua: ['return { ARGV[1], KEYS[1], ARGV[2], 7 }'], statuses: OK },
});

/** A Redis on this client that closes with the scene, with the scripts above beside it. */
export function open(scene, client, options = {}) {
  const redis = scene.use(new Redis(client, { name: 'p' }, { ...scene.options, ...options }));
  return { redis, ...loadScripts(redis) };
}

export const codeOf = (promise) =>
  promise.then(
    () => 'ok',
    ({ code }) => code,
  );
