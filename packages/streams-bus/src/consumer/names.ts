import { randomBytes } from 'node:crypto';

/**
 * A name ends with a version, which the first release's lack. That tells the others, and group.lua,
 * that its consumer knows pauses, requests, delays and batches.
 */
export function newConsumerName(): string {
  // Names sort by age, so a newcomer does not take a lone partition from its consumer.
  return `${Date.now().toString(36)}-${process.pid}-${randomBytes(6).toString('hex')}-v2`;
}

export function isTooOld(consumer: string): boolean {
  return !/-v\d+$/.test(consumer);
}
