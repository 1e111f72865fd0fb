import type { RunState, VersionStats } from '@x/redis-workflow';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { countOf, titleOf } from '../../format';
import { problemsOfWorkflow, stateOfWorkflow } from '../../state';
import type { RunRow, WorkflowRow } from '../../system/views';
import { useRead } from '../api';
import { Heading, Link, matches, Pager, Search, Section, StateTabs, Time } from '../parts/basics';
import { Loaded } from '../parts/loaded';
import { Problems, StateBadge, urgencyOf } from '../parts/state';
import { type Column, column, counts, Table } from '../parts/table';
import type { Route } from '../route';

const URGENT_FIRST: readonly RunState[] = [
  'stuck',
  'running',
  'undoing',
  'waiting',
  'failed',
  'done',
  'cancelled',
];

const COLUMNS: Column<WorkflowRow>[] = [
  column('Workflow', ({ name }) => <Link path={['workflows', name]}>{name}</Link>),
  column('State', (row) => <StateBadge of={stateOfWorkflow(row)} />),
  ...URGENT_FIRST.map((state) => counts<WorkflowRow>(titleOf(state), (row) => row.counts?.[state])),
];

const VERSION_COLUMNS: Column<VersionStats>[] = [
  column('Version', ({ version }) => version),
  counts('Unfinished runs', ({ runs }) => runs),
  counts('Due', ({ due }) => due),
  counts('Workers', ({ workers }) => workers),
];

export function Workflows({ query }: Pick<Route, 'query'>): JSX.Element {
  const urgency = (row: WorkflowRow): number => urgencyOf(stateOfWorkflow(row));
  return (
    <>
      <Heading title="Workflows">
        <Search label="Filter by name" name="q" query={query} />
      </Heading>
      <Loaded from={useRead('workflows', {})}>
        {(all) => (
          <Table
            rows={all
              .filter(({ name }) => matches(name, query))
              .sort((a, b) => urgency(a) - urgency(b))}
            columns={COLUMNS}
            keyOf={({ name }) => name}
            empty={all.length > 0 ? 'No workflow matches.' : 'No workflow has been used yet.'}
          />
        )}
      </Loaded>
    </>
  );
}

function Runs({ row, query }: Pick<Route, 'query'> & { row: WorkflowRow }): JSX.Element {
  // Chosen once, or the list would jump to another state as the counts change.
  const [first] = useState(() => URGENT_FIRST.find((each) => row.counts?.[each]) ?? 'running');
  const { state = first, after } = query;
  const path = ['workflows', row.name];
  const columns: Column<RunRow>[] = [
    column('Run', ({ id }) => (
      <Link path={path} query={{ id }}>
        <code>{id}</code>
      </Link>
    )),
    column('Version', ({ version }) => version),
    column('Started', ({ startedAt }) => <Time at={startedAt} />),
    column('Last change', ({ updatedAt }) => <Time at={updatedAt} />),
    column('Error', ({ error }) => (error ? <code class="brief error">{error}</code> : '–')),
  ];
  return (
    <Section title="Runs, the newest first">
      <StateTabs path={path} counts={row.counts ?? {}} current={state} />
      <Loaded from={useRead('runs', { workflow: row.name, state, after })} isPart>
        {({ items, next }) => (
          <>
            <Table
              rows={items}
              columns={columns}
              keyOf={({ id }) => id}
              empty={`No ${after ? 'further ' : ''}run is ${state}.`}
            />
            <Pager path={path} query={{ state, after }} next={next}>
              <span>{countOf(items.length, 'run')} on this page.</span>
            </Pager>
          </>
        )}
      </Loaded>
    </Section>
  );
}

export function Workflow({
  workflow,
  query,
}: Pick<Route, 'query'> & { workflow: string }): JSX.Element {
  const polled = useRead('workflow', { workflow });
  return (
    <>
      <Heading title={workflow} above={[['Workflows', 'workflows']]}>
        {polled.data && <StateBadge of={stateOfWorkflow(polled.data)} />}
      </Heading>
      <Loaded from={polled}>
        {(row) => (
          <>
            <Problems of={problemsOfWorkflow(row)} />
            <Runs row={row} query={query} />
            <Section title="Versions">
              <Table
                rows={row.versions}
                columns={VERSION_COLUMNS}
                keyOf={({ version }) => `${version}`}
                empty="No version has a worker or an unfinished run."
              />
            </Section>
          </>
        )}
      </Loaded>
    </>
  );
}
