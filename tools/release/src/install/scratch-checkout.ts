import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { ROOT } from '../workspace';
import { exec, PNPM, SCOPE } from './project';

const COPIED = ['.changeset', 'docs', 'packages', 'tools/scripts', 'LICENSE', 'README.md'];

/** A copy of the built packages that makes releases as the manual says, to a registry on loopback. */
export class ScratchCheckout {
  readonly #folder: string;
  readonly #registry: string;

  constructor(folder: string, registry: string) {
    this.#folder = folder;
    this.#registry = registry;
    mkdirSync(folder);
    const filter = (path: string): boolean =>
      !['node_modules', '.pack', 'test'].includes(basename(path));
    for (const name of COPIED)
      cpSync(join(ROOT, name), join(folder, name), { recursive: true, filter });
    this.#write('package.json', '{ "name": "scratch", "private": true }');
    this.#write('pnpm-workspace.yaml', 'packages: [packages/*]\n');
    // npm publishes nothing without a token, though this registry reads none.
    const token = `${registry.replace('http:', '')}:_authToken=none`;
    this.#write('.npmrc', `${SCOPE}:registry=${registry}\n${token}\n`);
  }

  #write(name: string, text: string): void {
    writeFileSync(join(this.#folder, name), text);
  }

  #manifestOf(folder: string): { version: string; scripts: object } {
    return JSON.parse(readFileSync(join(this.#folder, 'packages', folder, 'package.json'), 'utf8'));
  }

  versionOf(folder: string): string {
    return this.#manifestOf(folder).version;
  }

  /** Adds a changeset with these bumps to those that wait, raises the versions, and publishes `folders`. */
  async release(bumps: Record<string, 'patch' | 'major'>, folders: string[]): Promise<void> {
    const header = Object.entries(bumps).map(([folder, bump]) => `'@x/redis-${folder}': ${bump}\n`);
    this.#write('.changeset/scratch.md', `---\n${header.join('')}---\n\nA change.\n`);
    await exec(this.#folder, [join(ROOT, 'node_modules/.bin/changeset'), 'version']);
    for (const folder of folders) {
      // The copy is built already, and has no tools to build with.
      const manifest = this.#manifestOf(folder);
      const scripts = { ...manifest.scripts, build: 'true' };
      this.#write(`packages/${folder}/package.json`, JSON.stringify({ ...manifest, scripts }));
    }
    const filters = folders.map((folder) => `--filter=@x/redis-${folder}`);
    const flags = ['--no-git-checks', '--registry', this.#registry];
    await exec(this.#folder, [...PNPM, ...filters, 'publish', ...flags]);
  }
}
