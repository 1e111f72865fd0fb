import type { PartitionStatus, SkippedEvent } from '@x/redis-eventstore';
import type { JSX } from 'preact';
import { count } from '../../format';
import { problemsOf, stateOf } from '../../state';
import type { SubscriptionView } from '../../system/views';
import { useRead, write } from '../api';
import { Badge, Brief, Figures, Heading, Section, Time } from '../parts/basics';
import { Charts } from '../parts/charts';
import { Loaded } from '../parts/loaded';
import { PauseNotice, PauseOrResume } from '../parts/pause';
import { Problems, StateBadge } from '../parts/state';
import { type Column, column, counts, Table } from '../parts/table';
import { EventLink, HoldUps, type Target } from './hold-ups';

const PARTITION_COLUMNS: Column<PartitionStatus>[] = [
  column('Partition', ({ partition, failure }) => (
    <>
      {partition} {failure && <Badge level="fail">Failing</Badge>}
    </>
  )),
  column('Owner', ({ owner }) => owner ?? <span class="muted">none</span>),
  counts('Lag', ({ lag }) => lag),
  counts('Offset', ({ offset }) => offset),
];

function Skipped({ store, skipped }: { store: string; skipped: SkippedEvent[] }): JSX.Element {
  const columns: Column<SkippedEvent>[] = [
    column('Event', (each) => <EventLink store={store} of={each} />),
    column('Skipped', ({ skippedAt }) => <Time at={skippedAt} />),
    column('Error', ({ error }) => <Brief text={error} />),
  ];
  return (
    <Section title="Skipped events">
      <Table
        rows={skipped.sort((a, b) => b.skippedAt - a.skippedAt)}
        columns={columns}
        keyOf={({ position }) => `${position.partition}:${position.offset}`}
        empty="No event has been skipped."
      />
      {skipped.length >= 20 && <p class="more">Each partition keeps only its last 20 skips.</p>}
    </Section>
  );
}

function Details({ target, view }: { target: Target; view: SubscriptionView }): JSX.Element {
  const { row, partitions, samples } = view;
  return (
    <>
      <Problems of={problemsOf(row).filter(({ label }) => label !== 'Failing')} />
      {row.paused && (
        <PauseNotice waitingFor={[...new Set(partitions.flatMap(({ owner }) => owner ?? []))]} />
      )}
      <Figures
        of={{
          Lag: count(row.lag),
          'Failing partitions': `${count(row.failing)} of ${count(partitions.length)}`,
          Processes: count(row.processes),
        }}
      />
      <HoldUps target={target} view={view} />
      <Charts samples={samples} />
      <Section title="Partitions, the most behind first">
        <Table
          rows={partitions.toSorted((a, b) => b.lag - a.lag)}
          columns={PARTITION_COLUMNS}
          keyOf={({ partition }) => `${partition}`}
          empty=""
        />
      </Section>
      <Skipped store={target.store} skipped={partitions.flatMap(({ skipped }) => skipped)} />
    </>
  );
}

export function Subscription(target: Target): JSX.Element {
  const { store, subscription } = target;
  const polled = useRead('subscription', target);
  return (
    <>
      <Heading
        title={subscription}
        above={[
          ['Event stores', 'stores'],
          [store, 'stores', store],
        ]}
      >
        {polled.data && (
          <>
            <StateBadge of={stateOf(polled.data.row)} />
            <PauseOrResume
              name={subscription}
              isPaused={polled.data.row.paused}
              pause={() => write('pauseSubscription', target)}
              resume={() => write('resumeSubscription', target)}
            >
              No process starts a handler until it is resumed. Events wait, and so does any caller
              of waitFor.
            </PauseOrResume>
          </>
        )}
      </Heading>
      <Loaded from={polled}>{(view) => <Details target={target} view={view} />}</Loaded>
    </>
  );
}
