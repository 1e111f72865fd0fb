import { encodeLastPart } from '@x/redis-core';

/** A workflow's keys share a slot, so that a run and its place in the indexes change together. */
export class Keys {
  readonly live: string;
  /** Also the channel on which a run's id is published when it finishes or gets stuck. */
  readonly ended: string;
  readonly workers: string;
  /** Never exists. A script that declares it does not run in a migrating slot, so it may empty a key. */
  readonly absent: string;
  readonly #stem: string;

  constructor(namespace: string, workflow: string) {
    this.#stem = `${namespace}{${encodeLastPart(workflow)}}:`;
    this.live = `${this.#stem}live`;
    this.ended = `${this.#stem}ended`;
    this.workers = `${this.#stem}workers`;
    this.absent = `${this.#stem}absent`;
  }

  run(id: string): string {
    return `${this.#stem}run:${encodeLastPart(id)}`;
  }

  /** Also the channel of that version's workers. */
  due(version: number): string {
    return `${this.#stem}due:${version}`;
  }

  /** In the order in which run.lua names them. */
  ofRun(id: string, version: number): string[] {
    return [this.run(id), this.due(version), this.live, this.ended, this.absent];
  }
}

export function definitionsKey(namespace: string): string {
  return `${namespace}definitions`;
}
