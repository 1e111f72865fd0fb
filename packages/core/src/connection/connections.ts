import type { XRedisError } from '../data/errors';
import type { Connection } from './connection';
import { Link, type LinkPolicy } from './link';
import type { Server } from './server';

/** Long enough for objects that are made for each request to find their connection still open. */
export const IDLE_MS = 3000;

/** A link to each server, which opens a connection on first need. */
export class Connections {
  isClosed = false;
  readonly #links = new Map<string, Link>();
  readonly #policy: LinkPolicy;

  /** Confirms what was sent on a connection so far, or gives the NOT_DURABLE error. */
  confirm?(connection: Connection, link: Link): Promise<XRedisError | undefined>;

  /** For blocking reads, give `blocksMs: Infinity`. */
  constructor({ blocksMs = 0, keepsIdleMs = () => IDLE_MS }: Partial<LinkPolicy> = {}) {
    this.#policy = { blocksMs, keepsIdleMs };
  }

  /** See {@link Link.progress}. */
  progressOf(server: Server, database: number): number | undefined {
    const link = this.#links.get(keyOf(server, database));
    return link ? link.progress : 0;
  }

  linkTo(server: Server, database: number): Link {
    const key = keyOf(server, database);
    let link = this.#links.get(key);
    if (!link) {
      link = new Link(server, database, this.#policy, () => this.#links.delete(key));
      this.#links.set(key, link);
    }
    return link;
  }

  /** Rejects whatever is in flight, a blocking read included. */
  close(): void {
    this.isClosed = true;
    for (const link of this.#links.values()) link.abort('The connection was closed');
  }
}

function keyOf({ address }: Server, database: number): string {
  return database === 0 ? address : `${address}/${database}`;
}
