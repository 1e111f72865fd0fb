import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT: string = fileURLToPath(new URL('../../..', import.meta.url));

/** The folders under `packages/` that are published, each as `@x/redis-<folder>`. */
export function publishedIn(root: string): string[] {
  return readdirSync(join(root, 'packages')).filter((folder) => folder !== 'core');
}

export const PUBLISHED: readonly string[] = publishedIn(ROOT);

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
