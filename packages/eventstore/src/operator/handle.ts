import { setTimeout as sleep } from 'node:timers/promises';
import {
  backoffMs,
  checkDuration,
  checkInteger,
  checkKnownOptions,
  checkOptions,
  checkSignal,
  checkTime,
  type OptionNames,
} from '@x/redis-core';
import type { StoreContext } from '../context';
import { storeError } from '../errors';
import type { PartitionKeys } from '../keys';
import type { Position } from '../position';
import { Checkpoints } from '../store/checkpoints';
import { parseCursor } from '../store/cursor';
import { readStatus } from '../store/status';
import type { DomainEvent } from '../types';
import { reset } from './reset';
import { offsetBefore } from './seek';
import type { SubscriptionHandle, SubscriptionStatus, WaitOptions } from './types';

const WAIT_OPTIONS: OptionNames<WaitOptions> = { timeoutMs: true, signal: true };
/** How long `pause` waits for running handlers. One that hangs must not hang the operator too. */
const PAUSE_WAIT_MS = 1000;

export function createHandle(store: StoreContext<DomainEvent>, name: string): SubscriptionHandle {
  const checkpoints = new Checkpoints(store, name);
  const { partitions } = store.keys;
  const inEach = <T>(work: (keys: PartitionKeys) => Promise<T>): Promise<T[]> =>
    Promise.all(partitions.map(work));

  async function status(): Promise<SubscriptionStatus> {
    await store.layout.check();
    return readStatus(store, name);
  }

  /** With a mistyped name, an operator would otherwise believe that the real one had obeyed. */
  async function assertExists(): Promise<void> {
    if ((await status()).exists) return;
    const message = `The store "${store.name}" has no subscription "${name}". subscriptions() lists those that it has.`;
    throw storeError('SUBSCRIPTION_NOT_FOUND', message, { subscription: name });
  }

  async function waitFor(text: string, options: WaitOptions = {}): Promise<void> {
    const cursor = parseCursor('cursor', text, partitions.length);
    checkKnownOptions('waitFor', options, WAIT_OPTIONS);
    const { timeoutMs = 10_000, signal } = options;
    const ms = checkDuration('timeoutMs', timeoutMs, { min: 1, max: Infinity });
    return store.waiters.wait(checkpoints, cursor, ms, checkSignal(signal));
  }

  async function setPaused(isPaused: boolean): Promise<void> {
    await assertExists();
    await inEach((keys) => checkpoints.setPaused(keys, isPaused));
  }

  async function pause(): Promise<void> {
    await setPaused(true);
    const endsAt = performance.now() + PAUSE_WAIT_MS;
    for (let attempt = 0; performance.now() < endsAt; attempt++) {
      // The pause is stored, so a failure to look must not say that nothing was written.
      const seen = await status().catch(() => undefined);
      if (seen?.partitions.every(({ owner }) => owner === undefined)) return;
      await sleep(backoffMs(attempt, { firstMs: 5, maxMs: 100 }));
    }
  }

  async function skip(position: Position): Promise<void> {
    checkOptions('position', position);
    const max = partitions.length - 1;
    const partition = checkInteger('position.partition', position.partition, { max });
    const offset = checkInteger('position.offset', position.offset, { min: 1 });
    await assertExists();
    const reply = await checkpoints.skip(partitions[partition] as PartitionKeys, offset);
    if (reply[0] === 'REFUSED') {
      const message = `Subscription "${name}" has handled partition ${partition} up to offset ${reply[1]}, and is not failing on offset ${offset}. Only the next entry can be skipped, when its handler fails or hangs on it alone, or the subscription is paused.`;
      throw storeError('SKIP_REFUSED', message, { subscription: name, partition, offset });
    }
  }

  async function seek(time: Date | number): Promise<void> {
    const ms = checkTime('time', time);
    await assertExists();
    const offsets = await inEach((keys) => offsetBefore(store, keys, ms));
    await reset(store, checkpoints, undefined, offsets);
  }

  async function resetAll(clear: (() => unknown) | undefined): Promise<void> {
    await assertExists();
    await reset(store, checkpoints, clear);
  }

  /** The partitions are in different slots, so all are asked before any is deleted. */
  async function remove(): Promise<boolean> {
    await store.layout.check();
    for (const isTrial of [true, false]) {
      const outcomes = await inEach((keys) => checkpoints.delete(keys, isTrial));
      if (outcomes.includes('IN_USE')) {
        const message = `A process runs or resets the subscription "${name}". Close it there first. One that died counts until its leaseMs is over.`;
        throw storeError('SUBSCRIPTION_IN_USE', message, { subscription: name });
      }
      if (isTrial && !outcomes.includes('FREE')) return false;
    }
    return true;
  }

  return {
    name,
    waitFor: (cursor, options) => store.call('waitFor', () => waitFor(cursor, options)),
    status: () => store.call('status', status),
    lag: () => store.call('lag', async () => (await status()).lag),
    pause: () => store.call('pause', pause),
    resume: () => store.call('resume', () => setPaused(false)),
    skip: (position) => store.call('skip', () => skip(position)),
    seek: (time) => store.call('seek', () => seek(time)),
    reset: (clear) => store.call('reset', () => resetAll(clear)),
    delete: () => store.call('delete', remove),
  };
}
