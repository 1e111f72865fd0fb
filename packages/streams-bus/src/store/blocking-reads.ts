import { Connections, type Port } from '@x/redis-core';
import type { Identity } from './consumer-store';

export type RawEntry = [streamId: string, fields: string[]];

type Streams = [stream: string, entries: RawEntry[]][];
type Connection = ReturnType<Connections['to']>;

/** Short, because only a read that is overdue shows that its connection has gone silent. */
const BLOCK_MS = 1000;

/** When the slot or the primary moves, the connection to its old server is of no more use. */
class OneConnection extends Connections {
  #current: Connection | undefined;

  override to(...node: Parameters<Connections['to']>): Connection {
    const connection = super.to(...node);
    if (connection !== this.#current) this.#current?.close();
    this.#current = connection;
    return connection;
  }
}

/** Reads streams of one slot, one read at a time, on a connection of its own. */
export class BlockingReads {
  readonly #port: Port;
  readonly #via = new OneConnection();

  constructor(port: Port) {
    this.#port = port;
  }

  /** Makes up to `count` new entries of each stream the consumer's. */
  readGroup(
    { group, consumer }: Identity,
    streams: string[],
    count: number,
    wait: boolean,
  ): Promise<Streams> {
    const start = ['XREADGROUP', 'GROUP', group, consumer, 'COUNT', String(count)];
    return this.#read(
      start,
      wait,
      streams,
      streams.map(() => '>'),
    );
  }

  /** Shows each stream's first entry after its cursor, and takes nothing. */
  watch(streams: string[], cursors: string[], wait: boolean): Promise<Streams> {
    return this.#read(['XREAD', 'COUNT', '1'], wait, streams, cursors);
  }

  /** Rejects the read in flight. */
  close(): void {
    this.#via.close();
  }

  async #read(start: string[], wait: boolean, streams: string[], ids: string[]): Promise<Streams> {
    const { reply } = await this.#port.send<Streams | Record<string, RawEntry[]> | null>(
      streams[0] as string,
      [...start, ...(wait ? ['BLOCK', String(BLOCK_MS)] : []), 'STREAMS', ...streams, ...ids],
      { via: this.#via, timeoutMs: BLOCK_MS + this.#port.commandTimeoutMs },
    );
    // RESP2 gives pairs, and RESP3 a map.
    return Array.isArray(reply) ? reply : Object.entries(reply ?? {});
  }
}
