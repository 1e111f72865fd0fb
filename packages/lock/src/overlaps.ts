import type { Report } from '@x/redis-core';
import { lockError } from './errors';
import type { Handle } from './local/handle';

/** For each caller that has read a value: the caller that has written it since, if one has. */
type Readers = Map<Handle, Handle | undefined>;

/** A lock may be held for days, so only its latest values are remembered. */
const MAX_VALUES = 1000;

const valuesByHolder = new WeakMap<Handle, Map<string, Readers>>();

/**
 * Guards a fenced value against a lost update between a holder and the calls nested in it. They all
 * have one token, so Redis cannot tell them apart. Throws LOCK_OVERLAP in place of such a write.
 */
export function noteAccess(
  caller: Handle,
  key: string,
  name: string,
  action: 'get' | 'set',
  report: Report,
): void {
  const readers = readersOf(caller.outermost, key);
  const writer = readers.get(caller);
  if (action === 'set') {
    if (writer) checkOverwrite(caller, writer, name, report);
    for (const reader of readers.keys()) readers.set(reader, caller);
  }
  for (const reader of readers.keys()) if (reader.isReleased) readers.delete(reader);
  readers.set(caller, undefined);
}

function readersOf(holder: Handle, key: string): Readers {
  const values = valuesByHolder.get(holder) ?? new Map<string, Readers>();
  const readers = values.get(key) ?? new Map();
  valuesByHolder.set(holder, values.set(key, readers));
  if (values.size > MAX_VALUES) values.delete(values.keys().next().value as string);
  return readers;
}

function checkOverwrite(caller: Handle, writer: Handle, name: string, report: Report): void {
  const lock = caller.name;
  const nested = writer.ancestorUnder(caller);
  if (!nested || nested.hasOverlapped) {
    const message = `"${name}" was not written: another withLock of "${lock}" ran beside this one, and has written it since this one read it. Await every nested call, or read the value again.`;
    throw lockError('LOCK_OVERLAP', message, { lock });
  }
  if (nested.isExplicit) return;
  // The nested call has finished. If it was awaited, the program is right and must keep working.
  const message = `"${name}" was overwritten without reading what a nested withLock of "${lock}" had stored. If that call was not awaited, its update is lost. If it was, nest it with lock.withLock(work).`;
  report(lockError('LOCK_OVERLAP', message, { lock }));
}
