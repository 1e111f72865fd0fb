import { join } from 'node:path';
import { exec } from '../src/install/project';
import { ROOT } from '../src/workspace';

/** Runs a program from the docs with plain Node on the built packages, and gives what it printed. */
export function runExample(program, url, env = {}) {
  return exec(
    join(ROOT, 'tools/release'),
    [process.execPath, '--input-type=module', '--eval', program],
    { REDIS_URL: url, ...env },
  );
}
