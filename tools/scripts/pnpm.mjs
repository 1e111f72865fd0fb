// Runs the pnpm that package.json pins, so that a machine needs only Node and npm.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

const { packageManager } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url)));
const { status } = spawnSync(
  'npx',
  ['--yes', '--prefer-offline', packageManager, ...process.argv.slice(2)],
  { stdio: 'inherit', env: { TURBO_TELEMETRY_DISABLED: '1', ...process.env } },
);
process.exit(status ?? 1);
