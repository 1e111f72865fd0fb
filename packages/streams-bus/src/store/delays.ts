import { allKeys, debounceKey, delayedKeys, receiptKey, requestKeys, scheduleKeys } from '../keys';
import type { Published } from '../types';
import { expectOk, flag, type Outgoing, type Partition, resultsOf } from './partition';
import type { History, ScheduleRow } from './scripts';

export interface Delayed extends Outgoing {
  /** Epoch milliseconds, or `+` and a delay. It is '' for a message that is not delayed. */
  readonly when: string;
  readonly debounceId: string;
}

export interface StoredSchedule {
  readonly name: string;
  readonly timing: string;
  readonly payload: string;
  readonly headers: string;
}

type FoundSchedule = StoredSchedule & { readonly after: number };

export interface Promotion {
  /** Until there is more to do, if anything waits. */
  readonly promoteInMs: number | null;
  /** The server's time. */
  readonly now: number;
  readonly dueSchedules: readonly ScheduleRow[];
  /** Since when schedules have been worked on without a break. */
  readonly since: number;
  readonly history: History;
}

/** What to do about a schedule that is due. */
export interface Firing {
  readonly ticks: readonly number[];
  /** The time up to which its ticks are then dealt with. */
  readonly after: number;
  readonly lookAgainAt: number;
}

/** How long after its deadline a command may still come out of a stalled connection. */
const STRAGGLER_MS = 60_000;

export async function delay(
  partition: Partition,
  messages: readonly Delayed[],
  dedupeMs: number,
): Promise<{ results: (Published | Error)[]; promoteInMs: number | null }> {
  const { store, stream, count } = partition;
  const receipt = receiptKey(stream, 'stored', (messages[0] as Delayed).id);
  const keys = [...allKeys(partition.keys), receipt];
  const args = [count, String(dedupeMs), String(store.redis.commandTimeoutMs + STRAGGLER_MS)];
  for (const {
    requestId,
    position,
    id,
    payload,
    key,
    headers,
    extras,
    when,
    debounceId,
  } of messages) {
    args.push(requestId, id, payload, key, headers, extras, when, flag(debounceId !== ''));
    if (requestId) keys.push(...requestKeys(stream, requestId, position, key));
    if (debounceId) keys.push(debounceKey(stream, debounceId, key));
  }
  const [, firstIds, promoteInMs] = expectOk(partition, await store.scripts.delay(keys, args));
  return { results: resultsOf(messages, keys, firstIds), promoteInMs };
}

/** The id of the message that has this request id and key. */
export async function idOfRequest(
  { store, stream }: Partition,
  requestId: string,
  key: string,
): Promise<string | null> {
  const [, record] = requestKeys(stream, requestId, undefined, key);
  return (await store.redis.send<string | null>(record, ['GET', record])).reply;
}

export async function cancel(partition: Partition, id: string, dedupeMs: number): Promise<boolean> {
  const { store, keys, stream, count } = partition;
  const outcome = await store.scripts.cancel(
    [...allKeys(keys), receiptKey(stream, 'cancelled', id)],
    [count, id, String(Math.max(dedupeMs, store.redis.commandTimeoutMs))],
  );
  return expectOk(partition, outcome)[0] === 'OK';
}

export async function firstDelayed(
  partition: Partition,
  limit: number,
): Promise<{ partition: Partition; id: string; dueAt: number }[]> {
  const { store, keys, count } = partition;
  const outcome = await store.scripts.listDelayed(allKeys(keys), [count, String(limit)]);
  return expectOk(partition, outcome)[1].map(([id, dueAt]) => ({ partition, id, dueAt }));
}

/** Reads what `packBody` in delayed.lua wrote. Nothing if the message has fallen due or was cancelled. */
export async function readDelayed(
  { store, keys }: Partition,
  id: string,
): Promise<{ key: string; payload: string } | undefined> {
  const [, bodies] = delayedKeys(keys);
  const { reply } = await store.redis.send<string | null>(bodies, ['HGET', bodies, id]);
  if (reply === null) return undefined;
  const header = reply.split(' ', 4);
  const [, requestIdBytes = 0, keyBytes = 0, headersBytes = 0] = header.map(Number);
  const rest = Buffer.from(reply).subarray(header.join(' ').length + 1 + requestIdBytes);
  return {
    key: rest.toString('utf8', 0, keyBytes),
    payload: rest.toString('utf8', keyBytes + headersBytes),
  };
}

export async function promote(partition: Partition): Promise<Promotion> {
  const { store, keys, count } = partition;
  const all = [...allKeys(keys), ...scheduleKeys(keys)];
  const outcome = await store.backgroundScripts.promote(all, [count]);
  const [, promoteInMs, now, dueSchedules, since, history] = expectOk(partition, outcome);
  return { promoteInMs, now, dueSchedules, since, history };
}

export async function fire(
  partition: Partition,
  { now, dueSchedules }: Promotion,
  firings: readonly Firing[],
): Promise<void> {
  const { store, index, count } = partition;
  const args = [count, String(index), String(now)];
  for (const [n, [name, timing, storedAfter]] of dueSchedules.entries()) {
    const { ticks, after, lookAgainAt } = firings[n] as Firing;
    args.push(name, timing ?? '', storedAfter ?? '', `${after}`, `${lookAgainAt}`, ticks.join(' '));
  }
  expectOk(partition, await store.backgroundScripts.fire(keysOf(partition), args));
}

/** With `lostAfter`, it only restores a schedule that is missing, from that time. */
export async function putSchedule(
  partition: Partition,
  { name, timing, payload, headers }: StoredSchedule,
  lostAfter?: number,
): Promise<{ promoteInMs: number | null; now: number; history: History; wasMissing: boolean }> {
  const args = [partition.count, name, timing, payload, headers, String(lostAfter ?? '')];
  const outcome = await partition.store.scripts.schedule(keysOf(partition), args);
  const [, promoteInMs, now, history, wasMissing] = expectOk(partition, outcome);
  return { promoteInMs, now, history, wasMissing: wasMissing === 1 };
}

export async function removeSchedule(partition: Partition, name: string): Promise<boolean> {
  const { store, count } = partition;
  const outcome = await store.scripts.unschedule(keysOf(partition), [count, name]);
  return expectOk(partition, outcome)[0] === 'OK';
}

/** It may give a schedule twice, as SCAN does. */
export async function* readSchedules(partition: Partition): AsyncIterable<FoundSchedule> {
  const { store, count } = partition;
  let cursor = '0';
  do {
    const outcome = await store.scripts.listSchedules(keysOf(partition), [count, cursor]);
    const [, next, names] = expectOk(partition, outcome);
    for (const found of await Promise.all(names.map((name) => readSchedule(partition, name))))
      if (found) yield found;
    cursor = next;
  } while (cursor !== '0');
}

/** One command for each, since a payload can be large. */
export async function readSchedule(
  { store, keys }: Partition,
  name: string,
): Promise<FoundSchedule | undefined> {
  const [hash] = scheduleKeys(keys);
  const fields = ['timing', 'payload', 'headers', 'after'].map((field) => `${field}:${name}`);
  type Fields = [timing: string | null, payload: string, headers: string, after: string];
  const { reply } = await store.redis.send<Fields>(hash, ['HMGET', hash, ...fields]);
  const [timing, payload, headers, after] = reply;
  return timing === null ? undefined : { name, timing, payload, headers, after: Number(after) };
}

function keysOf({ keys }: Partition): string[] {
  return [...keys, ...scheduleKeys(keys)];
}
