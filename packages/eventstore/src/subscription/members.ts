import { type Closable, type CloseOptions, detached, Lifecycle, type Redis } from '@x/redis-core';

interface Member {
  readonly lifecycle: Lifecycle;
  open(): Promise<void>;
  run(): Promise<void>;
  interrupt(reason: Error): void;
  flush(): Promise<void>;
}

interface Hooks {
  onClosing?(reason: Error): void;
  onDrained?(): void;
}

/** The lifecycle of a store or a repository, whose `close` also closes the subscriptions that it runs. */
export class Members {
  readonly lifecycle: Lifecycle;
  readonly #redis: Redis;
  readonly #running = new Set<Member>();

  constructor(redis: Redis, subject: string, hooks: Hooks = {}) {
    this.#redis = redis;
    this.lifecycle = new Lifecycle(redis, subject, {
      ...hooks,
      onClosing: (reason) => {
        hooks.onClosing?.(reason);
        for (const member of this.#running) void member.lifecycle.close({ drainMs: Infinity });
      },
      onDeadline: (reason) => {
        for (const member of this.#running) member.interrupt(reason);
      },
    });
  }

  get closable(): Closable {
    const close = async (options?: CloseOptions): Promise<void> => {
      await this.lifecycle.close(options);
      await Promise.all(Array.from(this.#running, (member) => member.flush()));
    };
    return { close, [Symbol.asyncDispose]: () => close() };
  }

  /** A repository's member also ends with its store, which is the `parent`. */
  async start(member: Member, parent?: Members): Promise<void> {
    const owners = parent ? [this, parent] : [this];
    await member.open();
    for (const { lifecycle } of owners) lifecycle.assertOpen();
    const done = detached(() => member.run()).finally(this.#redis.keepAlive());
    for (const owner of owners) {
      owner.#running.add(member);
      void owner.lifecycle.track(done).finally(() => owner.#running.delete(member));
    }
  }
}
