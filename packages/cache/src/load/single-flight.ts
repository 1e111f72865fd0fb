import { KeyedWakeups, type Release, Wakeup } from '@x/redis-core';
import { forEachInChunks } from '../chunks';
import type { CacheContext } from '../context';
import type { Invalidation } from '../invalidation';
import type { Reader } from '../read/reader';
import { Load } from './load';
import type { LoaderPool } from './loader-pool';
import { ABSENT, failure, type LoadRequest, type Miss, type Outcome, READ_AGAIN } from './types';

/** One attempt to load one key. Any number of callers can share it. */
interface Flight extends Miss {
  readonly outcome: Promise<Outcome>;
  settle(outcome: Outcome | Promise<Outcome>): void;
  /** The loader call that it is part of, with the other flights of its request. */
  readonly load: Load;
  /** It runs its loader though another load has the lease, and stores nothing. */
  loadsAlone?: true;
}

/** How a load gets its slot in the pool. */
interface Admission {
  /** The pool of the loader that waits for this load, if a loader does. */
  readonly dependent: LoaderPool | undefined;
  /** Whether it waits for a slot before it claims. Otherwise it claims first, and may need none. */
  readonly isQueued: boolean;
}

/** A wake-up can be lost, so waiters also ask Redis this often. */
const POLL_MS = 1000;

/** Ends the subscription of a cache that was dropped and never closed. */
const dropped = new FinalizationRegistry<KeyedWakeups>((wakeups) => wakeups.close());

/**
 * Has each missing key loaded once: by a new load, by one that runs in this process, or by the
 * process that holds the key's lease.
 *
 * Callers share a flight only until it asks Redis for the lease. Each caller thus acts on an answer
 * from after its call began, and cannot join a load that was invalidated before the call.
 */
export class SingleFlight {
  readonly #context: CacheContext;
  readonly #pool: LoaderPool;
  readonly #reader: Pick<Reader<unknown>, 'warm'>;
  readonly #wakeups: KeyedWakeups;
  /** The flights that have not asked Redis yet, by `shareKey`. */
  readonly #unsent = new Map<string, Flight>();
  /** The flights whose loader has been called, by key. */
  readonly #running = new Map<string, Flight>();

