import type { Closable, CloseOptions, DurableOptions, Id, SharedOptions } from '@x/redis-core';

/** What an instance sets for all its calls, and a call for itself. */
export interface LockDefaults {
  /** How long the lock outlives a holder that has died, in milliseconds. Default 30 000. */
  leaseMs?: number | undefined;
  /** Renew the lease until release. With `false` it ends after `leaseMs`. Default `true`. */
  renew?: boolean | undefined;
  /** Keep the lock at least this many milliseconds, even past a release or a crash. Default 0. */
  minHoldMs?: number | undefined;
  /** How long to wait for the lock, in milliseconds. `Infinity` is allowed. Default 10 000. */
  waitMs?: number | undefined;
}

export interface LockOptions extends LockDefaults {
  /** Stops the wait, which then rejects with the signal's reason. It never releases a held lock. */
  signal?: AbortSignal | undefined;
}

/** A nested call shares the lease of the lock that it is nested in. */
export type NestedLockOptions = Pick<LockOptions, 'waitMs' | 'minHoldMs' | 'signal'>;

export interface PermitOptions extends LockOptions {
  /** How many permits to take. Default 1. */
  permits?: number | undefined;
}

export interface LocksOptions extends LockDefaults, DurableOptions {
  /** Share mutexes with Java's Redisson, giving up fairness. Default `false`. */
  redisson?: boolean | undefined;
}

export interface QuorumLocksOptions extends LockDefaults, SharedOptions {}

/** One holding of a lock. `await using` releases it. */
export interface Held extends AsyncDisposable {
  /** Aborts with LOCK_LOST when the lock is lost, or with CLOSED when `close` stops waiting. */
  readonly signal: AbortSignal;
  /** Throws LOCK_LOST unless the lease still runs. Reads the clock, and not Redis. */
  assertHeld(): void;
  /** Makes the lock last at least `ms` milliseconds from now, or rejects with LOCK_LOST. */
  extend(ms: number): Promise<void>;
  /** Runs `work` inside this lock, in turn with other such calls. To go deeper, use the lock it gets. */
  withLock<T>(work: (lock: this) => T, options?: NestedLockOptions): Promise<Awaited<T>>;
  /** True if the lock was still held. Never rejects: if Redis is away, it carries on by itself. */
  release(): Promise<boolean>;
}

export interface Lock extends Held {
  readonly name: string;
  /** The fencing token: higher than that of every earlier holder whom this one excludes. */
  readonly token: number;
}

/** Several locks, held together. Losing one loses the whole. */
export interface MultiLock extends Held {
  /** Each lock's fencing token, by its name. */
  readonly tokens: Readonly<Record<string, number>>;
}

/** Independent servers cannot agree on a token, so this has none. */
export interface QuorumLock extends Held {
  readonly name: string;
}

/** A semaphore or one side of a read-write lock. The methods are those of {@link Locks}. */
export interface Lockable<Options = LockOptions> {
  acquire(options?: Options): Promise<Lock>;
  tryAcquire(options?: Options): Promise<Lock | undefined>;
  withLock<T>(work: (lock: Lock) => T, options?: Options): Promise<Awaited<T>>;
}

export interface ReadWriteLock {
  /** Shared with other readers. */
  readonly read: Lockable;
  /** Excludes readers and other writers. */
  readonly write: Lockable;
}

export interface Semaphore extends Lockable<PermitOptions> {}

/** What a fenced value needs of a lock. Plain data will do, such as a token sent with a job. */
export type Fence = Pick<Lock, 'name' | 'token'> | Pick<MultiLock, 'tokens'>;

/** A string in Redis that refuses a holder once a later one has read or written it. */
export interface FencedValue {
  /** Reads it, and shuts out lower tokens. Rejects with STALE_TOKEN if shut out itself. */
  get(lock: Fence): Promise<string | undefined>;
  /** Writes it, and shuts out lower tokens, or rejects with STALE_TOKEN. The lock must be exclusive. */
  set(lock: Fence, value: string): Promise<void>;
  /** Reads it with no lock. */
  peek(): Promise<string | undefined>;
}

