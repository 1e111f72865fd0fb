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

test('a package needs a changeset once it has changed since its release', ({ onTestFinished }) => {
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
  const release = {
    '.changeset/config.json': '',
    'packages/a/CHANGELOG.md': '1',
    'packages/a/src/index.ts': '1',
    'packages/core/CHANGELOG.md': '1',
    'packages/core/src/index.ts': '1',
  };
  expect(commit(release)).toEqual([]);
  expect(commit({ 'packages/a/test/a.test.ts': '1' })).toEqual([]);
  expect(commit({ 'packages/core/src/index.ts': '2' })).toEqual(['core']);
  expect(commit({ 'packages/a/src/index.ts': '2' })).toEqual(['a', 'core']);
  expect(
    commit({ '.changeset/fix.md': "---\n'@x/redis-a': patch\n---\n'@x/redis-core': is only text" }),
  ).toEqual(['core']);
  expect(commit({ 'packages/core/CHANGELOG.md': '2', 'packages/new/src/index.ts': '1' })).toEqual([
    'new',
  ]);
});
