import { setTimeout } from 'node:timers';
import type { Adapter, Endpoint } from '../adapters/adapter';
import { Connection } from '../connection/connection';
import { type Locator, translate } from './locator';

/** After this long without a question, our connection to the Sentinel is closed. */
const IDLE_MS = 2500;

/**
 * Asks the Sentinels ourselves where the client lets us. Left alone, an ioredis client stays on a
 * replaced primary, which takes writes for some seconds more and then loses them.
 */
export function sentinelLocator(adapter: Adapter): Locator {
  const { primary, primaryName = '' } = adapter;
  if (primary) return async (doubt) => [[0, 0, await primary(doubt === 'demoted')]];
  let sentinel: Connection | undefined;
  let turn = 0;
  const idle = setTimeout(() => sentinel?.close(), IDLE_MS).unref();

  function moveOn(): void {
    turn++;
    sentinel?.close();
  }

  // It stays with one Sentinel, so that two that disagree are not mixed. But one that names a primary
  // which is unreachable or demoted may be cut off from the others.
  return async (doubt) => {
    if (doubt) moveOn();
    const sentinels = adapter.endpoints();
    for (let left = sentinels.length; ; left--) {
      const endpoint = sentinels[turn % sentinels.length] as Endpoint;
      if (!sentinel || sentinel.isClosed)
        sentinel = new Connection(adapter, { endpoint, isSentinel: true });
      idle.refresh();
      try {
        const reply = await sentinel.ask(['SENTINEL', 'GET-MASTER-ADDR-BY-NAME', primaryName]);
        if (!reply) throw new Error(`The Sentinel knows no primary named "${primaryName}"`);
        const [host, port] = reply as [string, string];
        return [[0, 0, translate(adapter, { host, port: Number(port) })]];
      } catch (error) {
        moveOn();
        if (left <= 1) throw error;
      }
    }
  };
}
