import type { Driver } from '../drivers/driver';

/**
 * Behind one address, a demoted primary keeps its connections and still serves reads and pub/sub.
 * Only a write can tell, so the link that finds the new primary counts that here for all the others.
 */
export interface Demotions {
  count: number;
}

const byClient = new WeakMap<object, Demotions>();

export function demotionsOf({ identity }: Driver): Demotions {
  const demotions = byClient.get(identity) ?? { count: 0 };
  byClient.set(identity, demotions);
  return demotions;
}
