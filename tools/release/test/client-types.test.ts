import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { installationOf } from '@x/testkit';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { PUBLISHED, ROOT, read } from '../src/workspace';

const HERE = fileURLToPath(new URL('.', import.meta.url));
const folderOf = (client) => JSON.stringify(installationOf(client).folder);

const PROGRAM = `
import { createLocks, createQuorumLocks } from '@x/redis-lock';
import * as redis from ${folderOf('redis6')};
import * as ioredis5 from ${folderOf('ioredis5')};
import * as ioredis6 from ${folderOf('ioredis6')};
import * as iovalkey from ${folderOf('iovalkey')};
${PUBLISHED.map((folder, n) => `import type { SupportedClient as Client${n} } from '@x/redis-${folder}';`).join('\n')}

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
createLocks(clients[0], { onError: (error) => error.code });
createLocks(clients[0], { onError: (error: Error) => error.message });
// @ts-expect-error
createLocks(new ioredis6.Redis().pipeline());
// @ts-expect-error
createLocks(redis.createClientPool());
`;

// RedisClient was released as an interface, which a union could not stand in for.
const RELEASED_PROGRAM = `
import { createLocks, type RedisClient } from '@x/redis-lock';
import * as redis from ${folderOf('redis6')};

interface Named extends RedisClient {
  readonly name: string;
}
declare const named: Named;
declare class Wrapper implements RedisClient {
  isOpen: boolean;
  sendCommand(): Promise<unknown>;
  sSubscribe(): Promise<unknown>;
}
const client: RedisClient = redis.createClient();
const isOpen: boolean = client.isOpen;
void client.sendCommand();
for (const each of [client, named, new Wrapper()]) createLocks(each);
`;

const MISTAKES = `
import { createCache } from '@x/redis-cache';
import { createEventStore } from '@x/redis-eventstore';
import { isXRedisError, type SupportedClient, type Traced } from '@x/redis-lock';
import { createPrepareKeys } from '@x/redis-prepare';
import { createBus, type Topic } from '@x/redis-streams-bus';

declare const client: SupportedClient;
declare const error: unknown;
declare const anyCode: string;
declare const traced: Traced;
traced.operation satisfies string;

// @ts-expect-error
isXRedisError(error, 'LOCK_TIMOUT');
if (isXRedisError(error, 'VERSION_CONFLICT')) error.actual satisfies number;
if (isXRedisError(error, anyCode) || isXRedisError(error)) error.code satisfies string;

interface Order { id: number; lines: { sku: string; note?: string }[]; extra: unknown }
const bus = createBus(client);
const orders: Topic<Order> = bus.topic<Order>('orders');
const dated = bus.topic<{ at: Date; all?: Date[] }>('dated');
dated.publish({ at: new Date() });
dated.subscribe('g', ({ payload }) => payload satisfies { at: string; all?: string[] });
bus.topic<{ at: Date }>('own', { codec: JSON }).subscribe('g', ({ payload }) => payload.at.getTime());
bus.aggregate<Date>('shop', 'order').command.subscribe('g', ({ payload }) => payload satisfies string);
createPrepareKeys<Date>(client, { name: 'n' }).get('k') satisfies Promise<string | undefined>;
const store = createEventStore<{ type: 'Paid'; data: { at: Date } }>(client, { name: 'n' });
store.subscribe('s', ({ data }) => void (data.at satisfies string));

const cache = createCache<Order>(client, { name: 'n', ttlMs: 1 });
declare const order: Order;
cache.getOrLoad(1, async () => order) satisfies Promise<Order>;
// @ts-expect-error
cache.getOrLoad(1, async () => [order].pop()) satisfies Promise<Order>;
const filtered = createCache<Order>(client, { name: 'n', ttlMs: 1, bloom: { capacity: 1 } });
// @ts-expect-error
filtered.getOrLoad(1, async () => order) satisfies Promise<Order>;
`;

function errorsOf(source) {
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
  host.readFile = (name) => (name === file ? source : ts.sys.readFile(name));
  const program = ts.createProgram([file], compilerOptions, host);
  return ts.formatDiagnostics(ts.getPreEmitDiagnostics(program), host);
}

test('every package takes every client with no cast', () => {
  expect(errorsOf(PROGRAM)).toBe('');
});

test('the types catch a misspelt code, a Date that JSON makes text, and an absent value', () => {
  expect(errorsOf(MISTAKES)).toBe('');
});

test('a program that extends RedisClient or reads its members still compiles', () => {
  expect(errorsOf(RELEASED_PROGRAM)).toBe('');
});

test.for(['core', ...PUBLISHED])('%s imports no client, in its code or its types', (folder) => {
  const imported = readdirSync(join(ROOT, 'packages', folder, 'dist'))
    .filter((file) => file.startsWith('index.'))
    .flatMap(
      (file) => ts.preProcessFile(read('packages', folder, 'dist', file), true, true).importedFiles,
    );
  expect(imported.filter(({ fileName }) => /^(@?redis|ioredis|iovalkey)/.test(fileName))).toEqual(
    [],
  );
});
