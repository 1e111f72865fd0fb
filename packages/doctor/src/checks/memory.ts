import { harmOf } from '../needs';
import { type Checks, ok, resultOf, warnIf } from './check';

const CROWDED = 0.8;

function size(bytes: number): string {
  return `${(bytes / 2 ** 20).toFixed(1)} MiB`;
}

export const MEMORY_CHECKS: Checks = {
  // It counts with no maxmemory too, since setting one is the first thing done when memory runs out.
  'eviction-policy'(server) {
    const policy = server.info('maxmemory_policy');
    const summary = `maxmemory-policy is ${policy}.`;
    if (policy === 'noeviction') return ok(summary);
    const { harm, lost } = harmOf(
      server.uses,
      policy.startsWith('volatile') ? 'volatileEviction' : 'eviction',
    );
    return resultOf(
      harm,
      summary,
      `At maxmemory it silently drops ${lost}.`,
      'CONFIG SET maxmemory-policy noeviction',
    );
  },

  'evicted-keys'(server) {
    const count = Number(server.info('evicted_keys'));
    const { harm, lost } = harmOf(server.uses, 'eviction');
    return resultOf(
      warnIf(count > 0 && harm !== 'ok'),
      `${count} keys have been evicted.`,
      `They may have included ${lost}. Check the data before you clear the count.`,
      'CONFIG RESETSTAT',
    );
  },

  'memory-headroom'(server) {
    const [used, limit] = [Number(server.info('used_memory')), Number(server.info('maxmemory'))];
    if (limit === 0) {
      const half = Math.floor(Number(server.facts.info.total_system_memory) / 2 ** 21);
      return resultOf(
        'warn',
        `${size(used)} is in use, with no maxmemory.`,
        'When the host runs out, the kernel kills the server, where a limit would only refuse writes.',
        `CONFIG SET maxmemory ${half ? `${half}mb` : '<half of the memory>'}`,
      );
    }
    const summary = `${size(used)} of ${size(limit)} is in use.`;
    const evicts = server.info('maxmemory_policy') !== 'noeviction';
    if (evicts && harmOf(server.uses, 'eviction').harm === 'ok') return ok(summary);
    return resultOf(
      used >= limit ? 'fail' : warnIf(used >= limit * CROWDED),
      summary,
      evicts
        ? 'At the limit it evicts keys, or refuses writes.'
        : 'At the limit it refuses writes.',
      `CONFIG SET maxmemory ${Math.ceil((2 * used) / 2 ** 20)}mb`,
    );
  },
};
