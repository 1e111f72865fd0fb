import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { duration } from '../../format';
import { type Failure, isOutage, type Polled } from '../api';

/** An answer is shared for about two seconds, and the next is asked for two seconds later. */
const LIVE_MS = 6000;

interface LoadedProps<Data> {
  readonly from: Polled<Data>;
  /** For a part of a page, whose age is shown only once it is no longer live. */
  readonly isPart?: boolean;
  /** For what is read less often: the age up to which it is live. */
  readonly liveMs?: number;
  children(data: Data): ComponentChildren;
}

export function FailureNotice({
  failure,
  children,
}: {
  failure: Failure;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <p class="notice fail" role="alert">
      <strong>{isOutage(failure) ? 'Disconnected.' : 'This cannot be shown.'}</strong>{' '}
      {failure.message}
      {children}
    </p>
  );
}

/** It ticks by itself, since an answer that never comes changes nothing else. */
function Age(props: { readAt: number; liveMs: number; isQuiet: boolean }): JSX.Element | null {
  const [, setNow] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 500);
    return () => clearInterval(timer);
  }, []);
  const ms = Date.now() - props.readAt;
  const [date, isLive] = [new Date(props.readAt), ms <= props.liveMs];
  if (isLive && props.isQuiet) return null;
  return (
    <p class={isLive ? 'age' : 'notice warn stale'}>
      {isLive ? 'Read ' : 'Not live. This was read '}
      <time dateTime={date.toISOString()} title={date.toString()}>
        {ms < 1000 ? 'just now' : `${duration(Math.floor(ms / 1000) * 1000)} ago`}
      </time>
    </p>
  );
}

/** Says that data is loading or why it is missing, and how old it is. */
export function Loaded<Data>({
  from,
  isPart = false,
  liveMs = LIVE_MS,
  children,
}: LoadedProps<Data>): JSX.Element {
  const { data, readAt, failure } = from;
  return (
    <>
      {failure && (
        <FailureNotice failure={failure}>{isOutage(failure) && ' Trying again…'}</FailureNotice>
      )}
      {readAt !== undefined && (
        <Age readAt={readAt} liveMs={failure ? -1 : liveMs} isQuiet={isPart} />
      )}
      {data === undefined ? (
        !failure && <output class="empty">Loading…</output>
      ) : (
        <div class="stack">{children(data)}</div>
      )}
    </>
  );
}
