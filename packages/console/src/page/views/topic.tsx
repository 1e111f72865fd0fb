import type { JSX } from 'preact';
import { count, countOf, duration } from '../../format';
import { problemsOf, problemsOfTopic, stateOf } from '../../state';
import type { DelayedView, ScheduleView, TopicView } from '../../system/views';
import { useRead } from '../api';
import { Brief, Empty, Figures, Heading, Link, Section, Time } from '../parts/basics';
import { Charts } from '../parts/charts';
import { Loaded } from '../parts/loaded';
import { Problems, StateBadge } from '../parts/state';
import { type Column, column, Table } from '../parts/table';

/** Each has two canvases. The others have their charts on their own pages. */
const MAX_CHARTED_GROUPS = 12;

const PAYLOAD = column<{ payload: string | undefined }>('Payload', ({ payload }) => (
  <Brief text={payload} />
));

const DELAYED_COLUMNS: Column<DelayedView>[] = [
  column('Due', ({ dueAt }) => <Time at={dueAt} />),
  column('Id', ({ id }) => <code>{id}</code>),
  column('Key', ({ key }) => key ?? '–'),
  PAYLOAD,
];

const SCHEDULE_COLUMNS: Column<ScheduleView>[] = [
  column('Schedule', ({ name }) => name),
  column('When', ({ cron, timeZone, everyMs }) =>
    cron ? <code>{`${cron} in ${timeZone ?? 'UTC'}`}</code> : `every ${duration(everyMs)}`,
  ),
  column('Next', ({ nextAt }) => <Time at={nextAt} />),
  column('After downtime', ({ missed }) => `fires ${missed === 'latest' ? 'the latest' : missed}`),
  PAYLOAD,
];

function Groups({ name: topic, groups }: TopicView): JSX.Element {
  if (groups.length === 0)
    return <Empty>No group has subscribed, so nobody reads this topic.</Empty>;
  return (
    <>
      {groups.map(({ row, samples }, n) => (
        <section key={row.name} aria-label={row.name}>
          <div class="heading">
            <h2>
              <Link path={['topics', topic, row.name]}>{row.name}</Link>
            </h2>
            <div class="actions">
              <span class="muted">{countOf(row.consumers, 'consumer')}</span>
              <StateBadge of={stateOf(row)} />
            </div>
          </div>
          <Problems of={problemsOf(row)} />
          {n < MAX_CHARTED_GROUPS && <Charts samples={samples} />}
        </section>
      ))}
    </>
  );
}

export function Topic({ topic }: { topic: string }): JSX.Element {
  return (
    <>
      <Heading title={topic} above={[['Topics', 'topics']]} />
      <Loaded from={useRead('topic', { topic })}>
        {(view) => (
          <>
            <Problems of={problemsOfTopic(view)} />
            <Figures
              of={{
                Stored: count(view.length),
                Delayed: count(view.delayed),
                Groups: count(view.groups.length),
                Partitions: count(view.partitions),
              }}
            />
            <Groups {...view} />
            <Section title="Delayed messages, the next first">
              <Table
                rows={view.nextDelayed}
                columns={DELAYED_COLUMNS}
                keyOf={({ id }) => id}
                empty="No message is waiting for its time."
              />
              {view.delayed > view.nextDelayed.length && (
                <p class="more">
                  These are the next {view.nextDelayed.length} of {count(view.delayed)}.
                  {view.groups[0] && (
                    <Link
                      path={['topics', topic, view.groups[0].row.name]}
                      query={{ state: 'delayed' }}
                    >
                      List all
                    </Link>
                  )}
                </p>
              )}
            </Section>
            <Section title="Schedules">
              <Table
                rows={view.schedules.items}
                columns={SCHEDULE_COLUMNS}
                keyOf={({ name }) => name}
                empty="This topic has no schedule."
              />
              {view.schedules.hasMore && (
                <p class="more">
                  These are the first {view.schedules.items.length}. There are more.
                </p>
              )}
            </Section>
          </>
        )}
      </Loaded>
    </>
  );
}
