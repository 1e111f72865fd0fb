import type { JSX } from 'preact';
import type { EventView } from '../../system/views';
import { useRead } from '../api';
import { Empty, Heading, Link, Loaded, Search, Section, Texts, Time } from '../parts/basics';
import type { Route } from '../route';
import { SubscriptionTable } from './stores';

type OfStore = Pick<Route, 'query'> & { readonly store: string };

function Event({ version, type, recordedAt, id, data, metadata }: EventView): JSX.Element {
  return (
    <details>
      <summary>
        <span class="muted">{version}</span>
        <strong>{type}</strong>
        <code class="brief">{data}</code>
        <span class="muted">
          <Time at={recordedAt} />
        </span>
      </summary>
      <Texts
        of={{
          Data: data,
          Metadata: metadata,
          Recorded: new Date(recordedAt).toISOString(),
          Id: id,
        }}
      />
    </details>
  );
}

function Events({ store, id, query: { from } }: OfStore & { id: string }): JSX.Element {
  return (
    <Loaded from={useRead('events', { store, id, from })}>
      {({ items, hasMore }) =>
        items.length === 0 ? (
          <Empty>This aggregate has no such events. It may have been erased.</Empty>
        ) : (
          <div class="card">
            {items.map((event) => (
              <Event key={event.id} {...event} />
            ))}
            {(hasMore || from) && (
              <p class="more actions">
                {from && (
                  <Link path={['stores', store]} query={{ id }}>
                    From the first
                  </Link>
                )}
                {hasMore && (
                  <Link
                    path={['stores', store]}
                    query={{ id, from: `${(items.at(-1)?.version ?? 0) + 1}` }}
                  >
                    Later events
                  </Link>
                )}
              </p>
            )}
          </div>
        )
      }
    </Loaded>
  );
}

/** Shows the ids that start with what was typed. */
function Aggregates({ store, query }: OfStore): JSX.Element {
  const prefix = query.q?.trim();
  return (
    <Section title="Aggregates" actions={<Search label="Find by id" name="q" query={query} />}>
      <Loaded from={useRead('aggregates', { store, prefix })}>
        {({ items, hasMore }) =>
          items.length === 0 ? (
            <Empty>{prefix ? 'No id starts with that.' : 'The store has no aggregates.'}</Empty>
          ) : (
            <ul class="chips">
              {items.map((id) => (
                <li key={id}>
                  <Link path={['stores', store]} query={{ id }}>
                    {id}
                  </Link>
                </li>
              ))}
              {hasMore && <li class="muted">and more: type the start of an id</li>}
            </ul>
          )
        }
      </Loaded>
    </Section>
  );
}

function Subscriptions({ store }: { store: string }): JSX.Element {
  return (
    <Section title="Subscriptions">
      <Loaded from={useRead('stores', {})}>
        {(stores) => (
          <SubscriptionTable
            stores={stores.filter((each) => each.name === store && each.subscriptions.length > 0)}
            query={{}}
            empty="Nothing has subscribed to this store."
          />
        )}
      </Loaded>
    </Section>
  );
}

export function Store({ store, query }: OfStore): JSX.Element {
  const stores = ['Event stores', 'stores'] as const;
  return query.id ? (
    <>
      <Heading title={query.id} above={[stores, [store, 'stores', store]]} />
      <Events store={store} id={query.id} query={query} />
    </>
  ) : (
    <>
      <Heading title={store} above={[stores]} />
      <Aggregates store={store} query={query} />
      <Subscriptions store={store} />
    </>
  );
}
