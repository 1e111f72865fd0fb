import { type Redis, type Report, sharedError } from '@x/redis-core';
import { lockError } from '../errors';
import type { LockHandle } from '../handle/handle';

export interface Access {
  readonly key: string;
  readonly name: string;
  readonly action: 'get' | 'set';
}

/** For each caller that has read a value: the caller that has written it since, if one has. */
type Readers = Map<LockHandle, LockHandle | undefined>;

/** A lock may be held for days, so only its latest values are remembered. */
const MAX_VALUES = 1000;

const valuesByHolder = new WeakMap<LockHandle, Map<string, Readers>>();

/**
 * Catches the lost updates that a token cannot: those between holders that share a lock, and those
 * between a holder and the calls nested in it, which all have one token.
 */
export function checkAccess(
  { mistakes, report }: Redis,
  caller: LockHandle,
  { key, name, action }: Access,
): void {
  const { nesting } = caller.spec;
  if (nesting !== 'exclusive') {
    if (action === 'get') return;
    const kind = nesting === 'shared' ? 'the read side of a lock' : 'a semaphore';
    const message = `"${name}" was written under ${kind}, whose holders overlap, so its token fences nothing. Use a mutex.`;
    mistakes.once(kind, () => sharedError('INVALID_ARGUMENT', message, { argument: 'lock' }));
    return;
  }
  // Without the async context, a nested call that uses the outer handle looks like its parent.
  if (caller.settings.reentrant) caller.reportUnawaited();
  const readers = readersOf(caller.outermost, key);
  const writer = readers.get(caller);
  if (action === 'set') {
    if (writer) checkOverwrite(caller, writer, name, report);
    for (const reader of readers.keys()) readers.set(reader, caller);
  }
  for (const reader of readers.keys()) if (reader.isReleased) readers.delete(reader);
  readers.set(caller, undefined);
}

function readersOf(holder: LockHandle, key: string): Readers {
  const values = valuesByHolder.get(holder) ?? new Map<string, Readers>();
  const readers = values.get(key) ?? new Map();
  valuesByHolder.set(holder, values.set(key, readers));
  if (values.size > MAX_VALUES) values.delete(values.keys().next().value as string);
  return readers;
}

function checkOverwrite(
  caller: LockHandle,
  writer: LockHandle,
  name: string,
  report: Report,
): void {
  const lock = caller.name;
  const nested = writer.ancestorUnder(caller);
  if (!nested || nested.hasOverlapped) {
    const message = `"${name}" was not written: another withLock of "${lock}" ran beside this one, and has written it since this one read it. Await every nested call, or read the value again.`;
    throw lockError('LOCK_OVERLAP', message, { lock });
  }
  if (nested.isExplicitlyNested) return;
  // The nested call has finished. If it was awaited, the program is right and must keep working.
  const message = `"${name}" was overwritten without reading what a nested withLock of "${lock}" had stored. If that call was not awaited, its update is lost. If it was, nest it with lock.withLock(work).`;
  report(lockError('LOCK_OVERLAP', message, { lock }));
}
