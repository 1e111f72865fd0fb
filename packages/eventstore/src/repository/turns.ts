import { AsyncLocalStorage } from 'node:async_hooks';
import { Fifo, unlessAborted, Wakeup } from '@x/redis-core';

/** After this long, those who wait for a turn all go ahead. */
const MAX_TURN_MS = 1000;

const inDecision: AsyncLocalStorage<true> = /* @__PURE__ */ new AsyncLocalStorage();
let runningDecisions = 0;

/** Runs a user's decision. The calls that it makes take no turn, since they could wait for its own. */
export async function runDecision<T>(decide: () => T): Promise<Awaited<T>> {
  runningDecisions++;
  try {
    return await inDecision.run(true, decide);
  } finally {
    // Before Node 24, an enabled AsyncLocalStorage slows every promise of the process.
    if (--runningDecisions === 0) inDecision.disable();
  }
}

/**
 * Lets the commands on one aggregate run one at a time. That only saves conflicts: it is the
 * append's version check that keeps them correct.
 */
export class Turns {
  /** The first of each queue has the turn. */
  readonly #queues = new Map<string, Fifo<Wakeup>>();

  /** `signal` ends only the wait. */
  async run<T>(aggregateId: string, signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    if (inDecision.getStore()) return work();
    const queue = this.#queues.get(aggregateId) ?? new Fifo();
    const turn = new Wakeup();
    const leave = (each: Wakeup): void => {
      if (queue.delete(each) && queue.size === 0) this.#queues.delete(aggregateId);
      queue.first?.wake();
    };
    this.#queues.set(aggregateId, queue);
    queue.add(turn);
    let timer: NodeJS.Timeout | undefined;
    try {
      if (queue.first !== turn) await unlessAborted(turn.sleep(), signal);
      // If Redis hangs, each call would otherwise wait for the timeouts of all before it.
      if (queue.first === turn) timer = setTimeout(() => [...queue].map(leave), MAX_TURN_MS);
      return await work();
    } finally {
      clearTimeout(timer);
      leave(turn);
    }
  }
}
