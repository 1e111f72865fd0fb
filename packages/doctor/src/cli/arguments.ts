import { parseArgs } from 'node:util';
import { checkUses, USES } from '../needs';
import type { Use } from '../types';
import { TARGET_FLAGS, type Target } from './connect';

export const USAGE: string = `Is this Redis server safe for what you use it for? It only reads.

  x-redis-doctor [--url URL] --for USE,...   check the settings
  x-redis-doctor [--url URL] streams [GLOB]  show streams, and each group's backlog

  --for USE,...    ${USES.join(', ')}
  --url URL        a server, a Sentinel or any Cluster node, by redis:// or rediss://
                   (default: REDIS_URL, or redis://127.0.0.1:6379)
  --json           print JSON
  --prefix TEXT    the packages' prefix, for checking channels (default: xr:)
  --name NAME      which primary, if the Sentinel watches several
  --cacert FILE, --cert FILE, --key FILE   for TLS

The URL's credentials go to every server. REDIS_SENTINEL_PASSWORD gives Sentinels another.
Exits with 1 if a check fails, and with 2 if it cannot connect or the arguments are wrong.`;

export type Arguments =
  | { readonly command: 'help' }
  | ({ readonly target: Target; readonly json: boolean } & (
      | { readonly command: 'check'; readonly uses: Use[]; readonly prefix: string | undefined }
      | { readonly command: 'streams'; readonly pattern: string }
    ));

export function parseArguments(): Arguments {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      for: { type: 'string', multiple: true },
      json: { type: 'boolean', default: false },
      help: { type: 'boolean', short: 'h' },
      prefix: { type: 'string' },
      ...TARGET_FLAGS,
    },
  });
  if (values.help) return { command: 'help' };
  const { json, prefix, ...target } = values;
  const [command, pattern = '*', ...rest] = positionals;
  if (command === 'streams' && rest.length === 0) return { command, target, json, pattern };
  // A stray argument is not repeated, since it is often a URL.
  if (command !== undefined)
    throw new Error(
      `The only command is "streams [GLOB]", and a URL goes after --url. See --help.`,
    );
  if (!values.for)
    throw new Error(`Say what the server is used for, as in --for lock,cache. See --help.`);
  const uses = values.for.flatMap((list) => list.split(/[\s,]+/)).filter(Boolean);
  return { command: 'check', target, json, prefix, uses: checkUses('--for', uses) };
}
