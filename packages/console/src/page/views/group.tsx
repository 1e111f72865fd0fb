import type { Consumer } from '@x/redis-streams-bus';
import type { JSX } from 'preact';
import { count, duration } from '../../format';
import { useRead, write } from '../api';
import { Action } from '../parts/action';
import { Figures, Heading, Loaded, Section, Time } from '../parts/basics';
import { Charts } from '../parts/charts';
import { StateBadge } from '../parts/state';
import { type Column, column, counts, Table } from '../parts/table';
import type { Route } from '../route';
import { DeadLetters, type OfGroup } from './dead-letters';

const CONSUMER_COLUMNS: Column<Consumer>[] = [
  column('Consumer', ({ name }) => <code>{name}</code>),
  counts('Pending', ({ pending }) => pending),
  column('Lease ends', ({ leaseEndsAt }) => <Time at={leaseEndsAt} />),
];

function Seek(target: OfGroup): JSX.Element {
  async function seek(fields: FormData): Promise<string> {
    const [choice, time] = [String(fields.get('to')), new Date(String(fields.get('time')))];
    if (choice === 'time' && Number.isNaN(time.getTime())) throw { message: 'Choose a time.' };
    await write('seekGroup', { ...target, to: choice === 'time' ? String(+time) : choice });
    return `${target.group} reads on from there.`;
  }
  return (
    <Action
      label="Seek"
      question={`Move ${target.group} to another place?`}
      isDestructive
      run={seek}
    >
      <p>
        Going back handles messages again. Going forward passes over messages, which this group then
        never gets. Either way it forgets what is pending or waiting for a retry.
      </p>
      <fieldset aria-label="Where to">
        <label>
          <input type="radio" name="to" value="beginning" required /> The beginning
        </label>
        <label>
          <input type="radio" name="to" value="now" /> Now
        </label>
        <label>
          <input type="radio" name="to" value="time" /> This time, in your zone
        </label>
        <input type="datetime-local" name="time" step="1" aria-label="Time" />
      </fieldset>
    </Action>
  );
}

function PauseOrResume({ isPaused, ...target }: OfGroup & { isPaused: boolean }): JSX.Element {
  const [label, name] = isPaused
    ? (['Resume', 'resumeGroup'] as const)
    : (['Pause', 'pauseGroup'] as const);
  return (
    <Action
      label={label}
      question={`${label} ${target.group}?`}
      run={() =>
        write(name, target).then(() => `${target.group} is ${isPaused ? 'running' : 'paused'}.`)
      }
    >
      {isPaused
        ? 'Its consumers go on from where they stopped.'
        : 'Its consumers start no handler until it is resumed, in any process. Messages wait, and lose no attempts.'}
    </Action>
  );
}

export function Group({ topic, group, query }: OfGroup & Pick<Route, 'query'>): JSX.Element {
  const polled = useRead('group', { topic, group });
  const row = polled.data?.row;
  return (
    <>
      <Heading
        title={group}
        above={[
          ['Topics', 'topics'],
          [topic, 'topics', topic],
        ]}
      >
        {row && (
          <>
            <StateBadge of={row} />
            <PauseOrResume topic={topic} group={group} isPaused={row.paused} />
            <Seek topic={topic} group={group} />
          </>
        )}
      </Heading>
      <Loaded from={polled}>
        {({ row: { lag, pending, oldestPendingAgeMs, deadLetters }, samples, consumers }) => (
          <>
            <Figures
              of={{
                Lag: count(lag),
                Pending: count(pending),
                'Oldest pending': duration(oldestPendingAgeMs),
                'Dead letters': count(deadLetters),
              }}
            />
            <Charts samples={samples} />
            <DeadLetters topic={topic} group={group} total={deadLetters} query={query} />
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
