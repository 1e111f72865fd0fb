import { randomUUID } from 'node:crypto';
import {
  type CloseOptions,
  checkDuration,
  checkFunction,
  invalidArgument,
  Lifecycle,
  MAX_TIMER_MS,
  type OptionNames,
  subscribe,
  Watchdog,
} from '@x/redis-core';
import { ByteSemaphore } from '../store/byte-semaphore';
import type { Store } from '../store/store';
import type { DomainEvent, Handler, SubscribeOptions, Subscription } from '../types';
import { Alarm } from './alarm';
import { Checkpoints } from './checkpoints';
import { type Crew, Follower } from './follower';
import { reset } from './reset';

const SUBSCRIBE_OPTIONS: OptionNames<SubscribeOptions> = {
  from: true,
  onErase: true,
  leaseMs: true,
};
/** How much a subscription's handlers hold at once of events that are larger than a page. */
const OVERSIZED_BYTES: number = 32 * 2 ** 20;

/** This process's part in a subscription. It follows its share of the partitions. */
export class Member<Event extends DomainEvent> {
  // Members sort by age, so a newcomer does not take the only partition from a working owner.
  readonly #id = `${Date.now()}:${randomUUID()}`;
  readonly #crew: Crew<Event>;
  readonly #from: 'beginning' | 'now';
  readonly #followers = new Map<number, Follower<Event>>();
  readonly #alarm = new Alarm();
  readonly #lifecycle: Lifecycle;

  constructor(
    store: Store<Event>,
    name: string,
    handler: Handler<Event>,
    options: SubscribeOptions = {},
  ) {
    store.port.mistakes.checkOptions('subscribe', options, SUBSCRIBE_OPTIONS);
    const { from = 'beginning', onErase, leaseMs = 10_000 } = options;
    if (from !== 'beginning' && from !== 'now') {
      throw invalidArgument('from', "'beginning' or 'now'", from);
    }
    const ms = checkDuration('leaseMs', leaseMs, { min: 100, max: MAX_TIMER_MS });
    let tenures = 0;
    this.#lifecycle = new Lifecycle(store.port, 'This subscription', {
      onClosing: () => {
        for (const follower of this.#followers.values()) follower.stop();
        this.#alarm.ring();
      },
      onDeadline: (reason) => this.interrupt(reason),
      onDrained: () => this.#crew.watchdog.rest(),
    });
    this.#from = from;
    this.#crew = {
      store,
      handler: checkFunction('handler', handler),
      onErase: onErase === undefined ? undefined : checkFunction('onErase', onErase),
      checkpoints: new Checkpoints(store.port, store.keys, name, ms),
      watchdog: new Watchdog(store.port.report),
      oversized: new ByteSemaphore(OVERSIZED_BYTES),
      nextOwner: () => `${this.#id}:${++tenures}`,
    };
  }

  get subscription(): Subscription {
    const { store, checkpoints, watchdog } = this.#crew;
    const operate = <T>(operation: string, work: () => Promise<T>): Promise<T> =>
      this.#lifecycle.run(() => store.operate(operation, work));
    return {
      lag: () => operate('lag', () => this.#lag('')),
      reset: (clear = () => undefined) =>
        operate('reset', () =>
          reset(checkpoints, store.keys.partitions, watchdog, checkFunction('clear', clear)),
        ),
      close: (options) => this.close(options),
      [Symbol.asyncDispose]: () => this.close(),
    };
  }

  async open(): Promise<void> {
    await this.#crew.store.layout.adopt();
    await this.#lag(this.#from);
  }

  /** Resolves once it is closed and has given everything up. Never rejects. */
  run(): Promise<void> {
    return this.#lifecycle.track(this.#attendUntilClosed());
  }

  close(options?: CloseOptions): Promise<void> {
    return this.#lifecycle.close(options);
  }

  interrupt(reason: Error): void {
    for (const follower of this.#followers.values()) follower.interrupt(reason);
  }

  async #lag(from: 'beginning' | 'now' | ''): Promise<number> {
    const { store, checkpoints } = this.#crew;
    const lags = await Promise.all(
      store.keys.partitions.map((keys) => checkpoints.open(keys, from)),
    );
    return lags.reduce((sum, lag) => sum + lag);
  }

  async #attendUntilClosed(): Promise<void> {
    const { store, checkpoints } = this.#crew;
    const stopListening = this.#listen();
    while (this.#lifecycle.isOpen) {
      // After a failure it keeps its share. The leases, not this list, keep owners apart.
      await checkpoints
        .attend(this.#id, checkpoints.leaseMs)
        .then((members) => this.#takeShare(members.sort()), store.port.report);
      await this.#alarm.pause(checkpoints.leaseMs / 3);
    }
    stopListening();
    const left = checkpoints.attend(this.#id, 0).catch(store.port.report);
    await Promise.all([left, ...Array.from(this.#followers.values(), ({ done }) => done)]);
  }

  #takeShare(members: readonly string[]): void {
    if (!this.#lifecycle.isOpen) return;
    for (const keys of this.#crew.store.keys.partitions) {
      const { partition } = keys;
      if (members[partition % members.length] !== this.#id) {
        this.#followers.get(partition)?.stop();
      } else if (!this.#followers.has(partition)) {
        const follower = new Follower(this.#crew, keys);
        this.#followers.set(partition, follower);
        void follower.done.then(() => {
          this.#followers.delete(partition);
          // It may have become ours again while the follower was stopping.
          this.#alarm.ring();
        });
      }
    }
  }

  #listen(): () => void {
    const { store, checkpoints } = this.#crew;
    const log = subscribe(store.port, store.keys.logChannel, {
      onMessage: (partition) => this.#followers.get(Number(partition))?.onLogGrown(),
      onSubscribed: () => {
        for (const follower of this.#followers.values()) follower.onLogGrown();
      },
    });
    const owners = subscribe(store.port, checkpoints.channel, {
      onMessage: (message) => {
        if (message === 'members') this.#alarm.ring();
        else this.#followers.get(Number(message))?.onOwnerChanged();
      },
      onSubscribed: () => this.#alarm.ring(),
    });
    return () => {
      log.close();
      owners.close();
    };
  }
}
