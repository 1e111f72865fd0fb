import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { countOf } from '../../format';
import { useRead, write } from '../api';
import { Action } from '../parts/action';
import { Loaded } from '../parts/loaded';
import type { OfGroup } from './messages';

/** Only it puts `to` into the form, so nobody seeks before the count is shown. */
function Skipped(target: OfGroup & { to: string }): JSX.Element {
  return (
    <Loaded from={useRead('skippedBySeek', target)} isPart liveMs={60_000}>
      {({ count }) => (
        <p class={count > 0 ? 'notice fail' : 'notice'}>
          {count > 0
            ? `This skips ${countOf(count, 'message')}, which ${target.group} then never gets.`
            : 'This skips no message.'}
          <input type="hidden" name="to" value={target.to} />
        </p>
      )}
    </Loaded>
  );
}

function Destination(target: OfGroup): JSX.Element {
  const [choice, setChoice] = useState('');
  const [time, setTime] = useState(Number.NaN);
  const to = choice === 'time' ? (time >= 0 ? String(time) : '') : choice;
  const choices = { beginning: 'The beginning', now: 'Now', time: 'This time, in your zone' };
  return (
    <div class="stack">
      <p>
        Going back handles messages again, and going forward skips them. Either way it forgets the
        attempts of what is waiting for a retry.
      </p>
      <fieldset aria-label="Where to">
        {Object.entries(choices).map(([value, title]) => (
          <label key={value}>
            <input
              type="radio"
              name="choice"
              checked={choice === value}
              onChange={() => setChoice(value)}
            />{' '}
            {title}
          </label>
        ))}
        <input
          type="datetime-local"
          step="1"
          aria-label="Time"
          onInput={({ currentTarget }) => {
            setTime(Date.parse(currentTarget.value));
            setChoice('time');
          }}
        />
      </fieldset>
      {to && <Skipped {...target} to={to} />}
    </div>
  );
}

export function Seek(target: OfGroup): JSX.Element {
  async function seek(fields: FormData): Promise<string> {
    const to = fields.get('to');
    if (typeof to !== 'string') throw { message: 'Choose a place, and wait for the count.' };
    await write('seekGroup', { ...target, to });
    return `${target.group} reads on from there.`;
  }
  return (
    <Action
      label="Seek"
      question={`Move ${target.group} to another place?`}
      waitsFor="It is waiting for the running handlers to end, for up to a minute."
      isDestructive
      run={seek}
    >
      <Destination {...target} />
    </Action>
  );
}
