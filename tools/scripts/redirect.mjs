import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const OURS = '@x/redis-';
const IMPORT = new RegExp(
  String.raw`(\bfrom |\bimport |\b(?:import|require)\()(['"])${OURS}([\w-]+)\2`,
  'g',
);

/**
 * Rewrites a built folder's imports of our packages, for an install that has no registry to find them
 * in. `specifierOf` is given the imported package's folder, such as `core`, and the importing file.
 */
export function redirectImports(dist, specifierOf) {
  for (const file of readdirSync(dist)) {
    const text = readFileSync(join(dist, file), 'utf8');
    writeFileSync(
      join(dist, file),
      text.replace(IMPORT, (_, start, _quote, folder) => `${start}'${specifierOf(folder, file)}'`),
    );
  }
}
