import { outsideLocks } from '@x/redis-core';
import { forEachInChunks } from '../chunks';
import type { Context } from '../context';
import type { Notice } from '../notice';
import type { Alarms } from './alarms';
import { Load, type LoadParts } from './load';
import type { ReleaseSlot } from './loader-pool';
import { ABSENT, AGAIN, failure, type Request, type Step, type Want } from './request';

/** The attempt to get one key, which any number of callers share. */
interface Flight extends Want {
  readonly step: Promise<Step>;
  settle(step: Step | Promise<Step>): void;
  /** The load that it is part of. */
  readonly load: Load;
}

/**
 * Has each missing key loaded once: by a new load, by one that runs in this process, or by the
 * process that holds its lease.
 *
 * Callers share a flight only until it asks Redis for the lease. So each caller acts on an answer
 * from after its call began, which keeps it out of a load that was invalidated before.
 */
export class SingleFlight {
  readonly #context: Context;
  readonly #parts: LoadParts;
  readonly #alarms: Alarms;
  /** The flights that have not asked Redis yet, by `shareKey`. */
  readonly #unsent = new Map<string, Flight>();
  /** The flights whose loader has been called, by key. */
  readonly #running = new Map<string, Flight>();

  constructor(context: Context, parts: LoadParts, alarms: Alarms) {
    this.#context = context;
    this.#parts = parts;
    this.#alarms = alarms;
  }

  /** Gives a step for each want. None of them rejects. `isQueued` waits for a slot before it claims. */
  get(request: Request, wants: readonly Want[], isQueued: boolean = false): Promise<Step>[] {
    const reader = request.parent?.pool?.id;
    const flights: Flight[] = [];
    let load: Load | undefined;
    const steps = wants.map((want) => {
      const id = shareKey(want, reader, isQueued);
      const shared = this.#unsent.get(shareKey(want, reader, true)) ?? this.#unsent.get(id);
      if (shared) return shared.step;
      load ??= new Load(this.#context, this.#parts, request);
      const flight = flightOf(want, load);
      flights.push(flight);
      this.#unsent.set(id, flight);
      return flight.step;
    });
    const stopSharing = (): void => {
      for (const flight of flights) this.#unsent.delete(shareKey(flight, reader, isQueued));
    };
    if (load) void this.#context.lifecycle.track(this.#start(load, flights, isQueued, stopSharing));
    return steps;
  }

  /** Lets nobody join the loads that an invalidation covers, which Redis may be unable to say. */
  forget({ kind, name }: Notice): void {
    if (kind === 'key') return void this.#running.delete(name);
    for (const [key, { load }] of this.#running) {
      if (kind === 'all' || load.request.terms.tags.includes(name)) this.#running.delete(key);
    }
  }

  async #start(
    load: Load,
    flights: readonly Flight[],
    isQueued: boolean,
    stopSharing: () => void,
  ): Promise<void> {
    const { pool } = this.#parts;
    const { request } = load;
    let slot: ReleaseSlot | undefined;
    try {
      // The `await` also lets the other callers of this tick share the flights.
      slot = await (isQueued ? pool.acquire(request.parent?.pool) : undefined);
      if (flights.some(({ isBlind }) => !isBlind)) await load.issueStamps();
    } catch (error) {
      const failed = failure(error);
      for (const flight of flights) flight.settle(failed);
      return;
    } finally {
      stopSharing();
    }

    const answered = new Set<Flight>();
    await forEachInChunks(flights, async (flight) => {
      if (!flight.isBlind && (await this.#claim(flight))) answered.add(flight);
    });
    const ours = flights.filter((flight) => {
      if (answered.has(flight)) return false;
      // With no lease to say who loads, a load that runs in this process will do.
      const running = load.hasLease(flight.key) ? undefined : this.#joinable(flight.key);
      if (running) flight.settle(running.step);
      return !running;
    });
    if (ours.length === 0) return slot?.();
    slot ??= pool.tryAcquire(request.parent?.pool);
    if (!slot) {
      // Nobody queues with a lease. A running loader, in any process, could be waiting for that key
      // with the very slot that the queue needs.
      const cancelled = load.cancel();
      for (const [index, step] of this.get(request, ours, true).entries()) {
        ours[index]?.settle(step);
      }
      return cancelled;
    }
    await this.#run(load, ours, slot);
  }

  /** Asks for the lease. True if the reply settled the flight, which is then not ours to load. */
  async #claim(flight: Flight): Promise<boolean> {
    const { key, load } = flight;
    const alarm = this.#alarms.set(key);
    const reply = await load.claim(flight);
    const running = this.#joinable(key);
    const isOurs = reply?.[0] === 'held' && running?.load.owner === reply[2];
    if (reply?.[0] === 'held' && !isOurs && this.#parts.pool.accepts(load.request.parent)) {
      flight.settle({ kind: 'held', holder: reply[2], woken: this.#alarms.wait(alarm, reply[1]) });
      return true;
    }
    this.#alarms.cancel(alarm);
    if (!reply || reply[0] === 'granted') return false;
    if (reply[0] === 'cooling') flight.settle({ kind: 'cooling', msLeft: reply[1] });
    else if (reply[0] === 'absent') flight.settle(ABSENT);
    else flight.settle(isOurs && running ? running.step : AGAIN);
    return true;
  }

  #run(load: Load, flights: readonly Flight[], slot: ReleaseSlot): Promise<void> {
    for (const flight of flights) this.#running.set(flight.key, flight);
    const run = (): Promise<void> =>
      load.run(flights, slot, (flight, step) => {
        if (this.#running.get(flight.key) === flight) this.#running.delete(flight.key);
        flight.settle(step);
      });
    return load.request.isAwaited() ? run() : outsideLocks(run);
  }

  #joinable(key: string): Flight | undefined {
    const flight = this.#running.get(key);
    if (!flight) return undefined;
    const { request, startedAt } = flight.load;
    const isOvertaken = this.#context.failedWrites.covers(key, request.terms.tags, startedAt);
    return isOvertaken ? undefined : flight;
  }
}

function flightOf({ key, seen, hasFallback, awaited, isBlind }: Want, load: Load): Flight {
  let settle!: Flight['settle'];
  const step = new Promise<Step>((resolve) => {
    settle = resolve;
  });
  return { key, seen, hasFallback, awaited, isBlind, step, settle, load };
}

/** Callers share a flight only if they would ask Redis the same, and would wait for a slot alike. */
function shareKey(want: Want, reader: number | undefined, isQueued: boolean): string {
  return [reader, isQueued, want.isBlind, want.awaited, want.key].join(':');
}
