import { rmSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, onTestFinished, test } from 'vitest';
import { Folder } from './folder';
import { follow } from './follow';

const { folder, server } = await follow('testing');
const SLOW = { timeout: 180_000 };

/** A test that passes if a call has no answer after a second under the default fake timers. */
const hangs = (runner) => `
test('hangs', async () => {
  const client = await createClient({ url: process.env.REDIS_URL }).connect();
  const locks = createLocks(client, { prefix: 'hangs-' + Math.random(), onError() {} });
  await locks.withLock('before', () => {});
  const second = new Promise((resolve) => setTimeout(resolve, 1000, 'no answer'));
  ${runner}.useFakeTimers();
  const call = locks.withLock('during', () => 'answered');
  const outcome = await Promise.race([call, second]);
  ${runner}.useRealTimers();
  client.destroy();
  expect(outcome).toBe('no answer');
});`;

test('Vitest passes the tests of the report', SLOW, async () => {
  const command = 'npx --no -- vitest run report';
  expect(await folder.run(command, server.url)).toContain(folder.printed(command));
});

test('Jest passes its test', SLOW, async () => {
  const command = 'npx --no -- jest';
  expect(await folder.run(command, server.url)).toContain(folder.printed(command));
});

test("a call hangs under Jest's default fake timers", SLOW, async () => {
  folder.write(
    'hangs.cjs',
    `const { createLocks } = require('@x/redis-lock');
    const { createClient } = require('redis');
    ${hangs('jest')}`,
  );
  const command = 'npx --no -- jest --forceExit --testMatch **/hangs.cjs';
  expect(await folder.run(command, server.url)).toMatch(/Tests: +1 passed/);
});

test(
  'the stub and the use of testcontainers type-check, and a whole interface does not',
  SLOW,
  () => {
    folder.vary('price.test.ts', 'whole.ts', "Pick<Cache<number>, 'getOrLoad'>", 'Cache<number>');
    const files = ['price.test.ts', 'whole.ts', 'start-redis.js'].map((name) =>
      join(folder.path, name),
    );
    const program = ts.createProgram(files, {
      strict: true,
      checkJs: true,
      allowJs: true,
      noEmit: true,
      skipLibCheck: true,
      module: ts.ModuleKind.NodeNext,
      lib: ['lib.es2022.d.ts'],
      types: [],
    });
    const errors = files.map((file) =>
      program
        .getSemanticDiagnostics(program.getSourceFile(file))
        .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n')),
    );
    expect(errors).toEqual([[], [expect.stringContaining('missing the following properties')], []]);
  },
);

// Docker may be absent, so a stand-in for testcontainers hands out the test's own server.
// Starting Vitest is slow, so this run also has the stub, the fake timers, the sleep and the call that hangs.
test('with no REDIS_URL, the other Vitest tests pass on the container', SLOW, async () => {
  const other = new Folder('testing');
  onTestFinished(() => other.remove());
  rmSync(join(other.path, 'node_modules/testcontainers'));
  other.write(
    'node_modules/testcontainers/package.json',
    '{ "type": "module", "main": "index.js" }',
  );
  other.write(
    'node_modules/testcontainers/index.js',
    `export class GenericContainer {
      withExposedPorts = () => this;
      start = async () => this;
      getHost = () => '127.0.0.1';
      getMappedPort = () => ${server.port};
      stop = async () => console.log('Stopped the container');
    }`,
  );
  // Without this, a set-up that gave no URL would send the tests to the client's default address.
  other.write(
    'check-url.js',
    `if (process.env.REDIS_URL !== '${server.url}') throw new Error('No URL');`,
  );
  other.vary(
    'vitest.config.js',
    'vitest.config.js',
    'test: {',
    "test: { setupFiles: './check-url.js',",
  );
  other.write(
    'hangs.test.js',
    `import { createLocks } from '@x/redis-lock';
    import { createClient } from 'redis';
    import { expect, test, vi } from 'vitest';
    ${hangs('vi')}`,
  );
  const printed = await other.run('npx --no -- vitest run price timers reminder hangs', '');
  expect(printed).toMatch(/Tests +4 passed \(4\)/);
  expect(printed).toContain('Stopped the container');
});
