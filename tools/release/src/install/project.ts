import { execFile } from 'node:child_process';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { transformSync } from 'esbuild';
import { ROOT, splitImports } from '../workspace';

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
  const options = { cwd, env: { ...Object.fromEntries(outside), ...env }, timeout: 600_000 };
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
  readonly #redisUrl: string;

  constructor(folder: string, redisUrl: string) {
    this.folder = folder;
    this.#redisUrl = redisUrl;
    mkdirSync(folder);
    this.write('package.json', '{ "private": true }');
  }

  write(name: string, text: string): void {
    writeFileSync(join(this.folder, name), text);
  }

  run(...command: string[]): Promise<string> {
    return exec(this.folder, command, { REDIS_URL: this.#redisUrl });
  }

  install(...specs: string[]): Promise<string> {
    return this.run('npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', ...specs);
  }

  /** The installed packages of our scope. */
  ours(): string[] {
    return readdirSync(join(this.folder, 'node_modules/@x/'));
  }

  /** Runs a TypeScript program as an ES module, and then as CommonJS. Gives what each printed. */
  async runBothWays(program: string): Promise<string[]> {
    const { imports, body } = splitImports(program);
    const sources = { mts: program, cts: `${imports.join('')}void (async () => {\n${body}})();\n` };
    const printed: string[] = [];
    for (const [extension, source] of Object.entries(sources)) {
      const [format, script] =
        extension === 'mts' ? (['esm', 'main.mjs'] as const) : (['cjs', 'main.cjs'] as const);
      this.write(`main.${extension}`, source);
      this.write(script, transformSync(source, { loader: 'ts', format, target: 'node20' }).code);
      printed.push(await this.run(process.execPath, script));
    }
    return printed;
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
