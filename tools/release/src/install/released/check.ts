import assert from 'node:assert/strict';
import { type Server, Worker } from '@x/testkit';
import { ROOT } from '../../workspace';
import type { Project } from '../project';
import { buildReleased } from './build';
import { checkCache, checkDoctor, checkFeed, checkIds, checkPrepare, checkSnapshots } from './data';
import { checkLocks } from './locks';
import { checkBus, checkEventStore } from './messages';
import type { ProcessApi } from './process';
import type { Process, Scenario } from './scenario';

const SCENARIOS: Record<string, Scenario> = {
  cache: checkCache,
  doctor: checkDoctor,
  eventstore: checkEventStore,
  feed: checkFeed,
  idgen: checkIds,
  lock: checkLocks,
  prepare: checkPrepare,
  snapshot: checkSnapshots,
  'streams-bus': checkBus,
};

/** What `onError` hears when one side cannot make sense of the other's data. */
const MISREAD = [
  'BAD_ENTRY',
  'CORRUPT_DATA',
  'COUNTER_REPAIRED',
  'FORMAT_MISMATCH',
  'UNKNOWN_OPTION',
];

/** A rolling upgrade: the released commit and today's packages, in two processes on the same data. */
export async function checkBesideReleased(project: Project, server: Server): Promise<void> {
  assert.deepEqual(await buildReleased(project), Object.keys(SCENARIOS));
  await runScenarios('old-then-new', [project.folder, ROOT], server);
  await runScenarios('new-then-old', [ROOT, project.folder], server);
}

async function runScenarios(order: string, roots: [string, string], server: Server): Promise<void> {
  const start = (): Promise<Process> =>
    Worker.start<ProcessApi>(new URL('process.ts', import.meta.url));
  const [a, b] = [await start(), await start()];
  try {
    await a.call('open', roots[0], server.url, `${order}:`);
    await b.call('open', roots[1], server.url, `${order}:`);
    for (const [folder, scenario] of Object.entries(SCENARIOS)) {
      try {
        await scenario(a, b, server);
        const errors = [...(await a.call('errors')), ...(await b.call('errors'))];
        assert.deepEqual(
          errors.filter((code) => MISREAD.includes(code)),
          [],
        );
      } catch (cause) {
        throw new Error(`@x/redis-${folder} fails beside its release (${order}).`, { cause });
      }
    }
  } finally {
    await Promise.all([a.kill(), b.kill()]);
  }
}
