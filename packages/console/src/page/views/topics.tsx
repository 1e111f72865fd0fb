import type { JSX } from 'preact';
import { count } from '../../format';
import type { GroupRow, TopicRow } from '../../system/views';
import { useRead } from '../api';
import { Badge, Heading, Link, Loaded, matches, Search } from '../parts/basics';
import { StateBadge, urgencyOf } from '../parts/state';
import { type Column, column, counts, Table } from '../parts/table';
import type { Route } from '../route';

interface Row {
  readonly topic: TopicRow;
  readonly group: GroupRow | undefined;
}

const ofGroup = (title: string, of: (group: GroupRow) => number | undefined): Column<Row> =>
  counts(title, ({ group }) => (group ? of(group) : 0));

const COLUMNS: Column<Row>[] = [
  column('Topic', ({ topic }) => <Link path={['topics', topic.name]}>{topic.name}</Link>),
  column('Group', ({ topic, group }) =>
    group ? <Link path={['topics', topic.name, group.name]}>{group.name}</Link> : '–',
  ),
  column('State', ({ topic, group }) => {
    if (topic.error !== undefined) return <Badge level="fail">Cannot be read</Badge>;
    return group ? <StateBadge of={group} /> : <Badge>No group</Badge>;
  }),
  ofGroup('Lag', ({ lag }) => lag),
  ofGroup('Pending', ({ pending }) => pending),
  {
    title: 'Dead letters',
    isNumeric: true,
    cell: ({ group }) =>
      group?.deadLetters ? (
        <Badge level="fail">{count(group.deadLetters)}</Badge>
      ) : (
        <span class="muted">0</span>
      ),
  },
  ofGroup('Consumers', ({ consumers }) => consumers),
  counts('Stored', ({ topic }) => topic.length),
  counts('Delayed', ({ topic }) => topic.delayed),
];

function rowsOf(topics: readonly TopicRow[], query: Route['query']): Row[] {
  const urgency = ({ topic, group }: Row): number => urgencyOf(group, topic.error);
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
