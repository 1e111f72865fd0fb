import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { diagnose } from '@x/redis-doctor';
import { createEventStore } from '@x/redis-eventstore';
import { Postgres, testOnOwn, until } from '@x/testkit/vitest';
import { expect } from 'vitest';
import { blocksOf, firstExample, PUBLISHED, ROOT, read } from '../src/workspace';
import { runExample } from './support';

const [SETTINGS, ACL] = blocksOf(read('docs/operations.md'), 'conf').map((block) =>
  block.trim().split('\n'),
);

testOnOwn(
  'single',
  'with the recommended settings, SIGKILL under load loses no acknowledged event',
  async (scene, { primary }) => {
    const client = await scene.connect();
    const { findings } = await diagnose(client, {
      uses: PUBLISHED.filter((name) => !['doctor', 'console', 'postgres'].includes(name)),
    });
    const concerns = findings.filter(({ id, level }) => level !== 'ok' && id !== 'latency');
    expect(concerns.map(({ id }) => id)).toEqual(['replicas']);

    const store = scene.use(createEventStore(client, { name: 'order', commandTimeoutMs: 500 }));
    const acknowledged = [];
    let count = 0;
    async function write(id) {
      while (primary.isRunning) {
        const data = count++;
        await store.append(id, [{ type: 'Noted', data }], { expectedVersion: 'any' }).then(
          () => acknowledged.push(data),
          () => undefined,
        );
      }
    }
    const writers = Promise.all(Array.from({ length: 32 }, (_, id) => write(id)));
    await until(() => acknowledged.length > 1000);
    await primary.send('BGREWRITEAOF');
    await until(() => acknowledged.length > 2000);
    await Promise.all([primary.kill(), writers]);
    await primary.restart();

    const stored = new Set();
    const reader = createEventStore(await scene.connect(), { name: 'order' });
    for await (const { data } of reader.readAll()) stored.add(data);
    expect(acknowledged.filter((data) => !stored.has(data))).toEqual([]);
  },
  { config: SETTINGS },
);

/** The commands that a package's Lua and TypeScript name. */
function commandsOf(folder) {
  const source = join('packages', folder, 'src');
  const files = readdirSync(join(ROOT, source), { recursive: true }).filter((file) =>
    /\.(lua|ts)$/.test(file),
  );
  const names = files.flatMap((file) => [
    ...read(source, file).matchAll(/(?:call\(|\[|port, )'([A-Z]{3,})'/g),
  ]);
  return names.map(([, name]) => name.toLowerCase());
}

/** These have no line of their own. */
const LINES = {
  console: ['lock', 'streams-bus', 'eventstore', 'workflow', 'doctor'],
  postgres: ['eventstore', 'streams-bus'],
};

testOnOwn(
  'single',
  "each package works under the guide's ACL rules",
  async (scene, { primary }) => {
    const postgres = await Postgres.start();
    scene.defer(() => postgres.stop());
    const inCategory = async (name) =>
      (await primary.send('ACL', 'CAT', name)).map((command) => command.split('|')[0]);
    const [known, dangerous] = [
      new Set([...(await inCategory('slow')), ...(await inCategory('fast'))]),
      await inCategory('dangerous'),
    ];
    const rulesOf = (name) =>
      ACL.find((line) => line.split(/ +/)[0] === name)
        .split(/ +/)
        .slice(1);
    for (const folder of PUBLISHED) {
      const lines = LINES[folder] ?? [folder];
      const rules = ['all', ...lines].flatMap(rulesOf);
      // What the examples use beside the packages' own keys.
      const own = folder === 'lua' ? ['~seats', '+@set'] : ['~scores'];
      await primary.send('ACL', 'SETUSER', folder, 'on', '>pw', 'resetchannels', ...rules, ...own);
      const allowed = [];
      for (const rule of rules.filter((each) => each.startsWith('+'))) {
        allowed.push(
          ...(rule[1] === '@'
            ? (await inCategory(rule.slice(2))).filter((name) => !dangerous.includes(name))
            : [rule.slice(1).split('|')[0]]),
        );
      }
      expect(
        commandsOf(folder).filter((name) => known.has(name) && !allowed.includes(name)),
        folder,
      ).toEqual([]);
    }
    await Promise.all(
      PUBLISHED.map((folder) =>
        runExample(firstExample(folder), primary.url.replace('//', `//${folder}:pw@`), {
          DATABASE_URL: postgres.url,
        }),
      ),
    );
    expect(await primary.send('ACL', 'LOG')).toEqual([]);
  },
);
