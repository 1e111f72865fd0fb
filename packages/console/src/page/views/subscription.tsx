import type { PartitionFailure, PartitionStatus, SkippedEvent } from '@x/redis-eventstore';
import type { JSX } from 'preact';
import { count, countOf } from '../../format';
import type { EventView } from '../../system/views';
import { useRead, write } from '../api';
import { Action } from '../parts/action';
import { Badge, Figures, Heading, Link, Loaded, Section, Texts, Time } from '../parts/basics';
import { Charts } from '../parts/charts';
import { StateBadge } from '../parts/state';
import { type Column, column, counts, Table } from '../parts/table';

type Target = Record<'store' | 'subscription', string>;

const MAX_FAILURES = 10;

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

function EventLink(props: { store: string; of: PartitionFailure | SkippedEvent }): JSX.Element {
  const { aggregateId: id, version, type = version === 0 ? 'The erasure' : 'An event' } = props.of;
  if (id === undefined) return <span>An entry that cannot be read</span>;
  return (
    <Link path={['stores', props.store]} query={{ id, from: version ? `${version}` : undefined }}>
      {type} of {id}
      {version ? `, version ${version}` : ''}
    </Link>
  );
}

function Failure(props: {
  target: Target;
  failure: PartitionFailure;
  events: readonly EventView[];
  isRewound: boolean;
}): JSX.Element {
  const { target, failure } = props;
  const { position, aggregateId, version, since, attempts, error } = failure;
  const event = props.events.find(
    (each) => each.aggregateId === aggregateId && each.version === version,
  );
  const where = { partition: `${position.partition}`, offset: `${position.offset}` };
  return (
    <div class="card padded">
      <div class="heading">
        <p>
          <EventLink store={target.store} of={failure} />{' '}
          <span class="muted">
            at {where.partition}:{where.offset}. {countOf(attempts, 'attempt')}, the first{' '}
            <Time at={since} />
          </span>
        </p>
        <div class="actions">
          {props.isRewound ? (
            <span class="muted">The log was rewound. Only a reset helps.</span>
          ) : (
            <Action
              label="Skip"
              question="Skip this event?"
              isDestructive
              run={() => write('skip', { ...target, ...where }).then(() => 'It was skipped.')}
            >
              {target.subscription} goes on without the event at {where.partition}:{where.offset}
              {aggregateId && `, of ${aggregateId}`}. What it builds will lack that event until it
              is reset. The event stays in the store, and the skip is recorded.
            </Action>
          )}
        </div>
      </div>
      <Texts of={{ Error: error, Data: event?.data, Metadata: event?.metadata }} />
    </div>
  );
}

function Skipped({ store, skipped }: { store: string; skipped: SkippedEvent[] }): JSX.Element {
  const columns: Column<SkippedEvent>[] = [
    column('Event', (each) => <EventLink store={store} of={each} />),
    column('Skipped', ({ skippedAt }) => <Time at={skippedAt} />),
    column('Error', ({ error }) => <span class="brief">{error}</span>),
  ];
  return (
    <Section title="Skipped events">
      <Table
        rows={skipped.sort((a, b) => b.skippedAt - a.skippedAt)}
        columns={columns}
        keyOf={({ position }) => `${position.partition}:${position.offset}`}
        empty="No event has been skipped."
      />
    </Section>
  );
}

function PauseOrResume({ isPaused, ...target }: Target & { isPaused: boolean }): JSX.Element {
  const [label, change] = isPaused
    ? (['Resume', 'resume'] as const)
    : (['Pause', 'pause'] as const);
  const done = `${target.subscription} is ${isPaused ? 'running' : 'paused'}.`;
  return (
    <Action
      label={label}
      question={`${label} ${target.subscription}?`}
      run={() => write(`${change}Subscription`, target).then(() => done)}
    >
      {isPaused
        ? 'It goes on from its checkpoints.'
        : 'No process starts a handler until it is resumed. Events wait, and so does any caller of waitFor.'}
    </Action>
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
            <StateBadge of={polled.data.row} />
            <PauseOrResume {...target} isPaused={polled.data.row.paused} />
          </>
        )}
      </Heading>
      <Loaded from={polled}>
        {({ row, partitions, samples, failingEvents }) => (
          <>
            <Figures
              of={{
                Lag: count(row.lag),
                'Failing partitions': `${count(row.failing)} of ${count(partitions.length)}`,
                Processes: count(row.owners),
              }}
            />
            {row.failing > 0 && (
              <Section title="Failing on">
                {partitions
                  .flatMap(({ failure }) => failure ?? [])
                  .slice(0, MAX_FAILURES)
                  .map((failure) => (
                    <Failure
                      key={failure.position.partition}
                      target={target}
                      failure={failure}
                      events={failingEvents}
                      isRewound={row.rewound}
                    />
                  ))}
              </Section>
            )}
            <Charts samples={samples} />
            <Section title="Partitions, the most behind first">
              <Table
                rows={partitions.toSorted((a, b) => b.lag - a.lag)}
                columns={PARTITION_COLUMNS}
                keyOf={({ partition }) => `${partition}`}
                empty=""
              />
            </Section>
            <Skipped store={store} skipped={partitions.flatMap(({ skipped }) => skipped)} />
          </>
        )}
      </Loaded>
    </>
  );
}