  constructor(context: CacheContext, pool: LoaderPool, reader: Pick<Reader<unknown>, 'warm'>) {
    this.#context = context;
    this.#pool = pool;
    this.#reader = reader;
    this.#wakeups = new KeyedWakeups(context.redis, context.keys.wakeChannel);
    dropped.register(this, this.#wakeups);
  }

  /** Gives an outcome for each miss. None of them rejects. */
  load(
    request: LoadRequest,
    misses: readonly Miss[],
    admission: Admission = { dependent: request.parent?.pool, isQueued: false },
  ): Promise<Outcome>[] {
    const queued = { ...admission, isQueued: true };
    const flights: Flight[] = [];
    let load: Load | undefined;
    const outcomes = misses.map((miss) => {
      const id = shareKey(miss, request, admission);
      const shared = this.#unsent.get(shareKey(miss, request, queued)) ?? this.#unsent.get(id);
      if (shared) return shared.outcome;
      load ??= new Load(this.#context, this.#pool, this.#reader, request);
      const flight = flightOf(miss, load);
      flights.push(flight);
      this.#unsent.set(id, flight);
      return flight.outcome;
    });
    if (load) void this.#context.lifecycle.track(this.#start(load, flights, admission));
    return outcomes;
  }

  /** Keeps later callers out of the loads that an invalidation covers, even while Redis is away. */
  invalidate({ kind, name }: Invalidation): void {
    if (kind === 'key') return void this.#running.delete(name);
    for (const [key, { load }] of this.#running) {
      if (kind === 'all' || load.request.entry.tags.includes(name)) this.#running.delete(key);
    }
  }

  wakeWaiters(): void {
    this.#wakeups.wakeAll();
  }

  close(): void {
    this.#wakeups.close();
  }

  async #start(load: Load, flights: readonly Flight[], admission: Admission): Promise<void> {
    const { dependent, isQueued } = admission;
    let slot: Release | undefined;
    try {
      // Even with nothing to wait for, the `await` lets other callers of this tick share the flights.
      slot = await (isQueued ? this.#pool.acquire(dependent) : undefined);
      if (flights.some(({ isBypassed }) => !isBypassed)) await load.issueStamps();
    } catch (error) {
      const failed = failure(error);
      for (const flight of flights) flight.settle(failed);
      return;
    } finally {
      for (const flight of flights) this.#unsent.delete(shareKey(flight, load.request, admission));
    }

    const unsettled = new Set(flights);
    await forEachInChunks(flights, async (flight) => {
      if (!flight.isBypassed && (await this.#claim(flight))) unsettled.delete(flight);
    });
    const toLoad = [...unsettled].filter((flight) => {
      // When Redis cannot say who loads, the key is still loaded only once in this process.
      const isOurs = flight.loadsAlone || load.hasLease(flight.key);
      const running = isOurs ? undefined : this.#joinable(flight.key);
      if (running) flight.settle(running.outcome);
      return !running;
    });
    if (toLoad.length === 0) return slot?.();
    slot ??= this.#pool.tryAcquire(dependent);
    if (slot) return this.#run(load, toLoad, slot);

    // A load must not queue while it holds a lease. A running loader, in any process, could be
    // waiting for that key, and would keep the very slot that the queue needs.
    const cancelled = load.cancel();
    const outcomes = this.load(load.request, toLoad, { dependent, isQueued: true });
    for (const [index, outcome] of outcomes.entries()) toLoad[index]?.settle(outcome);
    return cancelled;
  }

  /** Asks for the lease. True if the reply settled the flight, so that our loader is not needed. */
  async #claim(flight: Flight): Promise<boolean> {
    const { key, load, settle } = flight;
    const wakeup = new Wakeup();
    this.#wakeups.add(key, wakeup);
    const reply = await load.claim(flight);
    if (reply?.[0] === 'held') {
      const [, msLeft, holder, , isRetry] = reply;
      const running = this.#joinable(key);
      const isNewLoad = holder !== flight.awaited && !isRetry;
      if (running?.load.owner === holder) settle(running.outcome);
      else if (!this.#pool.acceptsCallFrom(load.request.parent)) settle(READ_AGAIN);
      else if (flight.isStarved && isNewLoad) flight.loadsAlone = true;
      else {
        const woken = this.#sleep(key, wakeup, msLeft);
        settle({ kind: 'held', holder, isNewLoad, woken });
        return true;
      }
    }
    this.#wakeups.delete(key, wakeup);
    if (reply?.[0] === 'changed') settle(READ_AGAIN);
    if (reply?.[0] === 'absent') settle(ABSENT);
    if (reply?.[0] === 'backoff') settle({ kind: 'backoff', msLeft: reply[1] });
    return reply !== undefined && reply[0] !== 'granted' && !flight.loadsAlone;
  }

  async #sleep(key: string, wakeup: Wakeup, leaseLeftMs: number): Promise<void> {
    this.#wakeups.listen();
    // The poll wakes all who wait for the key, so that they share their next read and claim.
    const poll = setTimeout(() => this.#wakeups.wake(key), Math.min(leaseLeftMs, POLL_MS));
    await wakeup.sleep();
    clearTimeout(poll);
    this.#wakeups.delete(key, wakeup);
  }

  #run(load: Load, flights: readonly Flight[], slot: Release): Promise<void> {
    for (const flight of flights) this.#running.set(flight.key, flight);
    return load.run(flights, slot, (flight, outcome) => {
      if (this.#running.get(flight.key) === flight) this.#running.delete(flight.key);
      flight.settle(outcome);
    });
  }

  /** The running flight of this key, unless a write of the key has failed since its loader began. */
  #joinable(key: string): Flight | undefined {
    const flight = this.#running.get(key);
    if (!flight) return undefined;
    const { request, startedAt } = flight.load;
    return this.#context.failedWrites.covers(key, request.entry.tags, startedAt)
      ? undefined
      : flight;
  }
}

function flightOf(miss: Miss, load: Load): Flight {
  let settle!: Flight['settle'];
  const outcome = new Promise<Outcome>((resolve) => {
    settle = resolve;
  });
  return { ...miss, outcome, settle, load };
}

/** Callers share a flight only if they would ask Redis the same, and get a slot in the same way. */
function shareKey(
  { key, isBypassed, isStarved, awaited }: Miss,
  { entry }: LoadRequest,
  { dependent, isQueued }: Admission,
): string {
  const tags = JSON.stringify(entry.tags);
  return [dependent?.id, isQueued, isBypassed, isStarved, awaited, tags, key].join(':');
}
