import { hash } from 'node:crypto';
import { corruptData } from '@x/redis-core';
import { busError, requestFailed } from '../errors';
import { allKeys, type RequestName, replyKey, requestKeys } from '../keys';
import { errorOf, expectOk, type Outgoing, type Partition } from './partition';

export interface OutgoingRequest {
  readonly partition: Partition;
  readonly group: string;
  readonly message: Outgoing;
  /** Who is told when the reply comes. */
  readonly waiter: string;
  readonly timeoutMs: number;
}

/**
 * `empty`: the handler returned `undefined`. `failed`: its result cannot be encoded. `dead`: the request
 * is a dead letter. The text is the encoded result, or the error's message.
 */
export type ReplyStatus = 'result' | 'empty' | 'failed' | 'dead' | 'cancelled';

export interface Reply {
  readonly status: ReplyStatus;
  readonly text: string;
}

/** A reply as replies.lua stores it. */
export interface StoredReply {
  readonly key: string;
  readonly value: string;
}

export function storedReply(
  partition: Partition,
  group: string,
  request: RequestName,
  { status, text }: Reply,
): StoredReply {
  return {
    key: replyKey(partition.keys, group, request),
    value: `${request.id} ${status} ${text}`,
  };
}

export function parseReply(value: string): Reply {
  const statusAt = value.indexOf(' ') + 1;
  const textAt = value.indexOf(' ', statusAt) + 1;
  return { status: value.slice(statusAt, textAt - 1) as ReplyStatus, text: value.slice(textAt) };
}

/** Ends the id of a request that can be repeated with a digest, by which a repeat is compared. */
export function withDigest<Message extends Outgoing>(message: Message): Message {
  const { id, requestId, payload } = message;
  return requestId ? { ...message, id: `${id}.${digestOf(id, payload)}` } : message;
}

function digestOf(salt: string, payload: string): string {
  return hash('sha256', salt + withSortedFields(payload)).slice(0, 16);
}

/** A codec's text stays as it is unless parsing keeps all of it, which it may not for a long number. */
function withSortedFields(payload: string): string {
  try {
    const value: unknown = JSON.parse(payload);
    if (JSON.stringify(value) !== payload) return payload;
    return JSON.stringify(value, (_, each: unknown) =>
      typeof each === 'object' && each !== null && !Array.isArray(each)
        ? Object.fromEntries(Object.entries(each).sort(([a], [b]) => (a < b ? -1 : 1)))
        : each,
    );
  } catch {
    return payload;
  }
}

/** An id with no digest matches every payload. */
function hasPayload(id: string, payload: string): boolean {
  const [salt = '', digest] = id.split('.');
  return digest === undefined || digest === digestOf(salt, payload);
}

/** Takes requests to one group on one partition. Gives for a repeat the id of the first message. */
export async function sendRequests(
  requests: readonly OutgoingRequest[],
  dedupeMs: number,
): Promise<(string | undefined | Error)[]> {
  const { partition, group } = requests[0] as OutgoingRequest;
  const { store, topic, stream, count } = partition;
  const keys = allKeys(partition.keys);
  const args = [count, group];
  for (const { message, waiter, timeoutMs } of requests) {
    const { requestId, id, payload, key, headers } = message;
    // The reply's key also keeps a resent command from adding the message again.
    const waitMs = Math.max(timeoutMs, store.redis.commandTimeoutMs);
    args.push(requestId, id, payload, key, headers, waiter, String(waitMs), String(dedupeMs));
    keys.push(replyKey(partition.keys, group, message));
    if (requestId) keys.push(...requestKeys(stream, requestId, undefined, key));
  }
  const [, rows] = expectOk(partition, await store.scripts.request(keys, args));
  return rows.map((row, index) => {
    if (row === null) return undefined;
    if (row[0] === 'REPEAT') {
      const [, id] = row;
      if (hasPayload(id, (requests[index] as OutgoingRequest).message.payload)) return id;
      const text = `Request ${id} to group "${group}" of "${topic}" has this requestId and key, and another payload. Nothing was added. Use a requestId of its own.`;
      return busError('REQUEST_MISMATCH', text, { topic, group, id });
    }
    if (row[0] === 'CORRUPT_DATA') return corruptData(row[1]);
    if (row[0] !== 'NOT_A_REQUEST') return errorOf(partition, row);
    return requestFailed(
      { topic, group, id: row[1] },
      'has no reply: its requestId and key were used for a publish, or for a request to another group. Use a requestId of its own.',
    );
  });
}

/** `lost` if Redis no longer has the request, as after a failover. */
export async function collectReply(
  { partition, group, message }: OutgoingRequest,
  id: string,
): Promise<Reply | 'waiting' | 'lost'> {
  const key = replyKey(partition.keys, group, message);
  const { reply } = await partition.store.scripts.collect([key], [id]);
  if (reply[0] === 'OK') return parseReply(reply[1]);
  return reply[0] === 'WAITING' ? 'waiting' : 'lost';
}
