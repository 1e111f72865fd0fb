import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';

function run(cwd: string, file: string, ...args: string[]): void {
  execFileSync(file, args, { cwd, stdio: ['ignore', 'ignore', 'pipe'] });
}

/** Installs a conda-forge package, such as `redis-server=8`, as `folder/bin/...`. */
export function unpackConda(folder: string, spec: string): void {
  const channel = ['--override-channels', '-c', 'conda-forge'];
  run('.', 'micromamba', 'create', '--yes', '--prefix', folder, ...channel, spec);
}

/** Unpacks packages of Debian or Ubuntu into `folder`, with a launcher `bin/<program>`. Needs no root. */
export function unpackDebian(folder: string, packages: readonly string[], program: string): void {
  const apt = join(folder, 'apt');
  mkdirSync(join(apt, 'lists', 'partial'), { recursive: true });
  const ownState = ['-o', `Dir::State::Lists=${apt}/lists`, '-o', `Dir::Cache=${apt}`];
  run(apt, 'apt-get', ...ownState, 'update');
  run(apt, 'apt-get', ...ownState, 'download', ...packages);
  for (const file of readdirSync(apt)) {
    if (file.endsWith('.deb')) run(apt, 'dpkg-deb', '--extract', file, folder);
  }
  rmSync(apt, { recursive: true });
  mkdirSync(join(folder, 'bin'));
  const launcher = `#!/bin/sh
usr="$(dirname "$0")/../usr"
LD_LIBRARY_PATH="$(echo "$usr"/lib/*-linux-*)" exec "$usr/${program}" "$@"
`;
  writeFileSync(join(folder, 'bin', basename(program)), launcher, { mode: 0o755 });
}

export function unpackDebianRedis(folder: string): void {
  unpackDebian(
    folder,
    ['redis-tools', 'libatomic1', 'libjemalloc2', 'liblzf1'],
    'bin/redis-server',
  );
  // The tools and the server are one program, which goes by the name it was called with.
  symlinkSync('redis-check-rdb', join(folder, 'usr/bin/redis-server'));
}
