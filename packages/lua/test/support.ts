import { createScripts } from '../src';

export const INCREMENT = "return redis.call('INCR', KEYS[1])";

/** A repeat finds the key set, and writes nothing. */
const CLAIM = `
redis.call('SET', KEYS[1], ARGV[1], 'NX')
return redis.call('GET', KEYS[1])`;

const COMMON = { bump: { lua: INCREMENT }, claim: { lua: CLAIM, idempotent: true } };

export function scriptsOn(scene, client, definitions = COMMON, options = {}) {
  return scene.use(
    createScripts(client, definitions, { ...scene.options, commandTimeoutMs: 20_000, ...options }),
  );
}

/** Runs one script, and gives its reply or its error. */
export function outcomeOf(scene, client, lua, input = {}) {
  return scriptsOn(scene, client, { mine: { lua, idempotent: true } })
    .run('mine', { keys: [scene.prefix], ...input })
    .catch((error) => error);
}
