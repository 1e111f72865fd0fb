import { realpathSync } from 'node:fs';
import type { ClientName } from './address';

const ALIASES: Record<ClientName, string> = {
  redis5: 'redis5',
  redis6: 'redis',
  ioredis5: 'ioredis5',
  ioredis6: 'ioredis',
  iovalkey: 'iovalkey',
};

/** A client's name on npm, and the folder that holds that version of it. */
export function installationOf(client: ClientName): { name: string; folder: string } {
  const folder = realpathSync(new URL(`../node_modules/${ALIASES[client]}`, import.meta.url));
  return { name: client.replace(/\d$/, ''), folder };
}
