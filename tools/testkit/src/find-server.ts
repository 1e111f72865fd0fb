import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { unpackConda, unpackDebianRedis } from './unpack';

/** How to run a server. */
export interface ServerProgram {
  readonly file: string;
  readonly via?: readonly string[];
}

/** The ignored folder of the checkout that holds unpacked servers. */
export const SERVERS_FOLDER: string = fileURLToPath(new URL('../../../.redis', import.meta.url));

const INSTALL_COMMANDS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'brew install redis',
  linux: 'sudo apt-get install redis-server (or dnf install valkey, or apk add redis)',
  win32: 'wsl --install, then run everything inside WSL',
};

function runs(file: string, ...args: string[]): boolean {
  return spawnSync(file, args, { stdio: 'ignore' }).status === 0;
}

function installed(): ServerProgram | undefined {
  const named = process.env.REDIS_SERVER_BIN;
  if (named && !runs(named, '--version')) {
    throw new Error(`REDIS_SERVER_BIN is "${named}", which does not run. Mend it or unset it.`);
  }
  const file = named || ['redis-server', 'valkey-server'].find((name) => runs(name, '--version'));
  return file ? { file } : undefined;
}

/** One container runs every server, on the host's loopback. Testcontainers removes it after us. */
async function inContainer(): Promise<ServerProgram | undefined> {
  if (process.platform !== 'linux' || !runs('docker', 'info')) return undefined;
  const { GenericContainer, Wait } = await import('testcontainers');
  const container = await new GenericContainer('redis:8')
    .withNetworkMode('host')
    .withUser(`${process.getuid?.()}`)
    .withBindMounts([{ source: tmpdir(), target: tmpdir() }])
    .withEntrypoint(['sleep', 'infinity'])
    .withWaitStrategy(Wait.forSuccessfulCommand('true'))
    .start();
  return { file: 'redis-server', via: ['docker', 'exec', '-i', container.getId()] };
}

function unpacked(): ServerProgram {
  const folder = join(SERVERS_FOLDER, 'default');
  const file = join(folder, 'bin/redis-server');
  if (runs(file, '--version')) return { file };
  const failures: unknown[] = [];
  for (const unpack of [
    () => unpackConda(folder, 'redis-server=8'),
    () => unpackDebianRedis(folder),
  ]) {
    rmSync(folder, { recursive: true, force: true });
    try {
      unpack();
      if (runs(file, '--version')) return { file };
    } catch (error) {
      failures.push(error);
    }
  }
  const command = INSTALL_COMMANDS[process.platform] ?? 'your package manager';
  throw new Error(
    `No Redis server was found. Install one with: ${command}. Or set REDIS_SERVER_BIN to its path.`,
    { cause: failures.map(String).join('\n') },
  );
}

let found: Promise<ServerProgram> | undefined;

async function search(): Promise<ServerProgram> {
  const program = installed() ?? (await inContainer()) ?? unpacked();
  // Child processes inherit the answer, and so share the container.
  process.env.X_REDIS_SERVER_PROGRAM = JSON.stringify(program);
  return program;
}

export function findServer(): Promise<ServerProgram> {
  const inherited = process.env.X_REDIS_SERVER_PROGRAM;
  found ??= inherited ? Promise.resolve(JSON.parse(inherited)) : search();
  return found;
}
