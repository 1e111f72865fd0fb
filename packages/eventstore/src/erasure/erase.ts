import { checkBoolean, checkDuration, checkKnownOptions, type OptionNames } from '@x/redis-core';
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
    await store.snapshots.delete(aggregateId).catch((cause: unknown) => {
      const message = `The events of "${aggregateId}" are erased, but its snapshot may be left. Erase it again.`;
      throw storeError('OUTCOME_UNKNOWN', message, { cause });
    });
    return hadEvents;
  }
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
