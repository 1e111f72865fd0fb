import { setTimeout as sleep } from 'node:timers/promises';
import type { Adapter } from '../adapters/adapter';
import { sharedError } from '../data/errors';
import type { Report } from '../runtime/report';
import type { Connection } from './connection';
import { isRejection } from './failures';

/** How long writes are refused after the last replica has gone. It may be the new primary by now. */
const GRACE_MS = 8000;
/** How often replicas are counted where INFO is forbidden, and a silent one gets another chance. */
const RECOUNT_MS = 5000;
/** Sentinels greet each other through the primary, every two seconds. */
const HELLO = { channel: '__sentinel__:hello', listenMs: 2500 };
const ONLINE = /state=online,offset=(\d+),lag=(-?\d+)/;
/** A replica that has been silent for longer than this many seconds is not counted on to answer. */
const MAX_LAG = 2;

/** How many replicas of one primary a write must reach under `durability: 'auto'`. */
export class Replicas {
  /** That of the object which wrote last, since every object on the client shares this one. */
  report: WeakRef<Report> | undefined;
  readonly #kind: Adapter['kind'];
  readonly #connect: () => Connection;
  readonly #onReplica: () => void;
  /** How many the primary says that it has. */
  #listed: number | undefined;
  #listedAt = -Infinity;
  #counting: Promise<void> | undefined;
  #required = 0;
  /** Set while a listed replica has not confirmed a write: when to wait for it, on trial. */
  #retryAt: number | undefined;
  #missingSince: number | undefined;
  /** What the Sentinels called the primary while it had its replicas. */
  #sentinels: Promise<string[]> | undefined;

  constructor(kind: Adapter['kind'], connect: () => Connection, onReplica: () => void) {
    this.#kind = kind;
    this.#connect = connect;
    this.#onReplica = onReplica;
  }

