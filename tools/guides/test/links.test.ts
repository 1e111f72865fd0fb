import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { GUIDES } from './folder';

const read = (path) => readFileSync(join(GUIDES, path), 'utf8');

function anchorsOf(path) {
  return Array.from(read(path).matchAll(/^#+ (.*)$/gm), ([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

test.for(readdirSync(GUIDES))('%s has a test, and its links lead somewhere', (page) => {
  expect(existsSync(new URL(page.replace('.md', '.test.ts'), import.meta.url))).toBe(true);
  const links = [...read(page).matchAll(/\]\(([^)#]*)#?([^)]*)\)/g)];
  const isSound = ([, path, anchor]) =>
    existsSync(join(GUIDES, path)) && (!anchor || anchorsOf(path || page).includes(anchor));
  expect(links).not.toEqual([]);
  expect(links.filter((link) => !isSound(link)).map(([text]) => text)).toEqual([]);
});
