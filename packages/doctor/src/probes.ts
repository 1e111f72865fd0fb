import { type Connection, classify } from '@x/redis-core';
import { refusalOf } from './refusals';

/** Names under the user's prefix for the probes to declare. No probe reads or writes them. */
export interface ProbeNames {
  /** A key that this server serves. */
  readonly key: string;
  /** Keys of many slots. Empty for a Cluster client, which finds each slot's server itself. */
  readonly spread: readonly string[];
  /** A channel in the slot of `key`, for each use that has pub/sub. */
  readonly channels: readonly string[];
}

/** What the server did when asked for what the packages use. A refusal is in its own words. */
export interface Probes {
  readonly scriptRefusal: string | undefined;
  readonly timeRefusal: string | undefined;
  readonly waitRefusal: string | undefined;
  readonly pubSubRefusal: string | undefined;
  /** Absent for a Cluster client. */
  readonly slots: Slots | undefined;
}

/**
 * `any`: a command may cross slots. `one`: it serves every slot, but one in each command. `some`: it
 * redirects to other servers. `not-permitted`: this user may name no key.
 */
type Slots = 'any' | 'one' | 'some' | 'not-permitted';

const KEY_NOT_USABLE = /^MOVED |^NOPERM .*\bkeys?\b/;

function attempt(connection: Connection, ...command: string[]): Promise<string | undefined> {
  return connection.send(command).then(
    () => undefined,
    (error) => (classify(error) === 'no-script' ? undefined : refusalOf(error)),
  );
}

async function slotsOf(connection: Connection, keys: readonly string[]): Promise<Slots> {
  const refusalFor = (...some: string[]): Promise<string | undefined> =>
    attempt(connection, 'EVAL', 'return 1', String(some.length), ...some);
  const refusals = await Promise.all(keys.map((key) => refusalFor(key)));
  if (refusals.some((refusal) => refusal?.startsWith('MOVED '))) return 'some';
  if (refusals.some(Boolean)) return 'not-permitted';
  return (await refusalFor(...keys)) ? 'one' : 'any';
}

/** It changes no data. What it publishes goes to channels that no package listens on. */
export async function probe(
  connection: Connection,
  { key, spread, channels }: ProbeNames,
): Promise<Probes> {
  // Some services refuse a script with no key. But a replica of a Cluster serves none, and the
  // doctor's ACL user may have none.
  const keyedRefusal = await attempt(connection, 'EVAL', 'return 1', '1', key);
  const keys = KEY_NOT_USABLE.test(keyedRefusal ?? '') ? ['0'] : ['1', key];
  const run = (lua: string, ...args: string[]): Promise<string | undefined> =>
    attempt(connection, 'EVAL', lua, ...keys, ...args);

  const evalRefusal = await run('return 1');
  const inScript: typeof run = async (...script) => (evalRefusal ? undefined : run(...script));
  const [evalShaRefusal, timeRefusal, waitRefusal, slots, ...publishRefusals] = await Promise.all([
    attempt(connection, 'EVALSHA', '0'.repeat(40), ...keys),
    inScript("return redis.call('TIME')"),
    attempt(connection, 'WAIT', '0', '1'),
    spread.length > 0 ? slotsOf(connection, spread) : undefined,
    ...channels.map((channel) => inScript("return redis.call('PUBLISH', ARGV[1], '')", channel)),
  ]);
  // Last, because a RESP2 connection that has subscribed can do little else.
  const subscribeRefusal = await Promise.all(
    channels.map((channel) => connection.duplicate.subscribe(channel, false)),
  ).then(() => undefined, refusalOf);
  return {
    scriptRefusal: evalRefusal ?? evalShaRefusal,
    timeRefusal,
    waitRefusal,
    pubSubRefusal: subscribeRefusal ?? publishRefusals.find(Boolean),
    slots,
  };
}
