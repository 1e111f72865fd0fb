import { randomInt } from 'node:crypto';
import { parseArgs } from 'node:util';
import { CLIENTS, TOPOLOGIES, type Topology } from '@x/testkit';
import { run } from './run';
import { PACKAGES, type PackageName } from './workloads';

const SHOWN = 5;

function refuse(): never {
  console.error(`Usage: npm run faults -- [--seed N] [--seconds N] [--topology ${TOPOLOGIES.join('|')}]
         [--client ${CLIENTS.join('|')}]
         [--fault WORDS] [--naive] [--no-durability] [${PACKAGES.join(' | ')}]`);
  process.exit(2);
}

const FLAGS = {
  allowPositionals: true,
  options: {
    seed: { type: 'string', default: String(randomInt(1e6)) },
    seconds: { type: 'string', default: '20' },
    topology: { type: 'string', multiple: true },
    client: { type: 'string' },
    fault: { type: 'string', default: '' },
    naive: { type: 'boolean', default: false },
    'no-durability': { type: 'boolean', default: false },
  },
} as const;

function parseFlags(): ReturnType<typeof parseArgs<typeof FLAGS>> {
  try {
    return parseArgs(FLAGS);
  } catch {
    return refuse();
  }
}

const { positionals, values } = parseFlags();
const [seed, seconds] = [Number(values.seed), Number(values.seconds)];
const packages = (positionals.length > 0 ? positionals : PACKAGES) as PackageName[];
const topologies = (values.topology ?? (values.naive ? ['single'] : TOPOLOGIES)) as Topology[];
const isKnown =
  (values.client === undefined || CLIENTS.some((name) => name === values.client)) &&
  packages.every((name) => PACKAGES.includes(name)) &&
  topologies.every((name) => TOPOLOGIES.includes(name));
if (!isKnown || !Number.isInteger(seed) || !(seconds >= 0)) refuse();
// The workers inherit it.
if (values.client) process.env.X_REDIS_CLIENT = values.client;

for (const topology of topologies) {
  const isDurable = !values['no-durability'];
  const { faults, rows, folder } = await run({
    topology,
    packages,
    seed,
    seconds,
    faults: ({ name }) => name.includes(values.fault),
    isNaive: values.naive,
    isDurable,
  });
  console.log(`\nSeed ${seed}, ${topology}, ${faults.length} faults: ${faults.join(', ')}`);
  for (const { name, calls, succeeded, violations } of rows) {
    console.log(
      `  ${name}: ${calls} recorded, ${succeeded} succeeded, ${violations.length} violations`,
    );
    for (const violation of violations.slice(0, SHOWN)) console.log(`    ${violation}`);
    if (violations.length > 0) process.exitCode = 1;
  }
  if (folder) console.log(`  The history is in ${folder}`);
}
