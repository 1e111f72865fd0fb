import type { XRedisError } from '../data/errors';
import type { Driver, Sender, Server } from '../drivers/driver';
import { Link, type LinkPolicy } from './link';

/** A link to each server, over connections of our own that open on first need. */
export class Connections {
  protected readonly links = new Map<string, Link>();
  readonly #policy: LinkPolicy;
  #isClosed = false;

  /** Confirms what was sent on a connection so far, or gives the NOT_DURABLE error. */
  confirm?(connection: Sender, link: Link): Promise<XRedisError | undefined>;

  constructor(policy: LinkPolicy = { mayShare: false, blocksMs: 0 }) {
    this.#policy = policy;
  }

  get isClosed(): boolean {
    return this.#isClosed;
  }

  /** See {@link Link.progress}. */
  progressOf({ address }: Server): number | undefined {
    return this.links.get(address)?.progress;
  }

  linkTo(server: Server, driver: Driver): Link {
    const { address } = server;
    let link = this.links.get(address);
    if (!link) {
      link = new Link(server, driver, this.#policy, () => this.links.delete(address));
      this.links.set(address, link);
    }
    return link;
  }

  /** Rejects whatever is in flight, a blocking read included. */
  close(): void {
    this.#isClosed = true;
    for (const link of this.links.values()) link.abort('The connection was closed');
  }
}

/** The links for plain commands. They use the user's connection where the driver allows that. */
export class SharedConnections extends Connections {
  #isReleased = false;

  constructor() {
    super({ mayShare: true, blocksMs: 0 });
  }

  override linkTo(server: Server, driver: Driver): Link {
    const link = super.linkTo(server, driver);
    if (this.#isReleased) link.closeWhenIdle();
    return link;
  }

  /** Work that outlives `close` can still send, but leaves no connection open. */
  override close(): void {
    this.#isReleased = true;
    for (const link of this.links.values()) link.closeWhenIdle();
  }
}

/** For blocking reads of one slot. When that moves, the connection to its old server is closed. */
export class DedicatedConnection extends Connections {
  #current: Link | undefined;

  constructor() {
    super({ mayShare: false, blocksMs: Infinity });
  }

  override linkTo(server: Server, driver: Driver): Link {
    const link = super.linkTo(server, driver);
    if (link !== this.#current) this.#current?.abort('The slot has moved');
    this.#current = link;
    return link;
  }
}