export interface LockInfo {
  /** An opaque id of the holding. */
  readonly owner: string;
  /** Until the lease ends, unless it is renewed. */
  readonly remainingMs: number;
  /** How many `createLocks` instances are queued for it. */
  readonly waiting: number;
  /** How many calls wait for it, also in the holder's own instance. It can be two seconds behind. */
  readonly waitingCalls: number;
  /** Absent if the owner names no host, as Redisson's do, or has left the lock to `minHoldMs`. */
  readonly holder?: LockHolder | undefined;
}

export interface LockHolder {
  /** A name of over 30 characters has `...` for its middle. */
  readonly host: string;
  readonly pid: number;
  /** Since that process got the lock from Redis. Absent if Redis has lost that time. */
  readonly heldMs: number | undefined;
}

export interface ListedLock extends LockInfo {
  readonly name: string;
}

export interface ForceReleaseOptions {
  /** The `owner` that `inspect` or `list` gave. Any other holder keeps the lock. */
  owner?: string | undefined;
}

/** One spell as the leader. `fenced` takes it as it takes a lock. */
export interface Term extends Pick<Lock, 'name' | 'token' | 'assertHeld'> {
  /** Aborts when the lock is lost, and as soon as `stop` or `close` is called. */
  readonly signal: AbortSignal;
}

export interface Election extends AsyncDisposable {
  /** Whether the work is running with its signal not aborted. It reads the clock. */
  readonly isLeader: boolean;
  /** Aborts the work's signal, gives it `drainMs` to return, and releases the lock. */
  stop(options?: CloseOptions): Promise<void>;
}

export interface Locks extends Closable {
  /** Waits for the lock, or rejects with LOCK_TIMEOUT. The caller must release it. */
  acquire(name: Id, options?: LockOptions): Promise<Lock>;
  /** Takes all the locks or none. */
  acquire(names: readonly Id[], options?: LockOptions): Promise<MultiLock>;
  /** Asks once. `undefined` if the lock is held, or others are waiting for it. */
  tryAcquire(name: Id, options?: LockOptions): Promise<Lock | undefined>;
  tryAcquire(names: readonly Id[], options?: LockOptions): Promise<MultiLock | undefined>;
  /** Runs `work` under the lock and returns its result. Rejects with LOCK_LOST if it was lost. */
  withLock<T>(name: Id, work: (lock: Lock) => T, options?: LockOptions): Promise<Awaited<T>>;
  withLock<T>(
    names: readonly Id[],
    work: (lock: MultiLock) => T,
    options?: LockOptions,
  ): Promise<Awaited<T>>;
  /** Runs `work` whenever this process holds the mutex, and stands for it again when that ends. */
  elect(name: Id, work: (term: Term) => unknown, options?: Pick<LockDefaults, 'leaseMs'>): Election;
  /** Who holds the mutex, or `undefined` if nobody does. */
  inspect(name: Id): Promise<LockInfo | undefined>;
  /** Removes the mutex's present holder, who learns of it only later. True if there was one. */
  forceRelease(name: Id, options?: ForceReleaseOptions): Promise<boolean>;
  /** The mutexes that are held, in no order. It scans the servers' keys, and can give one twice. */
  list(): AsyncIterable<ListedLock>;
  /** A stored string, guarded by the tokens of the mutex named `lock`. */
  fenced(name: Id, options: { lock: Id }): FencedValue;
  /** A lock that readers share. It is unrelated to the mutex of that name. */
  readWrite(name: Id): ReadWriteLock;
  /** A pool of `permits`, on which all its users must agree. */
  semaphore(name: Id, options: { permits: number }): Semaphore;
}

/** Locks that a majority of servers grant. The methods are those of {@link Locks}. */
export interface QuorumLocks extends Closable {
  acquire(name: Id, options?: LockOptions): Promise<QuorumLock>;
  tryAcquire(name: Id, options?: LockOptions): Promise<QuorumLock | undefined>;
  withLock<T>(name: Id, work: (lock: QuorumLock) => T, options?: LockOptions): Promise<Awaited<T>>;
}
