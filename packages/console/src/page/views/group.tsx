import type { Consumer, KeyStats } from '@x/redis-streams-bus';
import type { ComponentChildren, JSX } from 'preact';
import { count, countOf } from '../../format';
import { problemsOf, stateOf } from '../../state';
import type { GroupRow } from '../../system/views';
import { useRead, write } from '../api';
import { Heading, Link, Section, Time } from '../parts/basics';
import { Charts } from '../parts/charts';
import { Loaded } from '../parts/loaded';
import { PauseNotice, PauseOrResume } from '../parts/pause';
import { Problems, StateBadge } from '../parts/state';
import { type Column, column, counts, Table } from '../parts/table';
import type { Route } from '../route';
import { Messages, type OfGroup } from './messages';
import { Seek } from './seek';

/** After this long the page says whom the pause is waiting for. */
const PAUSE_MS = '3000';

const CONSUMER_COLUMNS: Column<Consumer>[] = [
  column('Consumer', ({ name }) => <code>{name}</code>),
  counts('Messages', ({ pending }) => pending),
  column('Lease ends', ({ leaseEndsAt }) => <Time at={leaseEndsAt} />),
];

function limitOf(
  { running, retrying, limitedUntil }: KeyStats,
  group: GroupRow,
): ComponentChildren {
  if (group.paused) return 'The pause';
  if (group.consumers === 0) return 'No consumer';
  if (limitedUntil)
    return (
      <>
        Its rate or a RetryLater, which ends <Time at={limitedUntil} />
      </>
    );
  if (retrying > 0) return 'A message that waits for its retry';
  if (running > 0) return `Its order or concurrency, with ${count(running)} running`;
  return "No free handler, or the group's limit";
}

function Keys({ row, ...target }: OfGroup & { row: GroupRow }): JSX.Element {
  const columns: Column<KeyStats>[] = [
    column('Key', ({ key }) => (
      <Link path={['topics', target.topic, target.group]} query={{ q: key }}>
        {key}
      </Link>
    )),
    counts('Waiting', ({ waiting }) => waiting),
    counts('Retrying', ({ retrying }) => retrying),
    column('Limited by', (key) => <span class="wide">{limitOf(key, row)}</span>),
  ];
  return (
    <Section title="Keys with the longest queues">
      <Loaded from={useRead('keys', target)} isPart>
        {({ items, hasMore, seen }) => (
          <>
            <Table
              rows={items}
              columns={columns}
              keyOf={({ key }) => key}
              empty="No key has a queue."
            />
            <p class="muted">
              Out of {hasMore && 'the first '}
              {countOf(seen, 'key')}. It counts only the messages that the group has read.
            </p>
          </>
        )}
      </Loaded>
    </Section>
  );
}

export function Group({ query, ...target }: OfGroup & Pick<Route, 'query'>): JSX.Element {
  const { topic, group } = target;
  const polled = useRead('group', target);
  const shown = polled.data?.row;
  return (
    <>
      <Heading
        title={group}
        above={[
          ['Topics', 'topics'],
          [topic, 'topics', topic],
        ]}
      >
        {shown && (
          <>
            <StateBadge of={stateOf(shown)} />
            <PauseOrResume
              name={group}
              isPaused={shown.paused}
              pause={() => write('pauseGroup', { ...target, timeoutMs: PAUSE_MS })}
              resume={() => write('resumeGroup', target)}
            >
              Its consumers start no handler until it is resumed, in any process. Messages wait, and
              lose no attempts.
            </PauseOrResume>
            <Seek {...target} />
          </>
        )}
      </Heading>
      <Loaded from={polled}>
        {({ row, samples, consumers }) => (
          <>
            <Problems of={problemsOf(row)} />
            {row.paused && (
              <PauseNotice
                waitingFor={consumers.flatMap(({ name, hasHeard }) => (hasHeard ? [] : name))}
              />
            )}
            <Messages {...target} row={row} query={query} />
            {row.pending > 0 && <Keys {...target} row={row} />}
            <Charts samples={samples} />
            <Section title="Consumers">
              <Table
                rows={consumers}
                columns={CONSUMER_COLUMNS}
                keyOf={({ name }) => name}
                empty="No consumer is alive."
              />
            </Section>
          </>
        )}
      </Loaded>
    </>
  );
}
