import type { JSX } from 'preact';
import { titleOf } from '../../format';
import type { Level, Problem, State } from '../../state';
import { Badge, Brief } from './basics';

const ORDER: readonly Level[] = ['fail', 'warn', 'unknown', 'ok'];

/** Of the states of messages, runs and steps. The others need no colour. */
const LEVELS: Record<string, Level> = {
  'timed out': 'warn',
  done: 'ok',
  retrying: 'warn',
  undoing: 'warn',
  dead: 'fail',
  failed: 'fail',
  stuck: 'fail',
};

export const levelOf = (state: string): Level | undefined => LEVELS[state];

export function StateBadge({ of: [level, label] }: { of: State }): JSX.Element {
  return <Badge level={level}>{label}</Badge>;
}

export function StageBadge({ state }: { state: string }): JSX.Element {
  return <Badge level={levelOf(state)}>{titleOf(state)}</Badge>;
}

/** For sorting: 0 is the most urgent. */
export function urgencyOf([level]: State): number {
  return ORDER.indexOf(level);
}

export function Problems({ of }: { of: readonly Problem[] }): JSX.Element {
  return (
    <>
      {of.map(({ level, label, summary, detail }, n) => (
        <div key={`${n} ${label}`} class={`notice ${level}`}>
          <p>{summary}.</p>
          <Brief text={detail} />
        </div>
      ))}
    </>
  );
}
