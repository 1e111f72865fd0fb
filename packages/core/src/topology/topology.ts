import { setTimeout as sleep } from 'node:timers/promises';
import { type Adapter, addressOf, type Endpoint } from '../adapters/adapter';
import { type Doubt, Server, type ServerOwner } from '../connection/server';
import { SLOT_COUNT, slotOf } from '../data/slot';
import { detached } from '../runtime/detached';
import { clusterLocator } from './cluster';
import { type Locator, translate } from './locator';
import { sentinelLocator } from './sentinel';

const REFRESH_GAP_MS = 100;
const IMPORTING_MS = 10_000;
/** More than a Cluster can have primaries. */
const MAX_SERVERS = 2000;
/** Nothing tells us that Sentinel has replaced a primary, so while one is in use we ask this often. */
const POLL_MS = 250;
/** After this long without use, a call waits for a new answer from Sentinel. */
const STALE_MS = 2500;

/** Which primary serves a key: on a single server, under Sentinel or in a Cluster. */
export class Topology implements ServerOwner {
  readonly adapter: Adapter;
  mayInspect = true;
  hasHadReplica = false;
  readonly #locate: Locator | undefined;
  /** Replaced ones stay, since a stale answer can name one again, and its replicas must still count. */
  readonly #servers = new Map<string, Server>();
  #primaries = new Set<Server>();
  /** When each was last named by an ASK. One that imports its first slot is on no slot map. */
  readonly #askedAt = new WeakMap<Server, number>();
  /** By slot. It is empty until the servers have been asked. */
  #owners: (Server | undefined)[] = [];
  #refreshing: Promise<void> | undefined;
  #refreshedAt = -Infinity;
  #isStale = false;
  #doubt: Doubt | undefined;
  #failure: unknown;

  constructor(adapter: Adapter) {
    this.adapter = adapter;
    const { kind } = adapter;
    if (kind === 'single') this.#owners = [new Server(this, undefined)];
    else this.#locate = (kind === 'cluster' ? clusterLocator : sentinelLocator)(adapter);
  }

  knownPrimaryOf(key: string): Server | undefined {
    return this.#owners[this.adapter.kind === 'cluster' ? slotOf(key) : 0];
  }

  /** A promise only if the primary has to be found first. */
  primaryOf(key: string): Server | Promise<Server> {
    this.#poll();
    const known = this.#isStale ? undefined : this.knownPrimaryOf(key);
    return known ?? this.refresh().then(() => this.knownPrimaryOf(key) ?? this.#noPrimary());
  }

  /** Every primary, as the servers name them now. */
  async primaries(): Promise<Server[]> {
    await this.refresh();
    const servers = [...new Set(this.#owners)].filter((server) => server !== undefined);
    return servers.length > 0 ? servers : this.#noPrimary();
  }

  isPrimary(server: Server): boolean {
    this.#poll();
    if (!this.#locate || this.#primaries.has(server)) return true;
    return performance.now() - (this.#askedAt.get(server) ?? -Infinity) < IMPORTING_MS;
  }

  /** The server that a MOVED or an ASK from `asked` names. An IPv6 address comes without brackets. */
  redirectedTo(address: string, asked: Server, isAsk: boolean): Server | undefined {
    if (this.adapter.kind !== 'cluster') return undefined;
    const colon = address.lastIndexOf(':');
    const named = { host: address.slice(0, colon), port: Number(address.slice(colon + 1)) };
    const server = this.#serverAt(translate(this.adapter, named, asked.endpoint), this.#primaries);
    if (isAsk) this.#askedAt.set(server, performance.now());
    return server;
  }

  /** Asks for the primaries again. Never rejects. */
  refresh(doubt?: Doubt): Promise<void> {
    if (!this.#locate || !this.adapter.isOpen()) return Promise.resolve(this.#refreshing);
    this.#doubt ??= doubt;
    this.#refreshing ??= detached(() => this.#read(this.#locate as Locator));
    return this.#refreshing;
  }

  async #read(locate: Locator): Promise<void> {
    const waitMs = this.#refreshedAt + REFRESH_GAP_MS - performance.now();
    if (waitMs > 0) await sleep(waitMs, undefined, { ref: false });
    const doubt = this.#doubt;
    this.#doubt = undefined;
    try {
      const primaries = new Set<Server>();
      const owners = new Array<Server | undefined>(
        this.adapter.kind === 'cluster' ? SLOT_COUNT : 1,
      );
      for (const [first, last, endpoint] of await locate(doubt))
        owners.fill(this.#serverAt(endpoint, primaries), first, last + 1);
      [this.#primaries, this.#owners, this.#failure] = [primaries, owners, undefined];
    } catch (error) {
      this.#failure = error;
    }
    [this.#refreshing, this.#refreshedAt, this.#isStale] = [undefined, performance.now(), false];
  }

  #serverAt(endpoint: Endpoint, primaries: Set<Server>): Server {
    const address = addressOf(endpoint);
    const server = this.#servers.get(address) ?? new Server(this, endpoint);
    // The map is in the order of last use.
    this.#servers.delete(address);
    if (this.#servers.size >= MAX_SERVERS)
      this.#servers.delete(this.#servers.keys().next().value as string);
    this.#servers.set(address, server);
    primaries.add(server);
    return server;
  }

  #poll(): void {
    if (this.adapter.kind !== 'sentinel' || this.#refreshing || !this.adapter.isOpen()) return;
    const ageMs = performance.now() - this.#refreshedAt;
    this.#isStale = ageMs > STALE_MS;
    if (ageMs >= POLL_MS) void this.refresh();
  }

  #noPrimary(): never {
    throw this.#failure ?? new Error('No known primary serves the key');
  }
}
