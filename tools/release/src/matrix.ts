import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { parseArgs } from 'node:util';
import { type ClientName, SERVERS_FOLDER, unpackConda } from '@x/testkit';
import { RUNTIMES, type RuntimeResult, runOn } from './runtimes';
import { ROOT } from './workspace';

interface Row {
  readonly server: string;
  readonly client: ClientName;
  readonly resp: 2 | 3;
  readonly node: number;
  /** A single server is a Cluster of one that owns every slot, as a managed endpoint may be. */
  readonly isOneShard?: boolean;
}

/** Every server and every client, and node-redis on each protocol and each Node. */
const MATRIX: readonly Row[] = [
  { server: 'redis-server=6.2', client: 'redis5', resp: 2, node: 20 },
  { server: 'redis-server=7.0', client: 'redis6', resp: 3, node: 20 },
  { server: 'redis-server=7.4', client: 'redis6', resp: 2, node: 24 },
  { server: 'redis-server=8', client: 'redis5', resp: 3, node: 26 },
  { server: 'valkey-server', client: 'redis6', resp: 3, node: 20 },
  { server: 'redis-server=6.2', client: 'ioredis5', resp: 2, node: 20 },
  { server: 'redis-server=8', client: 'ioredis6', resp: 3, node: 24 },
  { server: 'valkey-server', client: 'iovalkey', resp: 2, node: 20 },
  { server: 'redis-server=8', client: 'redis6', resp: 3, node: 20, isOneShard: true },
];

/** The folder of a conda-forge package's programs. */
function binOf(spec: string): string {
  const folder = join(SERVERS_FOLDER, spec.replace('=', '-'));
  if (!existsSync(join(folder, 'bin'))) unpackConda(folder, spec);
  return join(folder, 'bin');
}

function versionOf(program: string): string {
  return (
    /\d+\.\d+\.\d+/.exec(spawnSync(program, ['--version'], { encoding: 'utf8' }).stdout)?.[0] ?? '?'
  );
}

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: {
    server: { type: 'string', default: '' },
    client: { type: 'string', default: '' },
    runtime: { type: 'string', default: '' },
  },
});
const rows = MATRIX.filter(
  ({ server, client }) =>
    'node'.startsWith(values.runtime) &&
    server.includes(values.server) &&
    client.startsWith(values.client),
).map(({ server, client, resp, node, isOneShard }) => {
  const [name] = server.split('=') as [string];
  const [serverBin, nodeFolder] = [join(binOf(server), name), binOf(`nodejs=${node}`)];
  const env = {
    ...process.env,
    PATH: nodeFolder + delimiter + process.env.PATH,
    REDIS_SERVER_BIN: serverBin,
    X_REDIS_CLIENT: client,
    X_REDIS_ONE_SHARD: isOneShard ? '1' : '',
    X_REDIS_RESP: String(resp),
  };
  const runs =
    positionals.length > 0
      ? [positionals]
      : [
          ['packages', 'endpoints'],
          ['--mode', 'faults'],
        ];
  const statuses = runs.map((args) => {
    const vitest = ['node_modules/vitest/vitest.mjs', 'run', ...args];
    return spawnSync(join(nodeFolder, 'node'), vitest, { cwd: ROOT, env, stdio: 'inherit' }).status;
  });
  return {
    server: `${name} ${versionOf(serverBin)}${isOneShard ? ', one shard' : ''}`,
    client,
    RESP: resp,
    Node: versionOf(join(nodeFolder, 'node')),
    passed: statuses.every((status) => status === 0),
  };
});

// A choice of server, client or suites is a choice among the rows on Node.
const isNodeOnly = values.server !== '' || values.client !== '' || positionals.length > 0;
const shortRuns: RuntimeResult[] = [];
for (const runtime of Object.keys(RUNTIMES)) {
  if (!isNodeOnly && runtime.startsWith(values.runtime)) shortRuns.push(...(await runOn(runtime)));
}

const results = [...rows, ...shortRuns];
for (const table of [rows, shortRuns]) if (table.length > 0) console.table(table);
process.exitCode = results.length > 0 && results.every(({ passed }) => passed) ? 0 : 1;
