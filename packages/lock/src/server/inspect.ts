import { clockLua, defineScripts, type Redis } from '@x/redis-core';
import inspectLua from '../lua/mutex/inspect.lua';
import type { LockInfo } from '../types';
import { type ServerLockSpec, ServerTicket } from './ticket';

interface Replies {
  inspect: [status: 'held', remainingMs: number, waiting: number, owner: string] | [status: 'free'];
}

const loadScripts = defineScripts<Replies>({
  inspect: { lua: [clockLua, inspectLua], statuses: { held: 'plain', free: 'plain' } },
});

export async function inspect(redis: Redis, spec: ServerLockSpec): Promise<LockInfo | undefined> {
  const { reply } = await loadScripts(redis).inspect(spec.location.releaseKeys, []);
  if (reply[0] === 'free') return undefined;
  const [, remainingMs, waiting, owner] = reply;
  return { remainingMs, waiting, owner };
}

/** Names the owner, so that neither a delay nor a resend can remove the next holder. */
export async function forceRelease(redis: Redis, spec: ServerLockSpec): Promise<boolean> {
  const info = await inspect(redis, spec);
  return info ? new ServerTicket(spec, info.owner, 0).release(0) : false;
}
