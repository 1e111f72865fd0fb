import { readdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';
import { Server } from '@x/testkit';
import { Bench, type Suite } from './bench';
import { TARGETS } from './targets';

const available = readdirSync(new URL('./suites', import.meta.url));
const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: 'string', default: '5' },
    case: { type: 'string', default: '' },
    only: { type: 'string', default: '' },
  },
});
const rounds = Number(values.rounds);
if (positionals.some((name) => !available.includes(name)) || !(rounds >= 1)) {
  console.error(
    `Usage: npm run bench -- [${available.join(' | ')}] [--case TEXT] [--only PATTERN] [--rounds N]`,
  );
  process.exit(2);
}

for (const name of positionals.length > 0 ? positionals : available) {
  const { suite }: { suite: Suite } = await import(`./suites/${name}/suite.ts`);
  for (const [title, run] of Object.entries(suite)) {
    if (!title.includes(values.case)) continue;
    const server = await Server.start();
    const bench = new Bench(server, {
      rounds,
      only: new RegExp(values.only),
      targets: TARGETS[name]?.[title] ?? [],
    });
    try {
      const [, version] = /redis_version:(\S+)/.exec(await server.send('INFO', 'server')) ?? [];
      const machine = `Redis ${version}, Node ${process.versions.node}, ${availableParallelism()} cores`;
      console.log(`\n### ${name}: ${title}\n\n${machine}. Medians of ${rounds} rounds.\n`);
      await run(bench);
    } finally {
      await bench.close();
      await server.stop();
    }
  }
}
