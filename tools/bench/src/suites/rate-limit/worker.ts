import { serve } from '@x/testkit/worker';
import { opsPerSecond } from '../../measure';
import { LIBRARIES, type Setup, type Take } from './contenders';

let take: Take;

const api = serve({
  async open(library: keyof typeof LIBRARIES, setup: Setup): Promise<void> {
    take = await LIBRARIES[library](setup);
  },

  /** Keeps 64 calls in flight, for each of `idCount` ids in turn. */
  callsPerSecond(idCount: number): Promise<number> {
    const ids = Array.from({ length: idCount }, (_, n) => `user-${n}`);
    let count = 0;
    return opsPerSecond(64, 700, () => take(ids[count++ % idCount] as string));
  },

  take: (id: string): Promise<boolean> => take(id),
});

export type LimiterWorker = typeof api;
