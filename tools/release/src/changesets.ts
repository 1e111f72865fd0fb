import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { publishedIn } from './workspace';

const IN_CONSOLE = ['core', 'doctor', 'eventstore', 'lock', 'streams-bus'];

/** The code that a package ships, with what it uses of the core and with no comments. */
function bundleOf(root: string, folder: string): string {
  const { outputFiles } = buildSync({
    entryPoints: [join(root, 'packages', folder, 'src/index.ts')],
    alias: { '@x/redis-core': join(root, 'packages/core/src/index.ts') },
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    loader: { '.lua': 'text' },
    tsconfigRaw: {},
    minifyWhitespace: true,
    write: false,
  });
  return outputFiles[0]?.text ?? '';
}

/**
 * The packages that have changed since their last release, and that no changeset names. A change to
 * the core counts for those whose bundle or declarations it changes. A release is a commit to the
 * package's changelog.
 */
export function lackingChangesets(root: string): string[] {
  const git = (...args: string[]): string =>
    execFileSync('git', args, { cwd: root, encoding: 'utf8' }).trim();
  const files = readdirSync(join(root, '.changeset')).filter((file) => file.endsWith('.md'));
  const headers = files.map(
    (file) => readFileSync(join(root, '.changeset', file), 'utf8').split('---')[1],
  );

  function bundleAt(commit: string, folder: string): string {
    const copy = mkdtempSync(join(tmpdir(), 'x-redis-released-'));
    try {
      git(
        'archive',
        '--output',
        join(copy, 'sources.tar'),
        commit,
        'packages/core',
        `packages/${folder}`,
      );
      execFileSync('tar', ['-xf', 'sources.tar'], { cwd: copy });
      return bundleOf(copy, folder);
    } finally {
      rmSync(copy, { recursive: true });
    }
  }

  function hasChanged(folder: string): boolean {
    const released = git('log', '-1', '--format=%H', '--', `packages/${folder}/CHANGELOG.md`);
    const differs = (...paths: string[]): boolean =>
      git('diff', '--name-only', released, '--', ...paths) !== '';
    if (released === '' || differs(`packages/${folder}/src`, `packages/${folder}/surface.txt`))
      return true;
    if (folder === 'console' && differs(...IN_CONSOLE.map((each) => `packages/${each}/src`)))
      return true;
    const bundle = bundleOf(root, folder);
    // The build also bundles the core's one dependency.
    if (bundle.includes('from"devalue"') && differs('packages/core/package.json')) return true;
    return bundle !== bundleAt(released, folder);
  }

  const isNamed = (folder: string): boolean =>
    headers.some((header) =>
      new RegExp(`^['"]@[^/]+/redis-${folder}['"]:`, 'm').test(header ?? ''),
    );
  return publishedIn(root).filter((folder) => !isNamed(folder) && hasChanged(folder));
}
