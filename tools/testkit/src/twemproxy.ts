import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import type { Address } from './address';
import { findProgram } from './find-program';
import { Guarded } from './guard';
import type { Scene } from './scene';
import { Server } from './server';
import { until } from './until';

/** Two new servers behind a twemproxy, which end with the scene. */
export async function startTwemproxy(
  scene: Scene,
  { hashTags }: { hashTags: boolean },
): Promise<Address> {
  const program = findProgram('sbin/nutcracker', ['nutcracker', 'libyaml-0-2']);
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
