import type { PartitionFailure, RunningCall, SkippedEvent } from '@x/redis-eventstore';
import type { JSX } from 'preact';
import { count, countOf, duration, titleOf } from '../../format';
import { holdUpsOf, MAX_HOLD_UPS, nameOf } from '../../state';
import type { SubscriptionView } from '../../system/views';
import { write } from '../api';
import { Action } from '../parts/action';
import { Link, Section, Texts, Time } from '../parts/basics';

export type Target = Record<'store' | 'subscription', string>;
type HoldUp = PartitionFailure | RunningCall;

export function EventLink({
  store,
  of,
}: {
  store: string;
  of: HoldUp | SkippedEvent;
}): JSX.Element {
  const { aggregateId: id, version } = of;
  if (id === undefined) return <span>An entry that cannot be read</span>;
  const from = version ? `${version}` : undefined;
  return (
    <Link path={['stores', store]} query={{ id, from, open: from }}>
      {titleOf(nameOf(of))}
      {version ? `, version ${version}` : ''}
    </Link>
  );
}

function Skip({ target, of }: { target: Target; of: HoldUp }): JSX.Element {
  const { position, aggregateId, version } = of;
  const where = { partition: `${position.partition}`, offset: `${position.offset}` };
  return (
    <Action
      label="Skip"
      question={version === 0 ? 'Skip this erasure?' : 'Skip this event?'}
      isDestructive
      run={() => write('skip', { ...target, ...where }).then(() => 'It was skipped.')}
    >
      {version === 0 ? (
        <p class="notice fail">
          The data of {aggregateId} stays in what {target.subscription} has built, although it was
          erased from the store. You must then delete it there yourself, or reset the subscription.
        </p>
      ) : (
        <p>
          {target.subscription} goes on without the event at {where.partition}:{where.offset}
          {aggregateId && `, of ${aggregateId}`}. What it builds will lack that event until it is
          reset. The event stays in the store, and the skip is recorded.
        </p>
      )}
      {'runningMs' in of && (
        <p>Its handler has its signal aborted, and is not waited for. It may still finish.</p>
      )}
    </Action>
  );
}

function Card({
  target,
  of,
  view,
}: {
  target: Target;
  of: HoldUp;
  view: SubscriptionView;
}): JSX.Element {
  const { position, aggregateId, version, since } = of;
  const event = view.failingEvents.find(
    (each) => each.aggregateId === aggregateId && each.version === version,
  );
  const failure = 'error' in of ? of : undefined;
  const noSkip =
    (view.row.rewound && 'The log was rewound. Only a reset helps.') ||
    ('count' in of &&
      of.count > 1 &&
      'If its process is killed, the next takes these events one at a time.');
  return (
    <div class="card padded">
      <div class="heading">
        <p>
          <EventLink store={target.store} of={of} />{' '}
          <span class="muted">
            at {position.partition}:{position.offset}.{' '}
            {'error' in of ? (
              <>
                {countOf(of.attempts, 'attempt')}, the first <Time at={since} />
              </>
            ) : (
              `It has run for ${duration(of.runningMs)}`
            )}
          </span>
        </p>
        <div class="actions">
          {noSkip ? <span class="muted">{noSkip}</span> : <Skip target={target} of={of} />}
        </div>
      </div>
      <Texts
        of={{
          Error: failure?.error,
          Cause: failure?.cause,
          Data: event?.data,
          Metadata: event?.metadata,
          Stack: failure?.stack,
        }}
      />
    </div>
  );
}

/** The events that a subscription fails or hangs on. */
export function HoldUps({ target, view }: { target: Target; view: SubscriptionView }): JSX.Element {
  const { failures, calls } = holdUpsOf(view.partitions);
  const section = (title: string, all: readonly HoldUp[]): JSX.Element | false =>
    all.length > 0 && (
      <Section title={title}>
        {all.slice(0, MAX_HOLD_UPS).map((each) => (
          <Card key={each.position.partition} target={target} of={each} view={view} />
        ))}
        {all.length > MAX_HOLD_UPS && (
          <p class="more">
            These are the first {MAX_HOLD_UPS} of {count(all.length)}.
          </p>
        )}
      </Section>
    );
  return (
    <>
      {section('Failing on', failures)}
      {section('Still working on', calls)}
    </>
  );
}
