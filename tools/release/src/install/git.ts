import assert from 'node:assert/strict';
import { pathToFileURL } from 'node:url';
import { firstExample, PUBLISHED, ROOT } from '../workspace';
import { PG, PNPM, type Project, SCOPE } from './project';

/** Both checks install the last commit, not the working tree. */
const REPOSITORY = `git+${pathToFileURL(ROOT).href.replace(/\/$/, '')}`;

/** npm installs the root, which has every package as a subpath. */
export async function checkGitWithNpm(project: Project): Promise<void> {
  await project.install('redis', ...PG, REPOSITORY);
  project.checkLicence('x-redis');
  project.checkLinks('x-redis');
  for (const folder of PUBLISHED) {
    await project.runBothWays(firstExample(folder).replaceAll(`${SCOPE}/redis-`, 'x-redis/'));
  }
  await project.typeCheck();
  await project.checkOneCore(...PUBLISHED.map((folder) => `x-redis/${folder}`));
  assert.match(await project.run('npx', '--no', '--', 'x-redis-doctor', '--help'), /--for/);
}

export async function checkGitWithPnpm(project: Project): Promise<void> {
  const specOf = (folder: string): string => `${REPOSITORY}#path:packages/${folder}`;
  const add = [...PNPM, 'add', '--prefer-offline', 'redis', specOf('lock'), specOf('snapshot')];
  let settings = `overrides:\n  '@x/redis-core': ${specOf('core')}\nonlyBuiltDependencies:\n`;
  // pnpm builds a package from git only once it is allowed to, and says how, for one at a time.
  for (const _ of ['lock', 'snapshot', 'core']) {
    project.write('pnpm-workspace.yaml', settings);
    const refusal = await project.run(...add).then(() => assert.fail('pnpm did not ask'), String);
    settings += `${/^onlyBuiltDependencies:\n(.*)$/m.exec(refusal)?.[1] ?? assert.fail(refusal)}\n`;
  }
  project.write('pnpm-workspace.yaml', settings);
  await project.run(...add);
  assert.deepEqual(project.ours(), ['redis-lock', 'redis-snapshot']);
  // pnpm installs the package's folder as it is, so here the README's links to the manual lead nowhere.
  project.checkLicence('@x/redis-lock');
  await project.runBothWays(firstExample('lock'));
  await project.checkOneCore('@x/redis-lock', '@x/redis-snapshot');
}
