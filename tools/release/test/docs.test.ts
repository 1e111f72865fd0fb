import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { blocksOf, PUBLISHED, ROOT, read, splitImports } from '../src/workspace';

const HERE = fileURLToPath(new URL('.', import.meta.url));
const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
  ...PUBLISHED.map((folder) => `packages/${folder}/README.md`),
];

/** A page's blocks as one module, each inside the one before it, so that it can use its names. */
function moduleOf(page) {
  const blocks = blocksOf(read(page), 'ts').map(splitImports);
  const imports = [...new Set(blocks.flatMap((block) => block.imports))].join('');
  return `${imports}${blocks.map(({ body }) => `{\n${body}`).join('')}${'}'.repeat(blocks.length)}\nexport {};`;
}

test('the code in the docs type-checks against the built packages', () => {
  const modules = new Map(
    PAGES.map((page) => [join(HERE, `${page.replaceAll('/', '-')}.mts`), moduleOf(page)]),
  );
  const options = {
    strict: true,
    skipLibCheck: true,
    noEmit: true,
    target: 'ESNext',
    module: 'NodeNext',
    lib: ['ESNext'],
    types: ['node'],
  };
  const compilerOptions = ts.convertCompilerOptionsFromJson(options, HERE).options;
  const host = ts.createCompilerHost(compilerOptions);
  host.readFile = (file) => modules.get(file) ?? ts.sys.readFile(file);
  const program = ts.createProgram(
    [...modules.keys(), join(HERE, 'free-names.d.ts')],
    compilerOptions,
    host,
  );
  expect(ts.formatDiagnostics(ts.getPreEmitDiagnostics(program), host)).toBe('');
});

function anchorsOf(page) {
  const headings = read(page).matchAll(/^#+ (.*)$/gm);
  return Array.from(headings, ([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

test('every link within the docs leads somewhere', () => {
  const links = PAGES.flatMap((page) =>
    Array.from(read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g), ([, path, anchor]) => ({
      page,
      target: path ? join(dirname(page), path) : page,
      anchor,
    })),
  );
  const isSound = ({ target, anchor }) =>
    existsSync(join(ROOT, target)) && (!anchor || anchorsOf(target).includes(anchor));
  expect(links.length).toBeGreaterThan(PAGES.length);
  expect(links.filter((link) => !isSound(link))).toEqual([]);
});
