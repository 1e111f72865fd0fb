import { performance } from 'node:perf_hooks';

/** An unanswered request, with the two counters as they were when it was last checked. */
export interface PendingRequest {
  advances: number;
  idleMs: number;
}

/**
 * The unanswered requests, oldest first. node-redis writes one socket buffer a turn of the event
 * loop, so in a busy process a request can wait many turns behind others, through no fault of Redis.
 */
export class Backlog {
  readonly #requests = new Set<PendingRequest>();
  /** How often the oldest request was answered. Other answers could hide one silent primary. */
  #advances = 0;

  add(): PendingRequest {
    const request = { advances: this.#advances, idleMs: performance.nodeTiming.idleTime };
    this.#requests.add(request);
    return request;
  }

  answer(request: PendingRequest): void {
    if (this.#requests.values().next().value === request) this.#advances++;
    this.delete(request);
  }

  delete(request: PendingRequest): void {
    this.#requests.delete(request);
  }

  /** Whether Redis kept answering and the process was busy, in the `ms` since the last check. */
  wasDelayedLocally(request: PendingRequest, ms: number): boolean {
    const idleMs = performance.nodeTiming.idleTime;
    const wasDelayed = this.#advances > request.advances && idleMs - request.idleMs < ms / 2;
    request.advances = this.#advances;
    request.idleMs = idleMs;
    return wasDelayed;
  }
}
