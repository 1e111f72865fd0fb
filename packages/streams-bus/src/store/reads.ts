import { type Connections, classify, type Redis } from '@x/redis-core';

export type RawEntry = [streamId: string, fields: string[]];

type EntriesByStream = [stream: string, entries: RawEntry[]][];

export interface Read {
  /** XREAD or XREADGROUP, up to its COUNT. */
  readonly command: readonly string[];
  /** Each stream, with the id to read after. */
  readonly cursors: readonly (readonly [stream: string, id: string])[];
  readonly blocks: boolean;
}

/** Short, because only a read that is overdue shows that its connection has gone silent. */
const BLOCK_MS = 1000;

/** Gives the entries of each stream that has any. Closing the connection rejects a read in flight. */
export async function readStreams(
  redis: Redis,
  connection: Connections,
  { command, cursors, blocks }: Read,
): Promise<Map<string, RawEntry[]>> {
  const streams = cursors.map(([stream]) => stream);
  const ids = cursors.map(([, id]) => id);
  const { reply } = await redis.send<EntriesByStream | Record<string, RawEntry[]> | null>(
    streams[0] as string,
    [...command, ...(blocks ? ['BLOCK', String(BLOCK_MS)] : []), 'STREAMS', ...streams, ...ids],
    { connections: connection, timeoutMs: BLOCK_MS + redis.commandTimeoutMs },
  );
  // RESP2 gives pairs, and RESP3 a map.
  return new Map(Array.isArray(reply) ? reply : Object.entries(reply ?? {}));
}

/** Each partition has a slot of its own, and a sharded server reads only one slot in a command. */
export async function canReadTogether(redis: Redis, streams: readonly string[]): Promise<boolean> {
  if (redis.kind !== 'single') return redis.kind === 'sentinel';
  const probe = ['EVAL', 'return 1', String(streams.length), ...streams];
  const canShare = await redis.send(streams, probe).then(
    () => true,
    (error: Error) => (classify(error.cause) === 'cross-slot' ? false : Promise.reject(error)),
  );
  redis.requireCommand('XREADGROUP');
  return canShare;
}
