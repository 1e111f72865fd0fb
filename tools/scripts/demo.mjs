// Gets the demo ready on a machine that has only Node and npm. It installs only what the demo uses,
// and builds only the modules that it loads, since declarations take longer than all the rest.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const root = new URL('../..', import.meta.url);

console.log('Installing the dependencies...');
const filters = ['--filter', '@x/demo...', '--filter', 'x-redis'];
execFileSync(
  process.execPath,
  ['tools/scripts/pnpm.mjs', 'install', '--frozen-lockfile', '--loglevel=error', ...filters],
  { cwd: root, stdio: 'inherit' },
);

console.log('Building the packages...');
const { build } = await import('tsup');
const { dependencies } = JSON.parse(readFileSync(new URL('tools/demo/package.json', root)));
const names = Object.keys(dependencies).filter((each) => each.startsWith('@x/redis-'));
for (const name of ['@x/redis-core', ...names]) {
  process.chdir(fileURLToPath(new URL(name.replace('@x/redis-', 'packages/'), root)));
  await build({
    ...(name === '@x/redis-core' ? {} : { format: ['esm'] }),
    dts: false,
    clean: false,
    treeshake: false,
    silent: true,
    // esbuild keeps the folder in which it was first used.
    esbuildOptions: (options) => Object.assign(options, { absWorkingDir: process.cwd() }),
  });
}
