import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { firstExample, PUBLISHED } from '../workspace';
import { PG, type Project } from './project';

/** The tests run on the newest releases, so these are the oldest that the packages accept. */
export const OTHER_CLIENTS: Readonly<Record<string, string>> = {
  ioredis5: 'ioredis@5.3.0',
  ioredis6: 'ioredis@6.0.0',
  iovalkey: 'iovalkey@0.3.1',
};

/** A README's first example, as a user of this library would write it. */
function exampleOn(library: string, folder: string): string {
  return firstExample(folder)
    .replace("import { createClient } from 'redis'", `import { Redis } from '${library}'`)
    .replace(/await createClient\(.*\.connect\(\)/, 'new Redis(String(process.env.REDIS_URL))')
    .replace(/client\.zAdd\(.*\);/, "client.zadd('scores', 5, 'a', 5, 'b', 5, 'c');")
    .replace('client.close()', 'client.quit()');
}

/** Every package, in a project whose only client is not node-redis. */
export async function checkOtherClient(
  project: Project,
  spec: string,
  tarballs: readonly string[],
): Promise<void> {
  const [library] = spec.split('@') as [string];
  await project.install(spec, ...PG, ...tarballs);
  const clients = ['redis', '@redis', 'ioredis', 'iovalkey'];
  assert.deepEqual(
    clients.filter((name) => existsSync(join(project.folder, 'node_modules', name))),
    [library],
  );
  for (const folder of PUBLISHED) {
    const printed = await project.runBothWays(exampleOn(library, folder));
    assert.ok(printed.every(Boolean), `The example of ${folder} printed nothing`);
  }
  // It imports every package, so that one type check reaches all their declarations.
  const imports = PUBLISHED.map((folder) => `import '@x/redis-${folder}';\n`);
  await project.runBothWays(imports.join('') + exampleOn(library, 'lock'));
  await project.typeCheck();
  assert.match(
    await project.run('npx', '--no', '--', 'x-redis-doctor', '--for', 'cache'),
    /eviction-policy/,
  );
}
