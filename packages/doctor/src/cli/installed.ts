import { createRequire } from 'node:module';
import { ioredisLibrary } from './ioredis';
import type { Library, Settings } from './library';
import { nodeRedisLibrary } from './node-redis';

const require: NodeJS.Require = createRequire(import.meta.url);

function isInstalled(name: string): boolean {
  try {
    return Boolean(require.resolve(name));
  } catch {
    return false;
  }
}

/** The first client library that is installed beside this command. */
export function installedLibrary(): (settings: Settings) => Library {
  const name = ['redis', 'ioredis', 'iovalkey'].find(isInstalled);
  if (name === undefined)
    throw new Error(
      'This command needs a Redis client beside it. Install one: npm install redis (or ioredis, or iovalkey).',
    );
  const library = require(name);
  return (settings) => (name === 'redis' ? nodeRedisLibrary : ioredisLibrary)(library, settings);
}
