import type { Primaries } from '../drivers/driver';
import { driverBehind, type Redis } from './redis';

/** For a tool that looks at the servers themselves: every primary, by a name for it. */
export async function primariesOf(redis: Redis): Promise<Primaries> {
  return redis.isClientOpen ? driverBehind(redis).primaries() : new Map();
}

/** Whether the client goes to a replica once that has been promoted. */
export function followsFailovers(redis: Redis): boolean {
  return driverBehind(redis).kind !== 'single';
}
