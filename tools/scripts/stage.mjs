// Runs in a package's folder before it is packed, and puts what the tarball holds into the folder that
// `publishConfig.directory` names. A README's links lead out of its package, so the tarball needs a
// copy with other links, and the pages that they reach. No tracked file is changed.
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { carryDependencies, publishedDependencies } from './dependencies.mjs';

const root = fileURLToPath(new URL('../..', import.meta.url));
const folder = process.cwd();
const { publishConfig, scripts, devDependencies, files, ...manifest } = JSON.parse(
  readFileSync('package.json', 'utf8'),
);
const stage = join(folder, publishConfig.directory);
const own = ['README.md', 'LICENSE', ...files];

/** Where a file of the repository is in the tarball, or `undefined` if it is not shipped. */
function placeOf(file) {
  if (own.some((name) => `${file}${sep}`.startsWith(join(folder, name, sep))))
    return join(stage, relative(folder, file));
  return /\.(md|png)$/.test(file) ? join(stage, 'manual', relative(root, file)) : undefined;
}

// Code is matched too, so that what looks like a link inside it is passed over.
const CODE_OR_LINK = /^```.*?^```$|`[^`]*`|\[([^\]]*)\]\((?!https?:|#)([^)#]+)(#[^)]*)?\)/gms;
const reached = new Set([join(folder, 'README.md')]);

function withShippedLinks(page) {
  return readFileSync(page, 'utf8').replace(CODE_OR_LINK, (match, text, path, anchor = '') => {
    if (path === undefined) return match;
    const target = join(dirname(page), path);
    const place = placeOf(target);
    if (place === undefined) return text;
    if (/\.(md|png)$/.test(target)) reached.add(target);
    return `[${text}](${relative(dirname(placeOf(page)), place).replaceAll(sep, '/')}${anchor})`;
  });
}

// The licence goes through the package's folder, which is what pnpm installs from git.
cpSync(join(root, 'LICENSE'), 'LICENSE');
rmSync(stage, { recursive: true, force: true });
for (const name of own) cpSync(name, join(stage, name), { recursive: true });
// A tarball that is passed by hand must not look our scope up in a registry, where a stranger could own it.
manifest.dependencies =
  process.env.npm_command === 'publish'
    ? publishedDependencies(manifest)
    : carryDependencies(manifest, stage, { isBuilt: process.argv.includes('--built') });
writeFileSync(join(stage, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
// The set grows while it is iterated, until no page leads to a new one.
for (const file of reached) {
  mkdirSync(dirname(placeOf(file)), { recursive: true });
  writeFileSync(placeOf(file), file.endsWith('.md') ? withShippedLinks(file) : readFileSync(file));
}
