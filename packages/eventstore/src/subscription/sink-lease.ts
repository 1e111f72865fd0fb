import { withDeadline } from '@x/redis-core';
import type { PartitionKeys } from '../keys';
import type { Claimed } from '../store/checkpoints';
import { type Checkpoint, formatCursor, parseCursor } from '../store/cursor';
import { LogReader } from '../store/log-reader';
import type { DomainEvent, Sink, SinkPosition } from '../types';
import type { Handlers, SubscriptionContext } from './context';

const BEGINNING: Checkpoint = { offset: 0, mark: '' };

/** What a lease starts with. */
export interface Start<Event extends DomainEvent> {
  readonly start: Checkpoint;
  readonly handlers: Handlers<Event>;
}

/**
 * Brings a claimed checkpoint and the sink's position together. The sink decides, unless an operator
 * has moved the checkpoint. Gives `lost` if the log lacks its entry, and nothing if the claim is void.
 */
export async function startAtSink<Event extends DomainEvent>(
  { store, checkpoints }: SubscriptionContext<Event>,
  sink: Sink<Event>,
  keys: PartitionKeys,
  owner: string,
  [, offset, mark, , , state]: Claimed,
): Promise<Start<Event> | { lost: Checkpoint } | undefined> {
  const { partition } = keys;
  const count = store.keys.partitions.length;
  const inTime = <T>(work: Promise<T>): Promise<T> =>
    withDeadline(work, checkpoints.leaseMs, `The database of "${checkpoints.name}"`);
  const position = await inTime(sink.open({ source: `${count} ${store.name}`, partition }));
  const { cursor, isForeign } = position;
  let start = cursor === undefined ? BEGINNING : parseCursor('cursor', cursor, count);
  if (state !== 'moved') {
    const isLost = (await new LogReader(store, keys, 1).markAt(start.offset)) !== start.mark;
    if (isLost || isForeign) return { lost: { offset: start.offset || 1, mark: 'no' } };
  }
  // A sink that is behind where the skip began was restored, and still needs the events between.
  const skippedFrom = Number(/^skipped (\d+)$/.exec(state)?.[1] ?? Infinity);
  const isMoved =
    state === 'moved' ||
    (state === 'new' && cursor === undefined) ||
    (start.offset >= skippedFrom && start.offset < offset);
  if (isMoved) {
    // Asked after the position was read. So if we stall, a later owner's write makes ours fail.
    const progress = { handled: 0, read: BEGINNING, isAwaited: false };
    if ((await checkpoints.commitOffset(keys, owner, progress)) === 'LOST') return undefined;
    start = { offset, mark };
    const change = { events: [], cursor: formatCursor({ partition, offset, mark }) };
    await inTime(position.commit(change, { signal: store.lifecycle.signal }));
  }
  const isInStep = state === 'kept' && start.offset === offset;
  if (!isInStep && !(await checkpoints.followSink(keys, owner, start.offset))) return undefined;
  return { start, handlers: handlersOf(position, partition, inTime) };
}

function handlersOf<Event extends DomainEvent>(
  position: SinkPosition<Event>,
  partition: number,
  inTime: (work: Promise<boolean>) => Promise<boolean>,
): Handlers<Event> {
  const cursorOf = ({ offset, mark }: Checkpoint): string =>
    formatCursor({ partition, offset, mark });
  return {
    onEvents: (events, context, last) =>
      position.commit({ events, cursor: cursorOf(last) }, context),
    onErase: (erasure, context, entry) =>
      position.commit({ events: [], erasure, cursor: cursorOf(entry) }, context),
    onPassed: (context, last) => position.commit({ events: [], cursor: cursorOf(last) }, context),
    // A sink that cannot be asked cannot be written to either.
    isOutdated: async () => !(await inTime(position.isCurrent()).catch(() => true)),
  };
}
