import type { ListedLock } from '@x/redis-lock';
import type { JSX } from 'preact';
import { count, duration } from '../../format';
import { allowsWrites, useRead, write } from '../api';
import { Action } from '../parts/action';
import { Heading, matches, Search } from '../parts/basics';
import { Loaded } from '../parts/loaded';
import { type Column, column, counts, Table } from '../parts/table';
import type { Route } from '../route';

function Release({ name, owner, holder }: ListedLock): JSX.Element {
  async function release(): Promise<string> {
    const wasHeld = await write('forceRelease', { lock: name, owner });
    return wasHeld
      ? `${name} was released.`
      : 'That holder had let go already. Nothing was changed.';
  }
  return (
    <Action
      label="Force release"
      question={`Force the release of ${name}?`}
      isDestructive
      run={release}
    >
      The next waiter gets it at once.{' '}
      {holder ? `Process ${holder.pid} on ${holder.host}` : 'The holder'} is not stopped, and learns
      of it only at its next renewal, so until then two may work side by side. If the lock has
      changed hands meanwhile, nothing happens.
    </Action>
  );
}

const COLUMNS: Column<ListedLock>[] = [
  column('Lock', ({ name }) => <strong>{name}</strong>),
  column('Host', ({ holder }) => holder?.host ?? <span class="muted">not known</span>),
  { title: 'Process', isNumeric: true, cell: ({ holder }) => holder?.pid ?? '–' },
  { title: 'Held for', isNumeric: true, cell: ({ holder }) => duration(holder?.heldMs) },
  { title: 'Lease left', isNumeric: true, cell: ({ remainingMs }) => duration(remainingMs) },
  counts('Waiters', ({ waitingCalls }) => waitingCalls),
  ...(allowsWrites
    ? [{ title: 'Action', isNumeric: true, cell: (lock: ListedLock) => <Release {...lock} /> }]
    : []),
];

export function Locks({ query }: Pick<Route, 'query'>): JSX.Element {
  return (
    <>
      <Heading title="Locks">
        <Search label="Filter by name" name="q" query={query} />
      </Heading>
      <Loaded from={useRead('locks', {})}>
        {({ items, hasMore }) => (
          <>
            {hasMore && (
              <p class="notice warn">
                More than {count(items.length)} locks are held. These are some of them.
              </p>
            )}
            <Table
              rows={items.filter(({ name }) => matches(name, query))}
              columns={COLUMNS}
              keyOf={({ name }) => name}
              empty={items.length > 0 ? 'No held lock matches.' : 'No lock is held at this moment.'}
            />
          </>
        )}
      </Loaded>
    </>
  );
}
