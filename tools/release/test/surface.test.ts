import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { PUBLISHED, ROOT, read } from '../src/workspace';

/** The built declarations with no comments, in an order that moving code does not change. */
function surfaceOf(folder, declarations = 'index.d.ts') {
  const file = ts.createSourceFile(
    'index.d.ts',
    read('packages', folder, 'dist', declarations),
    ts.ScriptTarget.Latest,
  );
  const printer = ts.createPrinter({ removeComments: true });
  const texts = file.statements.map((node) =>
    printer.printNode(ts.EmitHint.Unspecified, node, file),
  );
  const listed = texts.map((text) =>
    text.startsWith('export {') ? text.replaceAll(', ', ',\n    ') : text,
  );
  return `${listed.sort().join('\n')}\n`;
}

// To accept a change that breaks no program: npm test -- surface --update
test.for(PUBLISHED)('the public surface of %s is as recorded', async (folder) => {
  await expect(surfaceOf(folder)).toMatchFileSnapshot(
    join(ROOT, 'packages', folder, 'surface.txt'),
  );
});

test('what the core offers the packages is as recorded', async () => {
  await expect(surfaceOf('core', 'index.d.cts')).toMatchFileSnapshot(
    join(ROOT, 'packages/core/surface.txt'),
  );
});

test('the Keyv store is as recorded', async () => {
  await expect(surfaceOf('cache', 'keyv.d.ts')).toMatchFileSnapshot(
    join(ROOT, 'packages/cache/surface-keyv.txt'),
  );
});

test.for(['express', 'fastify', 'nestjs'])('the store for %s is as recorded', async (name) => {
  await expect(surfaceOf('rate-limit', `${name}.d.ts`)).toMatchFileSnapshot(
    join(ROOT, `packages/rate-limit/surface-${name}.txt`),
  );
});

test.for(['doctor', 'console'])("the %s's flags are as recorded", async (folder) => {
  const usage = execFileSync(process.execPath, [
    join(ROOT, 'packages', folder, 'dist/cli.js'),
    '--help',
  ]);
  await expect(String(usage)).toMatchFileSnapshot(
    join(ROOT, 'packages', folder, 'surface-cli.txt'),
  );
});
