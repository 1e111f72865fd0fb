import { clockLua, defineScripts, type Redis } from '@x/redis-core';
import { callsKey } from '../keys';
import noteCallsLua from '../lua/mutex/note-calls.lua';

export type NoteCalls = (lock: string, count: number) => void;

const loadScripts = defineScripts<{ noteCalls: [status: 'noted'] }>({
  noteCalls: { lua: [clockLua, noteCallsLua], statuses: { noted: 'plain' } },
});

/** The sum of what the instances have noted. It is read apart, since a missing key stalls a moving slot. */
export async function notedCalls(redis: Redis, lock: string, nowMs: number): Promise<number> {
  const key = callsKey(lock);
  let total = 0;
  for (const note of (await redis.send<string[]>(key, ['HVALS', key])).reply) {
    const [count = 0, untilMs = 0] = note.split(' ').map(Number);
    if (untilMs > nowMs) total += count;
  }
  return total;
}

/** Calls that wait behind another of their instance never ask Redis, so `inspect` must be told of them. */
export function callsNoter(redis: Redis, instanceId: string): NoteCalls {
  const scripts = loadScripts(redis);
  return (lock, count) => {
    // Without it the count is only too low, and the calls themselves report any outage.
    scripts.noteCalls([callsKey(lock)], [instanceId, String(count)]).catch(() => undefined);
  };
}
