import type { JSX } from 'preact';
import { problemsOfStore, type State, stateOf, worstOf } from '../../state';
import type { StoreRow, SubscriptionRow } from '../../system/views';
import { useRead } from '../api';
import { Heading, Link, matches, Search } from '../parts/basics';
import { Loaded } from '../parts/loaded';
import { StateBadge, urgencyOf } from '../parts/state';
import { type Column, column, counts, Table } from '../parts/table';
import type { Route } from '../route';

interface Row {
  readonly store: StoreRow;
  readonly subscription: SubscriptionRow | undefined;
}

function stateOfRow({ store, subscription }: Row): State {
  const own: State = subscription ? stateOf(subscription) : ['unknown', 'No subscription'];
  return worstOf(problemsOfStore(store)) ?? own;
}

const COLUMNS: Column<Row>[] = [
  column('Store', ({ store }) => <Link path={['stores', store.name]}>{store.name}</Link>),
  column('Subscription', ({ store, subscription: each }) =>
    each ? <Link path={['stores', store.name, each.name]}>{each.name}</Link> : '–',
  ),
  column('State', (row) => <StateBadge of={stateOfRow(row)} />),
  counts('Lag', ({ store, subscription }) => (store.error ? undefined : (subscription?.lag ?? 0))),
  counts('Processes', ({ store, subscription }) =>
    store.error ? undefined : (subscription?.processes ?? 0),
  ),
  counts('Partitions', ({ store }) => store.partitions),
];

export function SubscriptionTable(props: {
  stores: readonly StoreRow[];
  query: Route['query'];
  empty: string;
}): JSX.Element {
  const urgency = (row: Row): number => urgencyOf(stateOfRow(row));
  const rows = props.stores
    .flatMap((store) =>
      (store.subscriptions.length > 0 ? store.subscriptions : [undefined]).map((subscription) => ({
        store,
        subscription,
      })),
    )
    .filter((row) => matches(`${row.store.name} ${row.subscription?.name ?? ''}`, props.query))
    .sort((a, b) => urgency(a) - urgency(b));
  const keyOf = (row: Row): string => JSON.stringify([row.store.name, row.subscription?.name]);
  return <Table rows={rows} columns={COLUMNS} keyOf={keyOf} empty={props.empty} />;
}

export function Stores({ query }: Pick<Route, 'query'>): JSX.Element {
  return (
    <>
      <Heading title="Event stores">
        <Search label="Filter by name" name="q" query={query} />
      </Heading>
      <Loaded from={useRead('stores', {})}>
        {(stores) => (
          <SubscriptionTable
            stores={stores}
            query={query}
            empty={stores.length > 0 ? 'No store matches.' : 'No event store has been used yet.'}
          />
        )}
      </Loaded>
    </>
  );
}
