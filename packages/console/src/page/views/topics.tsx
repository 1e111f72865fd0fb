import type { JSX } from 'preact';
import { problemsOfTopic, type State, stateOf, worstOf } from '../../state';
import type { GroupRow, TopicRow } from '../../system/views';
import { useRead } from '../api';
import { Heading, Link, matches, Search } from '../parts/basics';
import { Loaded } from '../parts/loaded';
import { StateBadge, urgencyOf } from '../parts/state';
import { type Column, column, counts, Table } from '../parts/table';
import type { Route } from '../route';

interface Row {
  readonly topic: TopicRow;
  readonly group: GroupRow | undefined;
}

/** What cannot be read is unknown, and not zero. */
const figure = (title: string, of: (row: Row) => number | undefined): Column<Row> =>
  counts(title, (row) => (row.topic.error === undefined ? (of(row) ?? 0) : undefined));

function stateOfRow({ topic, group }: Row): State {
  return worstOf(problemsOfTopic(topic)) ?? (group ? stateOf(group) : ['unknown', 'No group']);
}

const COLUMNS: Column<Row>[] = [
  column('Topic', ({ topic }) => <Link path={['topics', topic.name]}>{topic.name}</Link>),
  column('Group', ({ topic, group }) =>
    group ? <Link path={['topics', topic.name, group.name]}>{group.name}</Link> : '–',
  ),
  column('State', (row) => <StateBadge of={stateOfRow(row)} />),
  figure('Waiting', ({ topic, group }) => group?.waiting ?? topic.length),
  figure('Running', ({ group }) => group?.running),
  figure('Retrying', ({ group }) => group?.retrying),
  figure('Dead', ({ group }) => group?.dead),
  figure('Delayed', ({ topic }) => topic.delayed),
  figure('Consumers', ({ group }) => group?.consumers),
  figure('Stored', ({ topic }) => topic.length),
];

function rowsOf(topics: readonly TopicRow[], query: Route['query']): Row[] {
  const urgency = (row: Row): number => urgencyOf(stateOfRow(row));
  return topics
    .flatMap((topic) =>
      (topic.groups.length > 0 ? topic.groups : [undefined]).map((group) => ({ topic, group })),
    )
    .filter(({ topic, group }) => matches(`${topic.name} ${group?.name ?? ''}`, query))
    .sort((a, b) => urgency(a) - urgency(b));
}

export function Topics({ query }: Pick<Route, 'query'>): JSX.Element {
  return (
    <>
      <Heading title="Topics">
        <Search label="Filter by name" name="q" query={query} />
      </Heading>
      <Loaded from={useRead('topics', {})}>
        {(topics) => (
          <Table
            rows={rowsOf(topics, query)}
            columns={COLUMNS}
            keyOf={({ topic, group }) => JSON.stringify([topic.name, group?.name])}
            empty={topics.length > 0 ? 'No topic matches.' : 'No topic has been used yet.'}
          />
        )}
      </Loaded>
    </>
  );
}
