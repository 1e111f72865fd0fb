import type { JSX } from 'preact';
import { caveatOf } from '../../state';
import type { Paused, Resumed } from '../../system/calls';
import { Action } from './action';

interface PauseProps {
  readonly name: string;
  readonly isPaused: boolean;
  /** What a pause does. */
  readonly children: string;
  pause(): Promise<Paused>;
  resume(): Promise<Resumed>;
}

export function PauseOrResume({
  name,
  isPaused,
  children,
  pause,
  resume,
}: PauseProps): JSX.Element {
  const [label, change, done] = isPaused
    ? ['Resume', resume, 'resumed']
    : ['Pause', pause, 'paused'];
  return (
    <Action
      label={label}
      question={`${label} ${name}?`}
      waitsFor={isPaused ? '' : 'It is waiting for the processes that run it to stop.'}
      run={async () => `${name} is ${done}. ${caveatOf(await change())}`}
    >
      {isPaused ? 'It goes on from where it stopped.' : children}
    </Action>
  );
}

/** Stays for as long as the pause has not reached everyone. */
export function PauseNotice(paused: Paused): JSX.Element | null {
  if (paused.waitingFor.length === 0) return null;
  return (
    <p class="notice warn">
      The pause is stored. {caveatOf(paused)} A dead one counts until its lease ends.
    </p>
  );
}
