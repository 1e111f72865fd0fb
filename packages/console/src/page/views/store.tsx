import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { count, countOf, PAGE_SIZE } from '../../format';
import type { EventView } from '../../system/views';
import { useRead } from '../api';
import { Empty, Heading, Link, Pager, Search, Section, Texts, Time } from '../parts/basics';
import { Loaded } from '../parts/loaded';
import type { Route } from '../route';
import { SubscriptionTable } from './stores';

type OfStore = Pick<Route, 'query'> & { readonly store: string };

function Event(props: EventView & { isOpen: boolean }): JSX.Element {
  const { version, type, recordedAt, id, data, metadata, isOpen } = props;
  const element = useRef<HTMLDetailsElement>(null);
  useEffect(() => void (isOpen && element.current?.scrollIntoView({ block: 'center' })), [isOpen]);
  return (
    <details ref={element} open={isOpen}>
      <summary>
        <span class="muted version">{version}</span>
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

function Events({ store, id, query: { from, open } }: OfStore & { id: string }): JSX.Element {
  const first = Number(from ?? 1);
  const jump = (title: string, to: number, opened?: number): JSX.Element => (
    <Link
      path={['stores', store]}
      query={{ id, from: `${Math.max(to, 1)}`, open: opened?.toString() }}
    >
      {title}
    </Link>
  );
  return (
    <Loaded from={useRead('events', { store, id, from })}>
      {({ items, hasMore, total }) => (
        <>
          <div class="heading">
            <p>
              <strong>{countOf(total, 'event')}</strong>
              {items.length > 0 &&
                items.length < total &&
                `, of which these are ${count(first)} to ${count(first + items.length - 1)}`}
            </p>
            <p class="actions links">
              {first > 1 && jump('First', 1)}
              {first > 1 && jump('Earlier', first - PAGE_SIZE)}
              {hasMore && jump('Later', first + items.length)}
              {total > 0 && jump('Newest', total - PAGE_SIZE + 1, total)}
            </p>
          </div>
          {items.length === 0 ? (
            <Empty>This aggregate has no such events.</Empty>
          ) : (
            <div class="card">
              {items.map((event) => (
                <Event key={event.id} {...event} isOpen={`${event.version}` === open} />
              ))}
            </div>
          )}
        </>
      )}
    </Loaded>
  );
}

/** Shows the ids that start with what was typed. */
function Aggregates({ store, query }: OfStore): JSX.Element {
  const prefix = query.q?.trim();
  return (
    <Section title="Aggregates" actions={<Search label="Find by id" name="q" query={query} />}>
      <Loaded from={useRead('aggregates', { store, prefix, after: query.after })}>
        {({ items, hasMore }) =>
          items.length === 0 ? (
            <Empty>{prefix ? 'No id starts with that.' : 'The store has no aggregates.'}</Empty>
          ) : (
            <>
              <ul class="chips">
                {items.map((id) => (
                  <li key={id}>
                    <Link path={['stores', store]} query={{ id }}>
                      {id}
                    </Link>
                  </li>
                ))}
              </ul>
              <Pager
                path={['stores', store]}
                query={query}
                next={hasMore ? items.at(-1) : undefined}
              />
            </>
          )
        }
      </Loaded>
    </Section>
  );
}

function Subscriptions({ store }: { store: string }): JSX.Element {
  return (
    <Section title="Subscriptions">
      <Loaded from={useRead('stores', {})} isPart>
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
