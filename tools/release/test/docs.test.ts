import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { transformSync } from 'esbuild';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { linksOf } from '../src/links';
import { blocksOf, PUBLISHED, ROOT, read, splitImports } from '../src/workspace';

const HERE = fileURLToPath(new URL('.', import.meta.url));
const filesIn = (folder, pattern) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .filter((name) => pattern.test(name))
    .map((name) => `${folder}/${name}`);
const READMES = PUBLISHED.map((folder) => `packages/${folder}/README.md`);
const PAGES = ['README.md', ...filesIn('docs', /\.md$/), ...READMES];
// The code of the guides is run by tests of their own.
const MANUAL = PAGES.filter((page) => !page.startsWith('docs/guides/'));

/** A page's blocks as one module, each inside the one before it, so that it can use its names. */
function moduleOf(page, language) {
  const blocks = blocksOf(read(page), language).map((code) =>
    splitImports(code.replace(/^export /gm, '')),
  );
  const imports = [...new Set(blocks.flatMap((block) => block.imports))].join('');
  return `${imports}${blocks.map(({ body }) => `{\n${body}`).join('')}${'}'.repeat(blocks.length)}\nexport {};`;
}

// JavaScript has no type arguments, so there a payload is `unknown`, and its fields are still read.
const READS_UNKNOWN = [2571, 18046];

test.each([
  ['js', { checkJs: true, noImplicitAny: false }, READS_UNKNOWN],
  ['ts', {}, []],
])('the %s blocks type-check against the built packages', (language, extra, allowed) => {
  const modules = new Map(
    MANUAL.map((page) => [
      join(HERE, `${page.replaceAll('/', '-')}.m${language}`),
      moduleOf(page, language),
    ]),
  );
  const options = {
    strict: true,
    skipLibCheck: true,
    noEmit: true,
    target: 'ESNext',
    module: 'NodeNext',
    // What Node 20 has.
    lib: ['ES2023', 'ESNext.Disposable'],
    types: ['node'],
    ...extra,
  };
  const compilerOptions = ts.convertCompilerOptionsFromJson(options, HERE).options;
  const host = ts.createCompilerHost(compilerOptions);
  host.readFile = (file) => modules.get(file) ?? ts.sys.readFile(file);
  const program = ts.createProgram(
    [...modules.keys(), join(HERE, 'free-names.d.ts')],
    compilerOptions,
    host,
  );
  const problems = ts.getPreEmitDiagnostics(program).filter(({ code }) => !allowed.includes(code));
  expect(ts.formatDiagnostics(problems, host)).toBe('');
});

test('every js block is syntax that Node 20 has, whichever Node runs this test', () => {
  const blocks = MANUAL.flatMap((page) => blocksOf(read(page), 'js'));
  const compiled = (code, target) => transformSync(code, { format: 'esm', target }).code;
  expect(blocks.length).toBeGreaterThan(READMES.length);
  expect(blocks.filter((code) => compiled(code, 'node20') !== compiled(code, 'esnext'))).toEqual(
    [],
  );
});

test('a README starts with a js block, and the paragraph before a ts block says "TypeScript"', () => {
  expect(READMES.filter((page) => /^```(js|ts)$/m.exec(read(page))?.[1] !== 'js')).toEqual([]);
  const isUnmarked = (page) =>
    read(page)
      .split(/\n+```ts\n/)
      .slice(0, -1)
      .some((before) => !before.split('\n\n').at(-1).includes('TypeScript'));
  expect(MANUAL.filter(isUnmarked)).toEqual([]);
  // Under another tag, a block would escape these checks.
  expect(
    MANUAL.filter((page) => /^```(javascript|typescript|[cm][jt]s)/m.test(read(page))),
  ).toEqual([]);
});

test('every link within the docs leads somewhere', () => {
  const links = PAGES.flatMap((page) => linksOf(ROOT, page));
  expect(links.length).toBeGreaterThan(PAGES.length);
  expect(links.filter(({ isSound }) => !isSound)).toEqual([]);
});

test('no doc or usage text runs a name that npx would fetch from whoever owns it', () => {
  const sources = PUBLISHED.flatMap((folder) => filesIn(`packages/${folder}/src`, /\.tsx?$/));
  const FETCHES = /\b(?:(?:npx|npm exec) (?!--no )|pnpx |bunx |(?:pnpm|yarn) dlx ).*/g;
  const found = [...PAGES, ...filesIn('.changeset', /\.md$/), ...sources].flatMap((file) =>
    (read(file).match(FETCHES) ?? []).map((command) => `${file}: ${command}`),
  );
  expect(found).toEqual([]);
});
