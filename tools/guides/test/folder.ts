import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Guarded } from '@x/testkit';

export const GUIDES = fileURLToPath(new URL('../../../docs/guides/', import.meta.url));
const INSTALLED = fileURLToPath(new URL('../node_modules/', import.meta.url));
const PROGRAMS = {
  jest: 'node_modules/jest/bin/jest.js',
  tsc: 'node_modules/typescript/bin/tsc',
  vitest: 'node_modules/vitest/vitest.mjs',
};

/** What a reader has after following a guide: its files, and only the packages that it installs. */
export class Folder {
  readonly path = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'x-redis-guide-')));
  readonly #printed = new Map<string, string>();

  constructor(guide: string) {
    this.write('package.json', '{ "type": "module" }');
    const markdown = fs.readFileSync(join(GUIDES, `${guide}.md`), 'utf8');
    for (const [, language, text] of markdown.matchAll(/^```(\w+)\n(.*?)^```$/gms)) {
      if (language === 'sh') {
        for (const [, specs] of text.matchAll(/^npm install (?:--save-dev )?(.*)$/gm))
          for (const spec of specs.split(' ')) this.#install(spec);
      } else if (language === 'console') {
        for (const [, command, printed] of text.matchAll(/^\$ (.*)\n((?:[^$].*\n)*)/gm))
          this.#printed.set(command, printed);
      } else if (language !== 'text') {
        const name = /^\/\/ (\S+)\n/.exec(text)?.[1];
        if (!name) throw new Error(`A block in ${guide}.md does not name its file:\n${text}`);
        this.write(name, text);
      }
    }
  }

  #install(spec: string) {
    const ours = /x-(redis-[\w-]+)\.tgz$/.exec(spec);
    const [name, major] = ours ? [`@x/${ours[1]}`] : spec.split(/(?<=.)@/);
    const from = fs.realpathSync(join(INSTALLED, name));
    const to = join(this.path, 'node_modules', name);
    const { version } = JSON.parse(fs.readFileSync(join(from, 'package.json'), 'utf8'));
    if (major && !version.startsWith(`${major}.`))
      throw new Error(`The guide installs ${spec}, but its tests have ${version}`);
    fs.mkdirSync(dirname(to), { recursive: true });
    if (!ours) return fs.symlinkSync(from, to);
    // Test runners take a linked package for source and transform it, which a reader's would not.
    for (const part of ['package.json', 'dist'])
      fs.cpSync(join(from, part), join(to, part), { recursive: true });
    fs.symlinkSync(join(from, 'node_modules'), join(to, 'node_modules'));
  }

  write(name: string, text: string) {
    fs.mkdirSync(dirname(join(this.path, name)), { recursive: true });
    fs.writeFileSync(join(this.path, name), text);
  }

  /** Copies a file with one change, to make a mistake that the guide warns of. */
  vary(name: string, copy: string, before: string | RegExp, after: string) {
    const text = fs.readFileSync(join(this.path, name), 'utf8');
    const changed = text.replace(before, after);
    if (changed === text) throw new Error(`${name} does not have ${before}`);
    this.write(copy, changed);
  }

  import(name: string) {
    return import(join(this.path, name));
  }

  /** What the guide shows below a command. */
  printed(command: string) {
    const printed = this.#printed.get(command);
    if (printed === undefined) throw new Error(`The guide does not run "${command}"`);
    return printed;
  }

  /** Starts a `node` or `npx` command as the guide writes it. It cannot outlive this process. */
  start(command: string, redisUrl: string) {
    const args = command
      .replace(/^node /, '')
      .replace(/^npx --no -- (\w+)/, (_, name) => PROGRAMS[name])
      .split(' ');
    const variables = [`PATH=${process.env.PATH}`, `REDIS_URL=${redisUrl}`, 'PORT=0', 'NO_COLOR=1'];
    const inFolder = ['sh', '-c', 'cd "$0" && exec "$@"', this.path, 'env', '-i', ...variables];
    const guarded = new Guarded(
      [...inFolder, `TMPDIR=${this.path}`, process.execPath, ...args],
      {},
    );
    const program = {
      output: '',
      kill: () => guarded.kill(),
      signal: (name: string) => guarded.child.stdin?.write(`${name}\n`),
      status: new Promise((resolve) => guarded.child.once('close', resolve)),
    };
    for (const stream of [guarded.child.stdout, guarded.child.stderr]) {
      stream?.on('data', (chunk) => {
        program.output += chunk;
      });
    }
    return program;
  }

  /** Gives all that the command printed, once it has succeeded. */
  async run(command: string, redisUrl: string) {
    const program = this.start(command, redisUrl);
    if ((await program.status) !== 0) throw new Error(`${command} failed:\n${program.output}`);
    return program.output;
  }

  remove() {
    fs.rmSync(this.path, { recursive: true, force: true, maxRetries: 3 });
  }
}
