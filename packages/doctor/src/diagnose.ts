import {
  checkKnownOptions,
  type Endpoint,
  messageOf,
  type OptionNames,
  type Primary,
  Redis,
  SHARED_OPTIONS,
  type SharedOptions,
  type SupportedClient,
  sharedError,
  withDeadline,
} from '@x/redis-core';
import { examine, type Role } from './checks/examine';
import { type Facts, gatherFacts, replicasOf } from './facts';
import { checkUses } from './needs';
import { probeNamesOf } from './probe-names';
import type { DiagnoseOptions, Diagnosis, Finding, Level } from './types';
import { withConnection } from './with-connection';

// `onError` is known because one options object is often shared with the other packages.
const DIAGNOSE_OPTIONS: OptionNames<DiagnoseOptions & SharedOptions> = {
  ...SHARED_OPTIONS,
  uses: true,
};
const WORST_FIRST: readonly Level[] = ['fail', 'warn', 'unknown'];

function unreachable(node: string, role: Role, error: unknown): Finding {
  const finding = {
    id: 'reachable',
    node,
    summary: `This ${role} did not answer: ${messageOf(error)}`,
    remedy: 'Check that it runs, and that this host can reach it.',
  };
  return role === 'primary'
    ? { ...finding, level: 'fail', risk: 'Its keys can be neither read nor written.' }
    : {
        ...finding,
        level: 'unknown',
        risk: 'Its settings count once it is promoted, and are unseen.',
      };
}

/**
 * Checks whether the servers behind `client` are safe for these uses. It changes no data, and works on
 * connections of its own that it closes again. It rejects with UNAVAILABLE if no primary answers.
 */
export async function diagnose(
  client: SupportedClient,
  options: DiagnoseOptions,
): Promise<Diagnosis> {
  const redis = new Redis(client, { name: 'doctor' }, options);
  const { commandTimeoutMs } = redis;
  checkKnownOptions('diagnose', options, DIAGNOSE_OPTIONS);
  const uses = checkUses('uses', options.uses);

  async function findingsOf(primary: Primary, replica?: Endpoint): Promise<Finding[]> {
    const connection = primary.connect(replica);
    const [node, role]: [string, Role] = [connection.address, replica ? 'replica' : 'primary'];
    let facts: Facts;
    try {
      facts = await withConnection(connection, commandTimeoutMs, () => {
        const names = probeNamesOf(redis, uses, node);
        return withDeadline(gatherFacts(connection, names), commandTimeoutMs, node);
      });
    } catch (error) {
      return [unreachable(node, role, error)];
    }
    // A plain client never goes to a replica, whose address may mean nothing from here.
    const replicas = replica || redis.kind === 'single' ? [] : replicasOf(facts);
    const others = replicas.map(({ host, port }) => findingsOf(primary, { host, port }));
    return examine(node, role, facts, uses).concat(...(await Promise.all(others)));
  }

  const unavailable = (reason: unknown): never => {
    throw sharedError('UNAVAILABLE', `Redis is unavailable. ${messageOf(reason)}`, {});
  };
  const primaries = await withDeadline(redis.primaries(), commandTimeoutMs, 'It').catch(
    unavailable,
  );
  const findings = (await Promise.all(primaries.map((each) => findingsOf(each)))).flat();
  if (findings.every(({ id }) => id === 'reachable')) unavailable(findings[0]?.summary);
  const level = WORST_FIRST.find((each) => findings.some((finding) => finding.level === each));
  return { level: level ?? 'ok', findings };
}
