// npm runs this when it installs the repository from git, where there is no pnpm. pnpm runs it
// after every install in a checkout, where turbo does the building.
import { execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { redirectImports } from './redirect.mjs';

const root = new URL('../..', import.meta.url);
const { exports } = JSON.parse(readFileSync(new URL('package.json', root)));

if (!process.env.npm_execpath?.includes('pnpm')) {
  for (const subpath of Object.keys(exports).filter((name) => /^\.\/[\w-]+$/.test(name))) {
    const cwd = fileURLToPath(new URL(`packages/${subpath}/`, root));
    execSync('tsup --silent', { cwd, stdio: 'inherit' });
    // All are installed as one package, so they reach the core and each other by its subpaths.
    redirectImports(`${cwd}dist`, (folder) => `x-redis/${folder}`);
  }
}
