import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { transformSync } from 'esbuild';
import { linksOf } from '../links';
import { ROOT, read, splitImports } from '../workspace';

/** Taken from a package's name, so that changing the scope as the manual says changes it too. */
export const SCOPE: string = dirname('@x/redis-core');

/** What a user of the Postgres package installs beside it. */
export const PG: readonly string[] = ['pg', '@types/pg'];

export const PNPM: readonly string[] = [process.execPath, join(ROOT, 'tools/scripts/pnpm.mjs')];

/** Rejects with all that the command printed. */
export function exec(
  cwd: string,
  [file, ...args]: readonly string[],
  env: object = {},
): Promise<string> {
  // What npm tells its scripts about this checkout and this run must not reach another project.
  const outside = Object.entries(process.env).filter(
    ([name]) =>
      !/^npm_(package|lifecycle|config_((local_)?prefix|loglevel))|^NODE_PATH$/.test(name),
  );
  const options = { cwd, env: { ...Object.fromEntries(outside), ...env }, timeout: 1_200_000 };
  return new Promise((resolve, reject) => {
    execFile(file as string, args, options, (error, stdout, stderr) => {
      if (error)
        reject(new Error(`${[file, ...args].join(' ')} failed in ${cwd}:\n${stdout}${stderr}`));
      else resolve(stdout);
    });
  });
}

/** A user's project, in a folder outside the checkout. */
export class Project {
  readonly folder: string;
  readonly #env: object;

  /** `env` has the addresses of its servers. Only our scope is sent to `registry`.  */
  constructor(folder: string, env: object, registry: string) {
    this.folder = folder;
    this.#env = env;
    mkdirSync(folder);
    this.write('package.json', '{ "private": true }');
    this.useRegistry(registry);
  }

  useRegistry(url: string): void {
    this.write('.npmrc', `${SCOPE}:registry=${url}\n`);
  }

  write(name: string, text: string): void {
    writeFileSync(join(this.folder, name), text);
  }

  run(...command: string[]): Promise<string> {
    return exec(this.folder, command, this.#env);
  }

  install(...specs: string[]): Promise<string> {
    return this.run('npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', ...specs);
  }

  /** The installed packages of our scope. */
  ours(): string[] {
    return readdirSync(join(this.folder, 'node_modules/@x/'));
  }

  /** Checks that an installed package has the licence. */
  checkLicence(name: string): void {
    const licence = readFileSync(join(this.folder, 'node_modules', name, 'LICENSE'), 'utf8');
    assert.equal(licence, read('LICENSE'));
  }

  /** Checks that every relative link in an installed package's Markdown leads to a place in it. */
  checkLinks(name: string): void {
    const installed = join(this.folder, 'node_modules', name);
    const links = readdirSync(installed, { recursive: true, encoding: 'utf8' })
      .filter((file) => file.endsWith('.md') && !file.includes('node_modules'))
      .flatMap((page) => linksOf(installed, page));
    assert.ok(links.length > 0, `${name} has no links`);
    assert.deepEqual(
      links.filter(({ isSound }) => !isSound),
      [],
    );
  }

  /**
   * Runs a JavaScript module as it is, and then as CommonJS. Gives what each printed. Both are also
   * saved as TypeScript, for `typeCheck`.
   */
  async runBothWays(program: string): Promise<string[]> {
    const { imports, body } = splitImports(program);
    const wrapped = `${imports.join('')}void (async () => {\n${body}})();\n`;
    this.write('main.mts', program);
    this.write('main.cts', wrapped);
    this.write('main.mjs', program);
    this.write('main.cjs', transformSync(wrapped, { format: 'cjs' }).code);
    return [
      await this.run(process.execPath, 'main.mjs'),
      await this.run(process.execPath, 'main.cjs'),
    ];
  }

  /** Checks that these modules have one core between them, whether imported or required. */
  async checkOneCore(...names: string[]): Promise<void> {
    const program = `
      const names = ${JSON.stringify(names)};
      const imported = names.map((name) => import(name));
      Promise.all([...imported, ...names.map((name) => require(name))]).then((modules) => {
        const classes = new Set(modules.map(({ XRedisError }) => XRedisError));
        console.log([...classes].map((each) => each.name).join());
      });`;
    assert.equal(await this.run(process.execPath, '--eval', program), 'XRedisError\n');
  }

  /** Checks the last program in both formats, and every declaration file that it reaches. */
  async typeCheck(): Promise<void> {
    const compilerOptions = {
      strict: true,
      skipLibCheck: false,
      noEmit: true,
      target: 'ES2022',
      module: 'NodeNext',
      types: ['node'],
      typeRoots: [join(ROOT, 'node_modules/@types')],
    };
    this.write(
      'tsconfig.json',
      JSON.stringify({ compilerOptions, files: ['main.mts', 'main.cts'] }),
    );
    await this.run(process.execPath, join(ROOT, 'node_modules/typescript/bin/tsc'));
  }
}
