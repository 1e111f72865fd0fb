import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { installationOf } from '@x/testkit';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { PUBLISHED, read } from '../src/workspace';

const HERE = fileURLToPath(new URL('.', import.meta.url));
const folderOf = (client) => JSON.stringify(installationOf(client).folder);

const PROGRAM = `
import { createLocks, createQuorumLocks } from '@x/redis-lock';
import * as redis from ${folderOf('redis6')};
import * as ioredis5 from ${folderOf('ioredis5')};
import * as ioredis6 from ${folderOf('ioredis6')};
import * as iovalkey from ${folderOf('iovalkey')};
${PUBLISHED.map((folder, n) => `import type { RedisClient as Client${n} } from '@x/redis-${folder}';`).join('\n')}

const clients = [
  redis.createClient(),
  new ioredis5.Redis(),
  new ioredis5.Cluster([]),
  new ioredis6.Redis(),
  new ioredis6.Redis({ protocol: 3, replyMapping: 'resp3' }),
  new ioredis6.Cluster([]),
  new iovalkey.Redis({ sentinels: [], name: 'main' }),
  new iovalkey.Cluster([]),
] as const;
${PUBLISHED.map((_, n) => `clients satisfies readonly Client${n}[];`).join('\n')}
createQuorumLocks(clients);
// @ts-expect-error
createLocks(new ioredis6.Redis().pipeline());
// @ts-expect-error
createLocks(redis.createClientPool());
`;

test('every package takes every client with no cast', () => {
  const file = join(HERE, 'clients.cts');
  const options = {
    strict: true,
    skipLibCheck: true,
    noEmit: true,
    target: 'ESNext',
    module: 'NodeNext',
    types: ['node'],
  };
  const compilerOptions = ts.convertCompilerOptionsFromJson(options, HERE).options;
  const host = ts.createCompilerHost(compilerOptions);
  host.readFile = (name) => (name === file ? PROGRAM : ts.sys.readFile(name));
  const program = ts.createProgram([file], compilerOptions, host);
  expect(ts.formatDiagnostics(ts.getPreEmitDiagnostics(program), host)).toBe('');
});

test.for(PUBLISHED)('%s imports no client, in its code or its types', (folder) => {
  for (const file of ['index.js', 'index.cjs', 'index.d.ts', 'index.d.cts']) {
    const { importedFiles } = ts.preProcessFile(read('packages', folder, 'dist', file), true, true);
    expect(importedFiles.filter(({ fileName }) => /redis|valkey/.test(fileName))).toEqual([]);
  }
});
