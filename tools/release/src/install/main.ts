import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Server } from '@x/testkit';
import { PUBLISHED } from '../workspace';
import { checkGitWithNpm, checkGitWithPnpm } from './git';
import { checkOtherClient, OTHER_CLIENTS } from './other-clients';
import { Project } from './project';
import { checkBesideReleased } from './released/check';
import { checkAlone, checkSideBySide, pack } from './tarballs';

const outside = mkdtempSync(join(tmpdir(), 'x-redis-install-'));
const server = await Server.start();
const tarballs = new Map<string, Promise<string>>();

function tarballOf(folder: string): Promise<string> {
  const tarball = tarballs.get(folder) ?? pack(folder, outside);
  tarballs.set(folder, tarball);
  return tarball;
}

const checks: Record<string, (project: Project) => Promise<void>> = {
  ...Object.fromEntries(
    PUBLISHED.map((folder) => [
      folder,
      async (project: Project) => checkAlone(project, folder, await tarballOf(folder)),
    ]),
  ),
  ...Object.fromEntries(
    Object.entries(OTHER_CLIENTS).map(([name, spec]) => [
      name,
      async (project: Project) =>
        checkOtherClient(project, spec, await Promise.all(PUBLISHED.map(tarballOf))),
    ]),
  ),
  'side-by-side': async (project) =>
    checkSideBySide(project, await tarballOf('lock'), await tarballOf('idgen')),
  released: (project) => checkBesideReleased(project, server),
  'git-with-npm': checkGitWithNpm,
  'git-with-pnpm': checkGitWithPnpm,
};

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(checks);
try {
  for (const name of wanted) {
    const check = checks[name];
    if (!check)
      throw new Error(
        `There is no check "${name}". Choose from: ${Object.keys(checks).join(', ')}`,
      );
    await server.send('FLUSHALL');
    await check(new Project(join(outside, name), server.url));
    console.log(`ok  ${name}`);
  }
} finally {
  await server.stop();
  rmSync(outside, { recursive: true });
}
