import { linkSignals } from '@x/redis-core';
import type { LockLost } from '../errors';
import type { MultiLock, NestedLockOptions } from '../types';
import { runNested } from './calls';
import { finished, type LockHandle, OWN_SIGNAL } from './handle';

/** Several handles as one. */
export class MultiLockHandle implements MultiLock {
  readonly tokens: Readonly<Record<string, number>>;
  declare readonly signal: AbortSignal;
  readonly #handles: readonly LockHandle[];
  #signal: AbortSignal | undefined;
  #lost: LockHandle | undefined;

  /** Takes all the locks, in order, or none. */
  static async take<Item>(
    items: readonly Item[],
    takeOne: (item: Item) => Promise<LockHandle | undefined>,
  ): Promise<MultiLockHandle | undefined> {
    const handles: LockHandle[] = [];
    let all: MultiLockHandle | undefined;
    try {
      for (const item of items) {
        const handle = await takeOne(item);
        if (!handle) return undefined;
        handles.push(handle);
      }
      // An early one can be lost during the wait for a later one.
      for (const handle of handles) handle.assertHeld();
      all = new MultiLockHandle(handles);
      return all;
    } finally {
      if (!all) await finished(new MultiLockHandle(handles), true);
    }
  }

  private constructor(handles: readonly LockHandle[]) {
    this.#handles = handles;
    Object.defineProperty(this, 'signal', OWN_SIGNAL);
    this.tokens = Object.fromEntries(handles.map(({ name, token }) => [name, token as number]));
  }

  get handles(): readonly LockHandle[] {
    return this.#handles;
  }

  readSignal(): AbortSignal {
    this.#signal ??= linkSignals(this.handles.map(({ signal }) => signal)).signal;
    return this.#signal;
  }

  toJSON(): object {
    return { tokens: this.tokens };
  }

  withLock<T>(work: (lock: this) => T, options?: NestedLockOptions): Promise<Awaited<T>> {
    return runNested((this.handles[0] as LockHandle).lease, work, options, (settings, deadline) =>
      MultiLockHandle.take(this.handles, (handle) => handle.nest(settings, deadline)),
    );
  }

  assertHeld(): void {
    for (const handle of this.handles) handle.assertHeld();
  }

  async extend(ms: number): Promise<void> {
    await Promise.all(this.handles.map((handle) => handle.extend(ms)));
  }

  async release(): Promise<boolean> {
    return (await Promise.all(this.handles.map((handle) => handle.release()))).every(Boolean);
  }

  finish(isUnused: boolean, answer: (wasHeld: boolean) => void): void {
    void Promise.all(this.handles.map((handle) => finished(handle, isUnused))).then((wereHeld) => {
      this.#lost = this.handles[wereHeld.indexOf(false)];
      answer(!this.#lost);
    });
  }

  /** Only after `finish` has answered false. */
  lossReason(): LockLost {
    return (this.#lost as LockHandle).lossReason();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all(this.handles.map((handle) => handle[Symbol.asyncDispose]()));
  }
}
