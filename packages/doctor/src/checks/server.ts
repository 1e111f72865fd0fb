import { usesClock, usesPubSub } from '../needs';
import { type Checks, failIf, required, resultOf, warnIf } from './check';

const SLOW_MS = 10;
const MAX_SKEW_MS = 1000;

export const SERVER_CHECKS: Checks = {
  version(server) {
    const version = server.info('redis_version');
    const valkey = server.facts.info.valkey_version;
    return resultOf(
      failIf(version.localeCompare('6.2', 'en', { numeric: true }) < 0),
      valkey ? `Valkey ${valkey}.` : `Redis ${version}.`,
      'The scripts use commands that came with Redis 6.2.',
      'Upgrade the server.',
    );
  },

  latency({ facts }) {
    const ms = required(facts.latencyMs, 'TIME');
    return resultOf(
      warnIf(ms > SLOW_MS),
      `The quickest round trip took ${ms.toFixed(1)} ms.`,
      'A lock changes hands no faster than that, and short deadlines run out. Look for slow commands, and then at the network.',
      'SLOWLOG GET',
    );
  },

  'clock-skew'({ facts }) {
    const ms = Math.round(required(facts.skewMs, 'TIME'));
    return resultOf(
      warnIf(Math.abs(ms) > MAX_SKEW_MS),
      ms === 0
        ? "Its clock agrees with this host's."
        : `Its clock is ${Math.abs(ms)} ms ${ms > 0 ? 'ahead of' : 'behind'} this host's.`,
      "If the server's is the wrong one, correcting it or failing over ends leases early, or lets tokens and clock floors fall back.",
      'On both hosts: timedatectl set-ntp true',
    );
  },

  scripts: ({ facts: { scriptRefusal } }) =>
    resultOf(
      failIf(scriptRefusal !== undefined),
      scriptRefusal ? `Scripts are refused: ${scriptRefusal}` : 'Scripts are permitted.',
      'Nearly every operation fails.',
      'ACL SETUSER <user> +eval +evalsha',
    ),

  'time-in-scripts'({ facts: { scriptRefusal, timeRefusal }, uses }) {
    const harmed = uses.filter(usesClock);
    if (harmed.length === 0 || scriptRefusal) return undefined;
    return resultOf(
      failIf(timeRefusal !== undefined),
      timeRefusal ? `TIME is refused in a script: ${timeRefusal}` : 'Scripts may read the clock.',
      `Calls of ${harmed.join(', ')} fail, since they go by the server's clock.`,
      'ACL SETUSER <user> +time, or choose a service that allows TIME in scripts',
    );
  },

  'pub-sub'({ facts: { pubSubRefusal }, uses }) {
    if (!uses.some(usesPubSub)) return undefined;
    // Everything else polls as well, but a cache's local tier can only be required.
    const isNeeded = uses.includes('cache');
    return resultOf(
      (isNeeded ? failIf : warnIf)(pubSubRefusal !== undefined),
      pubSubRefusal ? `Pub/sub is refused: ${pubSubRefusal}` : 'Pub/sub is permitted.',
      `Waiters fall back to polling${isNeeded ? ", and a cache's local tier is bypassed or misses invalidations" : ''}.`,
      pubSubRefusal?.startsWith('OOM')
        ? 'Raise maxmemory, or free memory.'
        : 'ACL SETUSER <user> +@pubsub &<prefix>*',
    );
  },
};