  /** How many replicas the next WAIT asks for. */
  get wanted(): number {
    const mayRetry = this.#retryAt !== undefined && performance.now() >= this.#retryAt;
    return mayRetry ? Math.max(this.#listed ?? 0, this.#required) : this.#required;
  }

  get isKnown(): boolean {
    return this.#listed !== undefined;
  }

  /** There was a replica, and now there is none. */
  get areMissing(): boolean {
    return this.#required > 0 && this.#listed === 0;
  }

  /** Another process is the primary now, and starts from its own count. */
  forget(): void {
    [this.#listed, this.#listedAt, this.#required] = [undefined, -Infinity, 0];
    [this.#retryAt, this.#missingSince] = [undefined, undefined];
  }

  onInfo(info: Readonly<Record<string, string | undefined>>): void {
    if (info.connected_slaves === undefined) return;
    const online = Array.from({ length: Number(info.connected_slaves) }, (_, n) => {
      const [, offset, lag] = ONLINE.exec(info[`slave${n}`] ?? '') ?? [];
      return { offset: Number(offset), lag: Number(lag) };
    });
    // One at offset 0 may have just caught up, or may still be loading its first copy.
    const trusted = online.filter(({ offset, lag }) => offset > 0 && lag <= MAX_LAG);
    // A process that starts just after a replica went silent must miss it, as the running ones do.
    if (!this.isKnown && online.some(({ offset, lag }) => offset > 0 && lag * 1000 <= GRACE_MS))
      this.#required = 1;
    this.#onListed(online.filter(({ lag }) => lag <= MAX_LAG).length, trusted.length);
    this.#listedAt = Infinity;
  }

  /** Where INFO is forbidden, counts with WAIT. Gives a promise while there has been no count yet. */
  count(): Promise<void> | undefined {
    if (this.#listedAt === Infinity) return undefined;
    const gapMs = this.#missingSince === undefined ? RECOUNT_MS : RECOUNT_MS / 5;
    if (!this.#counting && performance.now() - this.#listedAt >= gapMs) {
      // A connection that has written nothing counts every replica.
      this.#counting = this.#connect()
        .use((connection) => connection.ask(['WAIT', '99', '50']))
        .catch((error: unknown) => (isRejection(error) ? 0 : Promise.reject(error)))
        .then((count) => this.#onListed(Number(count)))
        .finally(() => {
          this.#counting = undefined;
        });
      this.#counting.catch(() => undefined);
    }
    return this.isKnown ? undefined : this.#counting;
  }

  /** Takes the answer to a WAIT for `wanted`, and tells whether the writes before it count. */
  onConfirmed(count: number, wanted: number): boolean {
    this.#retryAt = count < wanted ? performance.now() + RECOUNT_MS : undefined;
    if (count === 0 && this.#required > 0) {
      this.#onMissing();
      return false;
    }
    if (count < this.#required) this.#warn(`Only ${count} of ${this.#required} replicas confirm`);
    [this.#required, this.#missingSince] = [count, undefined];
    return true;
  }

  /** The server has replicas, but does not take WAIT from us. */
  onRefused(answer: string): true {
    if (this.#retryAt !== Infinity) this.#warn(`WAIT was refused (${answer})`);
    [this.#required, this.#retryAt, this.#missingSince] = [0, Infinity, undefined];
    return true;
  }

  #onListed(count: number, trusted: number = count): void {
    const wasMissing = this.areMissing;
    [this.#listed, this.#listedAt] = [count, performance.now()];
    // A silent replica that has left is trusted when it comes back.
    if (count <= this.#required && this.#retryAt !== Infinity) this.#retryAt = undefined;
    if (!this.#retryAt) this.#required = Math.max(this.#required, trusted);
    if (count > this.#required) this.#retryAt ??= 0;
    if (this.wanted > 0) this.#onReplica();
    if (count > 0 && this.#kind === 'sentinel') this.#sentinels ??= this.#hearSentinels();
    if (this.areMissing) this.#onMissing();
    else if (wasMissing) this.#missingSince = undefined;
  }

  /** Goes on alone once the grace has passed, unless it is the primary that has been cut off. */
  #onMissing(): void {
    this.#missingSince ??= performance.now();
    if (performance.now() - this.#missingSince < GRACE_MS) return;
    // This keeps a second check from starting. After a failed one, the next is due at once.
    this.#missingSince = Infinity;
    void this.#isInTouch().then((isInTouch) => {
      if (this.#missingSince !== Infinity) return;
      this.#missingSince = isInTouch ? undefined : -Infinity;
      if (!isInTouch) return;
      [this.#required, this.#retryAt] = [0, performance.now() + RECOUNT_MS];
      this.#warn('The primary has lost its last replica');
    });
  }

  /** Whether the primary hears from most of those who could vote to replace it. Never rejects. */
  async #isInTouch(): Promise<boolean> {
    if (this.#kind === 'single') return true;
    if (this.#kind === 'sentinel') {
      const [before = [], now] = await Promise.all([this.#sentinels, this.#hearSentinels()]);
      const loyal = now.filter((primary) => before.includes(primary));
      return before.length === 0 || loyal.length > before.length / 2;
    }
    return this.#connect()
      .use(async (connection) => {
        const [seconds, micros] = (await connection.ask(['TIME'])) as string[];
        const nodes = await connection.ask(['CLUSTER', 'NODES']);
        return hearsMostPrimaries(String(nodes), Number(seconds) * 1000 + Number(micros) / 1000);
      })
      .catch(isRejection);
  }

  /** For each Sentinel that reaches this server, the address of the primary that it names. */
  async #hearSentinels(): Promise<string[]> {
    const heard = new Map<string | undefined, string>();
    await this.#connect()
      .use(async (connection) => {
        connection.onMessage = (_, hello) =>
          heard.set(hello.split(',')[2], String(hello.split(',').slice(5, 7)));
        await connection.duplicate.subscribe(HELLO.channel, false);
        await sleep(HELLO.listenMs, undefined, { ref: false });
      })
      .catch(() => undefined);
    return [...heard.values()];
  }

  #warn(what: string): void {
    const message = `${what}, so writes go on with less protection from a failover. Check the servers, or set durability: false.`;
    this.report?.deref()?.(sharedError('NOT_DURABLE', message, {}));
  }
}

/**
 * Reads CLUSTER NODES. A node pings at random, and under a long `cluster-node-timeout` may not have
 * tried a primary since it was cut off. So only a pong from within the grace counts.
 */
export function hearsMostPrimaries(nodes: string, nowMs: number): boolean {
  // A line has slots from its ninth field on.
  const voters = nodes
    .split('\n')
    .map((line) => line.split(' '))
    .filter((fields) => fields.length > 8);
  const heard = voters.filter(
    ([, , flags, , unansweredPingAt, pongAt]) =>
      flags?.includes('myself') || (unansweredPingAt === '0' && nowMs - Number(pongAt) < GRACE_MS),
  );
  return heard.length > voters.length / 2;
}
