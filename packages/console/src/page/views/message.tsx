import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { MessageView } from '../../system/views';
import { useRead, write } from '../api';
import { Action } from '../parts/action';
import { Empty, Figures, Heading, Link, Texts, Time } from '../parts/basics';
import { Loaded } from '../parts/loaded';
import { StageBadge } from '../parts/state';
import { hrefOf } from '../route';
import type { OfGroup } from './messages';

type Target = OfGroup & { readonly id: string };

function Actions({ state, ...target }: Target & Pick<MessageView, 'state'>): JSX.Element | null {
  const { topic, group, id } = target;
  async function remove(): Promise<string> {
    await write('remove', target);
    location.replace(hrefOf(['topics', topic, group], { state: 'dead' }));
    return 'It was removed.';
  }
  async function cancel(): Promise<string> {
    const isCancelled = await write('cancelMessage', target);
    return isCancelled ? 'It was cancelled.' : 'It had ended already. Nothing was changed.';
  }
  if (state === 'done' || state === 'cancelled') return null;
  if (state !== 'dead')
    return (
      <Action label="Cancel message" question="Cancel this message?" isDestructive run={cancel}>
        {group} will not start {id} again. A handler that is running it has its signal aborted, and
        may still finish. Other groups get it as before.
      </Action>
    );
  return (
    <>
      <Action
        label="Replay"
        question="Replay this dead letter?"
        run={() => write('replay', target).then(() => 'It was sent again.')}
      >
        {id} goes to {group} again, from its first attempt. No other group gets it.
      </Action>
      <Action label="Remove" question="Remove this dead letter?" isDestructive run={remove}>
        {group} will never handle {id}. This cannot be undone.
      </Action>
    </>
  );
}

function Details({ message }: { message: MessageView }): JSX.Element {
  const { key, attempts, publishedAt, dueAt, startedAt, retryAt, failedAt } = message;
  const times = {
    Published: publishedAt,
    Due: dueAt,
    Started: startedAt,
    'Next attempt': retryAt,
    Died: failedAt,
  };
  const known = Object.entries(times).filter(([, at]) => at !== undefined);
  return (
    <>
      <Figures
        of={{
          Key: key ? (
            <Link path={['find']} query={{ q: key }}>
              {key}
            </Link>
          ) : (
            '–'
          ),
          Attempts: attempts ?? '–',
          ...Object.fromEntries(known.map(([title, at]) => [title, <Time key={title} at={at} />])),
        }}
      />
      <div class="card padded">
        <Texts
          of={{
            'Last error': message.error,
            Cause: message.cause,
            Progress: message.progress,
            Result: message.result,
            Payload: message.payload,
            Headers: message.headers,
            'Request id': message.requestId,
            Consumer: message.consumer,
            Stack: message.stack,
          }}
        />
      </div>
    </>
  );
}

export function Message({ at, ...target }: Target & { at: string | undefined }): JSX.Element {
  const { topic, group, id } = target;
  // Once its time is known, no later poll has to search for it.
  const time = useRef(at);
  const polled = useRead('message', { ...target, at: time.current });
  const state = polled.data?.message?.state;
  time.current ??= polled.data?.message?.publishedAt?.toString();
  return (
    <>
      <Heading
        title={id}
        above={[
          ['Topics', 'topics'],
          [topic, 'topics', topic],
          [group, 'topics', topic, group],
        ]}
      >
        {state && (
          <>
            <StageBadge state={state} />
            <Actions {...target} state={state} />
          </>
        )}
      </Heading>
      <Loaded from={polled}>
        {({ message }) =>
          message ? (
            <Details message={message} />
          ) : (
            <Empty>
              {group} has no such message. Retention or an operator may have removed it.
            </Empty>
          )
        }
      </Loaded>
    </>
  );
}
