import {
  type Command,
  Connections,
  MAX_TIMER_MS,
  type Outcome,
  type Port,
  type Script,
} from '@x/redis-core';

const BYTES_PER_TIMEOUT: number = 4 * 2 ** 20;

/**
 * How subscriptions reach Redis. They use the caller's connection until a call on it runs out
 * of time. It may then be silent for good, and only a connection of our own can be replaced.
 */
export class Lifeline {
  readonly #port: Port;
  readonly #connections = new Connections();
  #via: Connections | undefined;

  constructor(port: Port) {
    this.#port = port;
  }

  /** A reply of `largeBytes` comes on a connection of our own, and has more time to arrive. */
  run<Reply>(
    script: Script,
    keys: readonly string[],
    args: Command,
    largeBytes?: number,
  ): Promise<Outcome<Reply>> {
    if (largeBytes !== undefined) {
      const timeouts = Math.ceil(largeBytes / BYTES_PER_TIMEOUT);
      const timeoutMs = Math.min(timeouts * this.#port.commandTimeoutMs, MAX_TIMER_MS);
      return this.#port.run<Reply>(script, keys, args, { via: this.#connections, timeoutMs });
    }
    return this.#watch(this.#port.run<Reply>(script, keys, args, { via: this.#via }));
  }

  write(key: string, command: Command, ifUnknown: string): Promise<Outcome> {
    return this.#watch(this.#port.send(key, command, { via: this.#via, ifUnknown }));
  }

  close(): void {
    this.#connections.close();
  }

  async #watch<T>(call: Promise<T>): Promise<T> {
    // A timer can fire a little early by this clock.
    const lateAt = performance.now() + this.#port.commandTimeoutMs * 0.9;
    try {
      return await call;
    } catch (error) {
      if (performance.now() >= lateAt) this.#via = this.#connections;
      throw error;
    }
  }
}
