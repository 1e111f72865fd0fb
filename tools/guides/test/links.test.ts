import { existsSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { linksOf } from '../../release/src/links';
import { ROOT } from '../../release/src/workspace';
import { GUIDES } from './folder';

test.for(readdirSync(GUIDES))('%s has a test, and its links lead somewhere', (page) => {
  expect(existsSync(new URL(page.replace('.md', '.test.ts'), import.meta.url))).toBe(true);
  const links = linksOf(ROOT, `docs/guides/${page}`);
  expect(links).not.toEqual([]);
  expect(links.filter(({ isSound }) => !isSound)).toEqual([]);
});
