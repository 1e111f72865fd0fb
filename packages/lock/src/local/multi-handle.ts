import { linkSignals } from '@x/redis-core';
import type { LockLost } from '../errors';
import type { MultiLock, NestedLockOptions } from '../types';
import { type Handle, OWN_SIGNAL } from './handle';

/** Several handles as one. */
export class MultiHandle implements MultiLock {
  readonly tokens: Readonly<Record<string, number>>;
  declare readonly signal: AbortSignal;
  readonly #handles: readonly Handle[];
  #signal: AbortSignal | undefined;
  #lost: Handle | undefined;

  /** Takes all the locks, in order, or none. */
  static async take<Item>(
    gates: readonly Item[],
    takeOne: (gate: Item) => Promise<Handle | undefined>,
  ): Promise<MultiHandle | undefined> {
    const handles: Handle[] = [];
    let all: MultiHandle | undefined;
    try {
      for (const gate of gates) {
        const handle = await takeOne(gate);
        if (!handle) return undefined;
        handles.push(handle);
      }
      // An early one can be lost during the wait for a later one.
      for (const handle of handles) handle.assertHeld();
      all = new MultiHandle(handles);
      return all;
    } finally {
      if (!all) await new MultiHandle(handles).finish(true);
    }
  }

  private constructor(handles: readonly Handle[]) {
    this.#handles = handles;
    Object.defineProperty(this, 'signal', OWN_SIGNAL);
    this.tokens = Object.fromEntries(handles.map(({ name, token }) => [name, token as number]));
  }

  get handles(): readonly Handle[] {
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
    return (this.handles[0] as Handle).site.nest(this, work, options);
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

  async finish(isUnused: boolean): Promise<boolean> {
    const wereHeld = await Promise.all(this.handles.map((handle) => handle.finish(isUnused)));
    this.#lost = this.handles[wereHeld.indexOf(false)];
    return !this.#lost;
  }

  /** Only after `finish` has answered false. */
  lossReason(): LockLost {
    return (this.#lost as Handle).lossReason();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all(this.handles.map((handle) => handle[Symbol.asyncDispose]()));
  }
}
