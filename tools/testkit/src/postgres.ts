import { execFile, spawnSync } from 'node:child_process';
import { randomBytes, randomInt } from 'node:crypto';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  symlinkSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { SERVERS_FOLDER } from './find-server';
import { Guarded } from './guard';
import { unpackConda } from './unpack';
import { until } from './until';

const DEBIAN = '/usr/lib/postgresql';
const IS_ROOT = process.getuid?.() === 0;
/** Postgres refuses to run as root. */
const AS_USER = IS_ROOT ? ['setpriv', '--reuid=65534', '--regid=65534', '--clear-groups'] : [];

function runs(folder: string): boolean {
  const [file, ...args] = [...AS_USER, join(folder, 'postgres'), '--version'];
  return spawnSync(file as string, args, { stdio: 'ignore', cwd: tmpdir() }).status === 0;
}

/** The folder that has `postgres` and `initdb`. An empty one stands for the PATH. */
function findPostgres(): string {
  const named = process.env.POSTGRES_BIN;
  if (named && !runs(named)) {
    throw new Error(
      `POSTGRES_BIN is "${named}", which has no postgres that runs. Mend it or unset it.`,
    );
  }
  const debian = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort().reverse() : [];
  // The user that root hands over to may have no way into the checkout.
  const home = IS_ROOT ? join(tmpdir(), 'x-redis-servers') : SERVERS_FOLDER;
  const unpacked = join(home, 'postgres', 'bin');
  const found =
    named || ['', ...debian.map((each) => join(DEBIAN, each, 'bin')), unpacked].find(runs);
  if (found !== undefined) return found;
  try {
    mkdirSync(home, { recursive: true });
    // Conda's files name their folder. So each process installs into its own, and then links to it.
    const own = join(home, `postgres-${randomBytes(4).toString('hex')}`);
    unpackConda(own, 'postgresql');
    symlinkSync(own, `${own}.link`);
    renameSync(`${own}.link`, join(home, 'postgres'));
    if (runs(unpacked)) return unpacked;
    throw new Error(`${unpacked}/postgres does not run.`);
  } catch (cause) {
    const message =
      'No Postgres was found. Install one, as with sudo apt-get install postgresql or brew install postgresql. Or set POSTGRES_BIN to the folder of its programs.';
    throw new Error(message, { cause });
  }
}

/** A throwaway Postgres on loopback. */
export class Postgres {
  // Below the ports that the kernel hands out, and above those of the Redis servers.
  readonly port: number = randomInt(30_000, 32_700);
  readonly #dir = mkdtempSync(join(tmpdir(), 'x-redis-postgres-'));
  readonly #bin = findPostgres();
  readonly #settings: readonly string[];
  #process: Guarded | undefined;

  /** `settings` are such as `fsync=on`. By default it survives a kill, but no loss of power. */
  static async start(settings: readonly string[] = []): Promise<Postgres> {
    for (;;) {
      const server = new Postgres(settings);
      try {
        chmodSync(server.#dir, 0o777);
        const flags = [
          '--no-sync',
          '--auth=trust',
          '--username=postgres',
          '--locale=C',
          '-E',
          'UTF8',
        ];
        const [file, ...args] = server.#command('initdb', ...flags);
        await promisify(execFile)(file as string, args, { cwd: tmpdir() });
        await server.#run();
        return server;
      } catch (error) {
        await server.stop();
        if (!/Address already in use/.test(String(error))) throw error;
      }
    }
  }

  private constructor(settings: readonly string[]) {
    const own = ['listen_addresses=127.0.0.1', `port=${this.port}`, 'unix_socket_directories='];
    this.#settings = [...own, 'fsync=off', 'max_connections=200', ...settings];
  }

  get url(): string {
    return `postgres://postgres@127.0.0.1:${this.port}/postgres`;
  }

  /** Makes an empty schema, and gives an address whose connections see only that. */
  async newSchema(): Promise<string> {
    const name = `t${randomBytes(5).toString('hex')}`;
    const client = new pg.Client(this.url);
    await client.connect();
    await client.query(`CREATE SCHEMA ${name}`).finally(() => client.end());
    return `${this.url}?options=-csearch_path%3D${name}`;
  }

  /** Kills it if it runs, and starts it on the same port and files. */
  async restart(): Promise<void> {
    await this.kill();
    // It refuses to start while a process of the killed one is left.
    await until(() => this.#run().then(() => true));
  }

  /** As a crash: every process ends at once, and the next start recovers from the log. */
  async kill(): Promise<void> {
    const running = this.#process;
    this.#process = undefined;
    running?.child.stdin?.write('QUIT\n');
    await running?.exited;
  }

  async stop(): Promise<void> {
    await this.kill();
    rmSync(this.#dir, { recursive: true, force: true, maxRetries: 3 });
  }

  #command(program: string, ...args: string[]): string[] {
    return [...AS_USER, join(this.#bin, program), '-D', join(this.#dir, 'data'), ...args];
  }

  #run(): Promise<void> {
    const flags = this.#settings.flatMap((setting) => ['-c', setting]);
    const guarded = new Guarded(['env', 'LC_ALL=C', ...this.#command('postgres', ...flags)], {});
    this.#process = guarded;
    return new Promise((resolve, reject) => {
      let log = '';
      guarded.child.stdout?.resume();
      guarded.child.stderr?.on('data', (chunk: Buffer) => {
        log = (log + chunk).slice(-4000);
        if (log.includes('ready to accept connections')) resolve();
      });
      guarded.child.once('close', () => reject(new Error(`Postgres did not start:\n${log}`)));
    });
  }
}
