import assert from 'node:assert/strict';
import { pathToFileURL } from 'node:url';
import { firstExample, PUBLISHED, ROOT } from '../workspace';
import { PNPM, type Project } from './project';

/** Both checks install the last commit, not the working tree. */
const REPOSITORY = `git+${pathToFileURL(ROOT).href.replace(/\/$/, '')}`;

/** npm installs the root, which has every package as a subpath. */
export async function checkGitWithNpm(project: Project): Promise<void> {
  await project.install('redis', REPOSITORY);
  project.checkLicence('x-redis');
  project.checkLinks('x-redis');
  for (const folder of PUBLISHED) {
    await project.runBothWays(
      firstExample(folder).replaceAll(`@x/redis-${folder}`, `x-redis/${folder}`),
    );
  }
  await project.typeCheck();
  assert.match(await project.run('npx', '--no', '--', 'x-redis-doctor', '--help'), /--for/);
}

export async function checkGitWithPnpm(project: Project): Promise<void> {
  const add = [...PNPM, 'add', 'redis', `${REPOSITORY}#path:packages/lock`];
  // pnpm builds a package from git only once it is allowed to, and says how to allow it.
  const refusal = await project.run(...add).then(() => assert.fail('pnpm did not ask'), String);
  const allowance = /^onlyBuiltDependencies:\n.*$/m.exec(refusal)?.[0] ?? assert.fail(refusal);
  project.write('pnpm-workspace.yaml', `${allowance}\n`);
  await project.run(...add);
  assert.deepEqual(project.ours(), ['redis-lock']);
  // pnpm installs the package's folder as it is, so here the README's links to the manual lead nowhere.
  project.checkLicence('@x/redis-lock');
  await project.runBothWays(firstExample('lock'));
}
