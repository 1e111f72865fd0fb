import { expect, test } from 'vitest';
import { PUBLISHED, read } from '../src/workspace';

const ERROR_CLASS = /XRedisError = class|class _?XRedisError/;

test.for(PUBLISHED)('%s depends on the core, and has no copy of it', (folder) => {
  const { dependencies } = JSON.parse(read('packages', folder, 'package.json'));
  expect(dependencies['@x/redis-core']).toBe('workspace:^');
  for (const file of ['index.js', 'index.cjs']) {
    const code = read('packages', folder, 'dist', file);
    expect(code).toContain("'@x/redis-core'");
    expect(code).not.toMatch(ERROR_CLASS);
  }
});

test('the mark of a copy is in the core', () => {
  expect(read('packages/core/dist/index.cjs')).toMatch(ERROR_CLASS);
});

test.for(['index.js', 'index.cjs'])("the snapshot store's %s is under 15 KB", (file) => {
  expect(Buffer.byteLength(read('packages/snapshot/dist', file))).toBeLessThan(15_000);
});
