import { replicasOf } from '../facts';
import { harmOf, offersDurability } from '../needs';
import { type Checks, failIf, ok, resultOf, type ServerInfo, warnIf } from './check';
import { hasAof } from './persistence';

/** The default of min-replicas-max-lag. */
const MAX_LAG_S = 10;
const SLOTS = 16_384;

const SLOT_SUMMARIES = {
  any: 'It serves every key, and a command may have any of them.',
  one: 'It serves every key, but a command must keep to one slot, so fewer calls share one.',
  some: 'It serves only some slots of a Cluster, and the client is a plain one.',
} as const;

function replicaCount(server: ServerInfo): number {
  return Number(server.info('connected_slaves'));
}

/** For a server that takes the writes. */
export const PRIMARY_CHECKS: Checks = {
  role: (server) =>
    server.info('role') === 'master'
      ? ok('It is a primary.')
      : resultOf(
          'fail',
          'It is a replica.',
          'Writes are refused, or lost at the next sync.',
          'Connect to the primary.',
        ),

  replicas(server) {
    const { harm, lost } = harmOf(server.uses, 'crash');
    return resultOf(
      warnIf(replicaCount(server) === 0 && harm !== 'ok'),
      `Replicas connected: ${replicaCount(server)}.`,
      `Losing this host or its disk loses ${lost}.`,
      'On another server: REPLICAOF <this host> <this port>, or CLUSTER REPLICATE <this id>',
    );
  },

  'replica-lag'(server) {
    if (replicaCount(server) === 0) return undefined;
    const replicas = replicasOf(server.facts);
    const states = replicas.map(
      ({ host, port, isOnline, lag }) =>
        `${host}:${port} ${isOnline ? `answered ${lag} s ago` : 'is syncing'}`,
    );
    return resultOf(
      warnIf(replicas.some(({ isOnline, lag }) => !isOnline || lag > MAX_LAG_S)),
      `${states.join(', ')}.`,
      'Writes stop waiting for a replica that is behind, and a failover to it loses them.',
      'On that replica: INFO replication',
    );
  },

  'min-replicas-to-write'(server) {
    const [minimum, count] = [Number(server.config('min-replicas-to-write')), replicaCount(server)];
    const good = Number(server.facts.info.min_slaves_good_slaves ?? count);
    const summary = `min-replicas-to-write is ${minimum}, and ${good} replicas count.`;
    if (good < minimum)
      return resultOf(
        'fail',
        summary,
        'Every write is refused.',
        `CONFIG SET min-replicas-to-write ${good}`,
      );
    const { harm, lost } = harmOf(server.uses, 'crash');
    return resultOf(
      warnIf(minimum === 0 && count > 0 && harm !== 'ok'),
      summary,
      `A process that starts on a primary that is cut off finds no replica to wait for, and the failover then discards ${lost}.`,
      'CONFIG SET min-replicas-to-write 1',
    );
  },

  'min-replicas-in-scripts'(server) {
    const { harm, lost } = harmOf(server.uses, 'crash');
    const isOld = Number.parseInt(server.info('redis_version'), 10) < 7;
    const mayCountOnIt = replicaCount(server) > 0 || 'min_slaves_good_slaves' in server.facts.info;
    if (!isOld || !mayCountOnIt) return undefined;
    return resultOf(
      warnIf(harm !== 'ok'),
      'Redis 6.2 ignores min-replicas-to-write in scripts, and the packages write in scripts.',
      `A process that starts on a primary that is cut off finds no replica to wait for, and the failover then discards ${lost}.`,
      'Upgrade to Redis 7, or give the packages durability: { replicas: 1 }',
    );
  },

  wait({ facts: { waitRefusal }, uses }) {
    if (!uses.some(offersDurability)) return undefined;
    return resultOf(
      warnIf(waitRefusal !== undefined),
      waitRefusal ? `WAIT is refused: ${waitRefusal}` : 'WAIT is permitted.',
      'Writes cannot wait for replicas, so a failover loses whatever the service had not replicated.',
      'ACL SETUSER <user> +wait, or ask your provider what a failover keeps',
    );
  },

  slots(server) {
    let { slots } = server.facts;
    if (!slots) return undefined;
    if (slots === 'not-permitted') {
      if (server.info('cluster_enabled') !== '1') slots = 'any';
      else slots = Number(server.info('cluster_size')) > 1 ? 'some' : 'one';
    }
    return resultOf(
      failIf(slots === 'some'),
      SLOT_SUMMARIES[slots],
      'A plain client follows no redirection, so calls for the other slots fail.',
      'Connect with a Cluster client, such as createCluster.',
    );
  },

  'unpersisted-primary'(server) {
    if (replicaCount(server) === 0) return undefined;
    if (hasAof(server) || server.config('save') !== '')
      return ok('It has replicas, and files of its own.');
    return resultOf(
      harmOf(server.uses, 'eviction').harm,
      'It has replicas, and neither AOF nor save points.',
      'If it restarts before a failover, it comes back empty, and its replicas copy that.',
      'CONFIG SET appendonly yes',
    );
  },

  'slot-coverage'(server) {
    if (server.info('cluster_enabled') !== '1') return undefined;
    const served = Number(server.info('cluster_slots_ok'));
    const state = server.info('cluster_state');
    return resultOf(
      failIf(served < SLOTS || state !== 'ok'),
      `${served} of ${SLOTS} slots are served, and the cluster's state is ${state}.`,
      'Keys in the other slots can be neither read nor written, and by default no key can.',
      'redis-cli --cluster fix <host>:<port>',
    );
  },
};
