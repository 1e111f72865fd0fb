import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import type { Address } from './address';
import { runs, SERVERS_FOLDER } from './find-server';
import { Guarded } from './guard';
import type { Scene } from './scene';
import { Server } from './server';
import { unpackDebian } from './unpack';
import { until } from './until';

/** The one on the PATH, or else Debian's. */
function findTwemproxy(): string {
  const folder = join(SERVERS_FOLDER, 'twemproxy');
  const unpacked = join(folder, 'bin/nutcracker');
  const found = ['nutcracker', unpacked].find((file) => runs(file, '--version'));
  if (found) return found;
  mkdirSync(SERVERS_FOLDER, { recursive: true });
  // Unpacked aside, so that an interrupted run leaves nothing half done in its place.
  const aside = mkdtempSync(`${folder}-`);
  try {
    unpackDebian(aside, ['nutcracker', 'libyaml-0-2'], 'sbin/nutcracker');
    rmSync(folder, { recursive: true, force: true });
    renameSync(aside, folder);
  } catch (cause) {
    rmSync(aside, { recursive: true, force: true });
    throw new Error(
      "Install twemproxy, so that `nutcracker` is on the PATH. Debian's could not be unpacked.",
      { cause },
    );
  }
  return unpacked;
}

/** Two new servers behind a twemproxy, which end with the scene. */
export async function startTwemproxy(
  scene: Scene,
  { hashTags }: { hashTags: boolean },
): Promise<Address> {
  const program = findTwemproxy();
  const shards = await Promise.all([Server.start(), Server.start()]);
  for (const shard of shards) scene.defer(() => shard.stop());
  const port = randomInt(30_000, 31_000);
  const config = join(shards[0].dir, 'twemproxy.yml');
  const lines = [
    `listen: 127.0.0.1:${port}`,
    'redis: true',
    'hash: murmur',
    'distribution: modula',
    ...(hashTags ? ['hash_tag: "{}"'] : []),
    'servers:',
    ...shards.map((shard) => ` - 127.0.0.1:${shard.port}:1`),
  ];
  writeFileSync(config, `shards:\n${lines.map((line) => `  ${line}\n`).join('')}`);
  const stats = ['--stats-addr', '127.0.0.1', '--stats-port', String(port + 1000)];
  // Debian's build would write these two under /var and /run.
  const files = ['--output', `${config}.log`, '--pid-file', `${config}.pid`];
  const proxy = new Guarded([program, '--conf-file', config, ...stats, ...files], {
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  scene.defer(() => proxy.kill());
  await until(async () => {
    const socket = connect(port, '127.0.0.1');
    await once(socket, 'connect');
    return socket.destroy();
  });
  return { topology: 'single', ports: [port] };
}
