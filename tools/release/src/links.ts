import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';

function proseOf(file: string): string {
  return readFileSync(file, 'utf8').replace(/^```.*?^```$/gms, '');
}

function anchorsOf(file: string): string[] {
  return Array.from(proseOf(file).matchAll(/^#+ (.*)$/gm), ([, title = '']) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

/** The relative links of a Markdown page under `root`, and whether each leads to a place under it. */
export function linksOf(root: string, page: string): { link: string; isSound: boolean }[] {
  const file = join(root, page);
  const links = proseOf(file).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g);
  return Array.from(links, ([link, path, anchor]) => {
    const target = path ? join(dirname(file), path) : file;
    const isThere = existsSync(target) && !relative(root, target).startsWith('..');
    return {
      link: `${page}: ${link.slice(2, -1)}`,
      isSound: isThere && (!anchor || anchorsOf(target).includes(anchor)),
    };
  });
}
