import type { JSX } from 'preact';
import { count, countOf } from '../../format';
import type { DeadLetterView } from '../../system/views';
import { useRead, write } from '../api';
import { Action } from '../parts/action';
import { Empty, Link, Loaded, Search, Section, Texts, Time } from '../parts/basics';
import type { Route } from '../route';

const MAX_SHOWN = '200';

export type OfGroup = Record<'topic' | 'group', string>;

function Letter(props: { target: OfGroup; letter: DeadLetterView; isOpen: boolean }): JSX.Element {
  const { target, letter } = props;
  const { id, key, attempts, error, payload, headers, stack, cause } = letter;
  return (
    <details open={props.isOpen}>
      <summary>
        <span class="brief">{error}</span>
        <span class="muted">
          {countOf(attempts, 'attempt')}, <Time at={letter.failedAt} />
        </span>
      </summary>
      <div class="heading">
        <p>
          <Link path={['topics', target.topic, target.group]} query={{ id }}>
            <code>{id}</code>
          </Link>{' '}
          <span class="muted">
            published <Time at={letter.publishedAt} />
          </span>
        </p>
        <div class="actions">
          <Action
            label="Replay"
            question="Replay this dead letter?"
            run={() => write('replay', { ...target, id }).then(() => 'It was sent again.')}
          >
            {id} goes to {target.group} again, from its first attempt. No other group gets it.
          </Action>
          <Action
            label="Remove"
            question="Remove this dead letter?"
            isDestructive
            run={() => write('remove', { ...target, id }).then(() => 'It was removed.')}
          >
            {target.group} will never handle {id}. This cannot be undone.
          </Action>
        </div>
      </div>
      <Texts
        of={{ Key: key, Payload: payload, Headers: headers, Error: stack ?? error, Cause: cause }}
      />
    </details>
  );
}

function AllActions({ target, total }: { target: OfGroup; total: number }): JSX.Element {
  const all = `Every dead letter of ${target.group}, of which there are ${count(total)} now,`;
  const did = (verb: string) => (done: number) => `${verb} ${countOf(done, 'dead letter')}.`;
  return (
    <>
      <Action
        label="Replay all"
        question="Replay all dead letters?"
        run={() => write('replayAll', target).then(did('Replayed'))}
      >
        {all} goes to it again, from the first attempt. No other group gets them.
      </Action>
      <Action
        label="Remove all"
        question="Remove all dead letters?"
        isDestructive
        run={() => write('removeAll', target).then(did('Removed'))}
      >
        {all} is dropped and never handled. This cannot be undone.
      </Action>
    </>
  );
}

export function DeadLetters(
  props: OfGroup & Pick<Route, 'query'> & { total: number },
): JSX.Element {
  const { total, query, ...target } = props;
  const [id, { limit }] = [query.id?.trim(), query];
  const actions = (total > 0 || id) && (
    <>
      <Search label="Find by id" name="id" query={query} />
      {total > 0 && !id && <AllActions target={target} total={total} />}
    </>
  );
  return (
    <Section title="Dead letters" actions={actions}>
      <Loaded from={useRead('deadLetters', { ...target, id, limit })}>
        {({ items, hasMore }) =>
          items.length === 0 ? (
            <Empty>{id ? 'No dead letter has this id.' : 'There are no dead letters.'}</Empty>
          ) : (
            <div class="card">
              {items.map((letter) => (
                <Letter key={letter.id} target={target} letter={letter} isOpen={Boolean(id)} />
              ))}
              {hasMore && (
                <p class="more">
                  These are the first {items.length} of {count(total)}.{' '}
                  {limit !== MAX_SHOWN && (
                    <Link
                      path={['topics', target.topic, target.group]}
                      query={{ limit: MAX_SHOWN }}
                    >
                      Show more
                    </Link>
                  )}
                </p>
              )}
            </div>
          )
        }
      </Loaded>
    </Section>
  );
}
