import { encodeLastPart, encodePart } from '@x/redis-core';

/** An entry and its lease are in the slot of their id. All other keys are in the slot of the name. */
export class Keys {
  readonly stamp: string;
  readonly bloom: readonly [live: string, pending: string, upload: string];
  /** Tells local tiers what was invalidated. */
  readonly dropChannel: string;
  /** Tells waiters that a key's lease has ended. */
  readonly wakeChannel: string;
  readonly #entries: string;
  readonly #shared: string;

  constructor(namespace: string, name: string) {
    const shared = `${namespace}{${encodeLastPart(name)}}`;
    this.#shared = shared;
    this.#entries = `${namespace}${encodePart(name)}`;
    this.stamp = `${shared}:stamp`;
    this.bloom = [`${shared}:bloom`, `${shared}:bloom:pending`, `${shared}:bloom:upload`];
    this.dropChannel = `${shared}:drop`;
    this.wakeChannel = `${shared}:wake`;
  }

  entry(key: string): string {
    return `${this.#entries}:{${encodeLastPart(key)}}`;
  }

  lease(key: string): string {
    return `${this.entry(key)}:lease`;
  }

  tag(tag: string): string {
    return `${this.#shared}:tag:${encodeLastPart(tag)}`;
  }
}
