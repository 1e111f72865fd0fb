import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { SERVERS_FOLDER } from './find-server';
import { unpackDebian } from './unpack';

/** The program on the PATH, or else the one at `usr/<path>` in these packages of Debian or Ubuntu. */
export function findProgram(path: string, packages: readonly string[]): string {
  const name = basename(path);
  const folder = join(SERVERS_FOLDER, name);
  const unpacked = join(folder, 'bin', name);
  const found = [name, unpacked].find((file) => !spawnSync(file, ['--version']).error);
  if (found) return found;
  mkdirSync(SERVERS_FOLDER, { recursive: true });
  // Unpacked aside, so that an interrupted run leaves nothing half done in its place.
  const aside = mkdtempSync(`${folder}-`);
  try {
    unpackDebian(aside, packages, path);
    renameSync(aside, folder);
  } catch (cause) {
    rmSync(aside, { recursive: true, force: true });
    // Another test process may have been quicker.
    if (!spawnSync(unpacked, ['--version']).error) return unpacked;
    throw new Error(`Put \`${name}\` on the PATH. Debian's could not be unpacked.`, { cause });
  }
  return unpacked;
}
