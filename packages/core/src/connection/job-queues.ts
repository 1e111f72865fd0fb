import { Fifo } from '../runtime/fifo';
import type { Job } from './pipeline';

const URGENT = '';

/** The jobs that wait for a link: a queue for each package, and one for urgent jobs. */
export class JobQueues {
  size = 0;
  readonly #queues = new Map([[URGENT, new Fifo<Job>()]]);

  add(job: Job): void {
    const queue = this.#queues.get(flowOf(job)) ?? new Fifo();
    this.#queues.set(flowOf(job), queue);
    queue.add(job);
    this.size++;
  }

  delete(job: Job): void {
    if (this.size > 0 && this.#queues.get(flowOf(job))?.delete(job)) this.size--;
  }

  /** Takes an urgent job, or else one of the package that has room and the least in flight. */
  shift(hasRoom: (flow: string) => boolean, bytesOf: (flow: string) => number): Job | undefined {
    let next: string | undefined;
    for (const [flow, { size }] of this.#queues) {
      if (size === 0 || (flow !== URGENT && !hasRoom(flow))) continue;
      if (next === undefined || bytesOf(flow) < bytesOf(next)) next = flow;
    }
    if (next === undefined) return undefined;
    this.size--;
    return this.#queues.get(next)?.shift();
  }

  failAll(error: unknown): void {
    const queues = [...this.#queues.values()];
    const jobs = queues.flatMap((queue) => Array.from({ length: queue.size }, () => queue.shift()));
    this.size = 0;
    for (const job of jobs) job?.onFailure(error, false);
  }
}

function flowOf({ isUrgent, flow }: Job): string {
  return isUrgent ? URGENT : flow;
}
