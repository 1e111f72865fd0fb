// The two ways in which a packed package gets the others that it depends on. Each function gives the
// `dependencies` of the packed manifest.
import { execSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { OURS, redirectImports } from './redirect.mjs';

const sourceOf = (name) =>
  fileURLToPath(new URL(`../../packages/${name.slice(OURS.length)}`, import.meta.url));
const manifestOf = (name) => JSON.parse(readFileSync(join(sourceOf(name), 'package.json'), 'utf8'));

/** For a registry: a caret range from each one's present version. */
export function publishedDependencies({ dependencies }) {
  return Object.fromEntries(
    Object.entries(dependencies).map(([name, range]) => [
      name,
      name.startsWith(OURS) ? `^${manifestOf(name).version}` : range,
    ]),
  );
}

/**
 * For a tarball: copies their builds into `stage`, and imports them by path. With no name of ours left
 * in the manifest, no package manager has anything to look up.
 */
export function carryDependencies({ dependencies }, stage, { isBuilt }) {
  const pathFrom = (carried) => (folder, file) =>
    `${carried}/${folder}/index.${file.endsWith('.js') ? 'js' : 'cjs'}`;
  redirectImports(join(stage, 'dist'), pathFrom('../carried'));
  // The map grows while it is iterated, by what the carried packages depend on.
  const needed = new Map(Object.entries(dependencies));
  for (const name of needed.keys()) {
    if (!name.startsWith(OURS)) continue;
    const [source, place] = [sourceOf(name), join(stage, 'carried', name.slice(OURS.length))];
    if (!isBuilt) execSync('pnpm run build', { cwd: source, stdio: 'inherit' });
    cpSync(join(source, 'dist'), place, { recursive: true });
    redirectImports(place, pathFrom('..'));
    if (existsSync(join(source, 'NOTICE'))) cpSync(join(source, 'NOTICE'), join(place, 'NOTICE'));
    for (const entry of Object.entries(manifestOf(name).dependencies)) needed.set(...entry);
  }
  return Object.fromEntries([...needed].filter(([name]) => !name.startsWith(OURS)));
}
