import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT: string = fileURLToPath(new URL('../../..', import.meta.url));

/** The folders of the packages that users install, each as `@x/redis-<folder>`. The core comes with them. */
export const PUBLISHED: readonly string[] = readdirSync(join(ROOT, 'packages')).filter(
  (folder) => folder !== 'core',
);

export function read(...path: string[]): string {
  return readFileSync(join(ROOT, ...path), 'utf8');
}

/** The contents of a Markdown text's fenced blocks in one language. */
export function blocksOf(markdown: string, language: string): string[] {
  const blocks = markdown.matchAll(/^```(\w*)\n(.*?)^```$/gms);
  return [...blocks].filter(([, tag]) => tag === language).map(([, , code]) => code as string);
}

/** A package's first example, which is a whole program in plain JavaScript. */
export function firstExample(folder: string): string {
  return blocksOf(read('packages', folder, 'README.md'), 'js')[0] as string;
}

/** Sets a block's imports apart, since they cannot stand inside braces. */
export function splitImports(code: string): { imports: string[]; body: string } {
  const IMPORT = /^import [^;]*;\n/gm;
  return { imports: code.match(IMPORT) ?? [], body: code.replace(IMPORT, '') };
}
