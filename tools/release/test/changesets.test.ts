import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { lackingChangesets } from '../src/changesets';
import { ROOT } from '../src/workspace';

test('every package that has changed has a changeset: run `npm run changeset`', () => {
  expect(lackingChangesets(ROOT)).toEqual([]);
});

test('a change to the core needs a changeset for each package whose bundle it changes', ({
  onTestFinished,
}) => {
  const root = mkdtempSync(join(tmpdir(), 'x-redis-changesets-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@localhost', ...args], {
      cwd: root,
      stdio: 'ignore',
    });
  function commit(files) {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text);
    }
    git('add', '.');
    git('commit', '-m', 'Change');
    return lackingChangesets(root);
  }
  git('init');
  const core = (text) => ({ 'packages/core/src/index.ts': text });
  const release = {
    '.changeset/config.json': '',
    'packages/a/CHANGELOG.md': '1',
    'packages/a/src/index.ts': "export { one } from '@x/redis-core';",
    'packages/b/CHANGELOG.md': '1',
    'packages/b/src/index.ts': "export { two } from '@x/redis-core';",
    ...core('export const one = 1, two = 2;'),
  };
  expect(commit(release)).toEqual([]);
  expect(commit(core('// A comment.\nexport const one = 1, two = 2, three = 3;'))).toEqual([]);
  expect(commit(core('export const one = 10, two = 2;'))).toEqual(['a']);
  expect(commit(core('export const one = 10, two = 20;'))).toEqual(['a', 'b']);
  expect(
    commit({ '.changeset/fix.md': "---\n'@x/redis-a': patch\n---\n'@x/redis-b': is only text" }),
  ).toEqual(['b']);
});
