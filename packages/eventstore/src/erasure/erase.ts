import { checkBoolean, checkDuration, checkKnownOptions, type OptionNames } from '@x/redis-core';
import { assertSameHistory } from '../archive/move';
import type { StoreContext } from '../context';
import { isXRedisError, storeError } from '../errors';
import type { DomainEvent, EraseOptions } from '../types';
import { awaitSubscriptions, type Blockers } from './subscriptions';
import { findUnnotedSnapshots } from './unnoted-snapshots';

const ERASE_OPTIONS: OptionNames<EraseOptions> = { waitMs: true, force: true };

/** True if the aggregate had events. */
export async function erase(
  store: StoreContext<DomainEvent>,
  aggregateId: string,
  options: EraseOptions = {},
): Promise<boolean> {
  const { waitMs = 5000, force = false } = checkKnownOptions('erase', options, ERASE_OPTIONS);
  const endsAt = performance.now() + checkDuration('waitMs', waitMs, { max: Infinity });
  const isForced = checkBoolean('force', force);
  await store.layout.check();
  const keys = store.keys.of(aggregateId);
  // Redis may have been restored to a time before its first run, so format 1 proves nothing.
  const mayHaveRows = store.archived.isGiven || (await store.archived.end(keys)) !== undefined;
  const hasRows = mayHaveRows && (await assertSameHistory(store, keys));
  const unnoted = await findUnnotedSnapshots(store, aggregateId).catch((error: unknown) => {
    if (!isForced) throw error;
    store.redis.report(error);
    return { keys: [], isAnyInDoubt: true };
  });
  if (!isForced && (unnoted.isAnyInDoubt || (await store.snapshots.isAnyOutOfReach()))) {
    throw blocked(aggregateId, { behind: [], withoutOnErase: [] }, true);
  }
  for (;;) {
    // An append after this check changes the version, and we start again.
    const version = isForced ? undefined : await versionOf(store, aggregateId);
    const found = version && (await awaitSubscriptions(store, aggregateId, version, endsAt));
    if (typeof found === 'object') throw blocked(aggregateId, found, false);
    // With nobody to miss an append, any version will do. A busy aggregate never keeps one for long.
    const expected = found === 'none' ? undefined : version;
    // These go first, since a repeat could not recognise them once the events are gone.
    await Promise.all(unnoted.keys.map((key) => store.scripts.deleteSnapshot([key], [])));
    const hadEvents = await store.aggregates.erase(aggregateId, expected);
    if (hadEvents === 'changed') continue;
    const copies = [
      store.snapshots.delete(aggregateId),
      eraseArchived(store, aggregateId, hasRows),
    ];
    await Promise.all(copies).catch((cause: unknown) => {
      const message = `Aggregate "${aggregateId}" is erased from Redis, but its snapshot or archived events may be left. Erase it again.`;
      throw storeError('OUTCOME_UNKNOWN', message, { cause });
    });
    return hadEvents;
  }
}

/** A run may have copied events that were still in Redis, so in format 2 this is never left out. */
async function eraseArchived(
  store: StoreContext<DomainEvent>,
  id: string,
  hasRows: boolean,
): Promise<void> {
  const keys = store.keys.of(id);
  if (!hasRows && !(await store.archived.end(keys))) return;
  await store.archived.call((each) => each.erase(keys.log, id));
}

function versionOf(store: StoreContext<DomainEvent>, aggregateId: string): Promise<number> {
  return store.aggregates.version(aggregateId).catch((error: unknown) => {
    if (isXRedisError(error, 'AGGREGATE_ERASED')) return 0;
    throw error;
  });
}

function blocked(aggregateId: string, blockers: Blockers, hasSnapshots: boolean): Error {
  const { behind, withoutOnErase } = blockers;
  const quoted = (names: string[]): string => names.map((name) => `"${name}"`).join(', ');
  const reasons = [
    behind.length > 0 &&
      `Subscriptions that have not had its last event: ${quoted(behind)}. Let them catch up, or raise waitMs.`,
    withoutOnErase.length > 0 &&
      `Subscriptions with no onErase: ${quoted(withoutOnErase)}. Give them one, which may do nothing.`,
    hasSnapshots &&
      'It may have a snapshot that cannot be reached or recognised from here. Erase it through the repository that keeps its snapshots.',
  ];
  const message = `Aggregate "${aggregateId}" was not erased. ${reasons.filter(Boolean).join(' ')} Or pass force: true.`;
  return storeError('ERASE_BLOCKED', message, { aggregateId, ...blockers });
}
