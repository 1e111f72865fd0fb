import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/**
 * The packages that have changed since their last release, and that no changeset names. A release is
 * a commit to the package's changelog.
 */
export function lackingChangesets(root: string): string[] {
  const git = (...args: string[]): string =>
    execFileSync('git', args, { cwd: root, encoding: 'utf8' }).trim();
  const headers = readdirSync(join(root, '.changeset'))
    .filter((file) => file.endsWith('.md'))
    .map((file) => readFileSync(join(root, '.changeset', file), 'utf8').split('---')[1])
    .join('\n');

  function hasChanged(folder: string): boolean {
    const released = git('log', '-1', '--format=%H', '--', `packages/${folder}/CHANGELOG.md`);
    const shipped = [`packages/${folder}/src`, `packages/${folder}/surface.txt`];
    return released === '' || git('diff', '--name-only', released, '--', ...shipped) !== '';
  }

  const isNamed = (folder: string): boolean =>
    new RegExp(`^['"]@[^/]+/redis-${folder}['"]:`, 'm').test(headers);
  return readdirSync(join(root, 'packages')).filter(
    (folder) => !isNamed(folder) && hasChanged(folder),
  );
}
