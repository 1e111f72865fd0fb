import type { Redis } from '@x/redis-core';
import { usesPubSub } from './needs';
import type { ProbeNames } from './probes';
import type { Use } from './types';

/** With this many, a server that has half of the slots passes for one with all once in 65,000 times. */
const SPREAD = 16;
const MAX_TAGS = 5000;

/** The names are under the packages' own namespaces, so that the ACL judges them as it would theirs. */
export function probeNamesOf(redis: Redis, uses: readonly Use[], address: string): ProbeNames {
  const prefix = redis.namespace.slice(0, -'doctor:'.length);
  const nameOf = (tag: number, use = uses[0]): string => `${prefix}${use}:{${tag}}:doctor`;
  let tag = 0;
  while (redis.kind === 'cluster' && tag < MAX_TAGS && redis.addressOf(nameOf(tag)) !== address)
    tag++;
  return {
    key: nameOf(tag),
    spread: Array.from({ length: redis.kind === 'cluster' ? 0 : SPREAD }, (_, n) => nameOf(n)),
    channels: uses.filter(usesPubSub).map((use) => nameOf(tag, use)),
  };
}
