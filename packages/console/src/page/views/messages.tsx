import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { count, countOf } from '../../format';
import type { GroupRow, MessageRow } from '../../system/views';
import { useRead, write } from '../api';
import { Action } from '../parts/action';
import { Empty, Link, Pager, Search, Section, StateTabs, Time } from '../parts/basics';
import { Loaded } from '../parts/loaded';
import { StageBadge } from '../parts/state';
import { type Column, column, Table } from '../parts/table';
import { type Route, setQuery } from '../route';

export type OfGroup = Record<'topic' | 'group', string>;

const STATES = ['waiting', 'running', 'retrying', 'delayed', 'dead', 'done', 'cancelled'] as const;
const URGENT_FIRST = ['dead', 'retrying', 'running', 'waiting', 'delayed'] as const;

function columnsOf(path: Route['path']): Column<MessageRow>[] {
  return [
    column('Message', ({ id, publishedAt }) => (
      <Link path={path} query={{ id, at: publishedAt?.toString() }}>
        <code>{id}</code>
      </Link>
    )),
    column('Key', ({ key }) => key ?? '–'),
    column('State', ({ state }) => <StageBadge state={state} />),
    column('Time', ({ publishedAt, dueAt }) => <Time at={publishedAt ?? dueAt} />),
    { title: 'Attempts', isNumeric: true, cell: ({ attempts }) => attempts ?? '–' },
    column('Error or payload', ({ error, payload }) => (
      <>
        {error && <code class="brief error">{error}</code>}
        <code class="brief">{payload}</code>
      </>
    )),
  ];
}

function AllActions({ total, ...target }: OfGroup & { total: number }): JSX.Element {
  const all = `Every dead letter of ${target.group}, of which there are ${count(total)} now,`;
  const did = (verb: string) => (done: number) => `${verb} ${countOf(done, 'dead letter')}.`;
  return (
    <>
      <Action
        label="Replay all"
        question="Replay all dead letters?"
        run={() => write('replayAll', target).then(did('Replayed'))}
      >
        {all} goes to it again, from the first attempt. No other group gets them.
      </Action>
      <Action
        label="Remove all"
        question="Remove all dead letters?"
        isDestructive
        run={() => write('removeAll', target).then(did('Removed'))}
      >
        {all} is dropped and never handled. This cannot be undone.
      </Action>
    </>
  );
}

function List({ query, ...target }: OfGroup & Pick<Route, 'query'>): JSX.Element {
  const { state, q, after } = query;
  const path = ['topics', target.topic, target.group];
  const polled = useRead('messages', { ...target, state, q, after });
  // A stretch of a long topic can have nothing that matches.
  const goOnAfter = polled.data?.items.length === 0 ? polled.data.next : undefined;
  useEffect(() => void (goOnAfter && setQuery({ after: goOnAfter })), [goOnAfter]);
  const none = `No ${after ? 'further ' : ''}stored message ${q ? 'has this key or id' : `is ${state}`}.`;
  return (
    <Loaded from={polled} isPart>
      {({ items, next }) => (
        <>
          <Table
            rows={items}
            columns={columnsOf(path)}
            keyOf={({ id, publishedAt }) => `${id} ${publishedAt}`}
            empty={next ? 'Searching…' : none}
          />
          <Pager path={path} query={query} next={next}>
            <span>{countOf(items.length, 'message')} on this page.</span>
          </Pager>
        </>
      )}
    </Loaded>
  );
}

export function Messages(props: OfGroup & Pick<Route, 'query'> & { row: GroupRow }): JSX.Element {
  const { row, query, ...target } = props;
  // Chosen once, or the list would jump to another state as the counts change.
  const [first] = useState(() => URGENT_FIRST.find((state) => row[state] > 0) ?? 'done');
  const q = query.q?.trim() || undefined;
  const state = q ? undefined : (query.state ?? first);
  // The counts cost nothing, whereas a search for what is not there looks at every message.
  const isNone = state !== undefined && state !== 'done' && row[state as 'dead'] === 0;
  const actions = (
    <>
      <Search label="Key or id" name="q" query={query} />
      {state === 'dead' && row.dead > 0 && <AllActions {...target} total={row.dead} />}
    </>
  );
  return (
    <Section title="Messages" actions={actions}>
      <StateTabs
        path={['topics', target.topic, target.group]}
        counts={Object.fromEntries(STATES.map((each) => [each, row[each]]))}
        current={state}
      />
      {isNone ? (
        <Empty>No message is {state}.</Empty>
      ) : (
        <List {...target} query={{ state, q, after: query.after }} />
      )}
    </Section>
  );
}
