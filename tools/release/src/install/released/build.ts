import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { publishedIn, ROOT } from '../../workspace';
import { exec, type Project } from '../project';

/** The commit of format 1 in every package that it has. */
const RELEASED = 'fd3c894ddea5776ed05be5820a07a79ab986a3f9';

/** All that its packages import besides a client, which the user brings. */
const DEPENDENCIES = ['devalue', 'lru-cache'];

/** Leaves `packages/<folder>/dist/index.js` in the project, as a build does, and gives the folders. */
export async function buildReleased(project: Project): Promise<string[]> {
  await exec(ROOT, ['git', 'cat-file', '-e', `${RELEASED}^{commit}`]).catch((cause) => {
    throw new Error(
      `This clone lacks the released commit ${RELEASED}. Fetch the history with "git fetch --unshallow", or in GitHub Actions with "fetch-depth: 0".`,
      { cause },
    );
  });
  const archive = join(project.folder, 'released.tar');
  const paths = ['packages', 'pnpm-lock.yaml', 'tsconfig.base.json'];
  await exec(ROOT, ['git', 'archive', '--output', archive, RELEASED, ...paths]);
  await project.run('tar', '-xf', archive);

  // devalue writes the stored values, so the release must have the version that it was built with.
  const lockfile = readFileSync(join(project.folder, 'pnpm-lock.yaml'), 'utf8');
  const specs = DEPENDENCIES.map((name) => {
    const version = new RegExp(`^ +${name}:\\n.*\\n +version: (.*)$`, 'm').exec(lockfile)?.[1];
    return `${name}@${version ?? assert.fail(`The released lockfile has no ${name}`)}`;
  });
  await project.install(...specs);

  // The settings of the release's tsup.base.ts. tsup is esbuild, and the declarations are not needed.
  const folders = publishedIn(project.folder);
  await build({
    absWorkingDir: project.folder,
    entryPoints: folders.map((folder) => ({
      in: `packages/${folder}/src/index.ts`,
      out: `${folder}/dist/index`,
    })),
    outdir: 'packages',
    bundle: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    external: ['lru-cache'],
    loader: { '.lua': 'text' },
  });
  return folders;
}
