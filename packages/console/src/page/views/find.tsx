import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { find, MAX_HITS, type Progress } from '../../find';
import { titleOf } from '../../format';
import type { Hit } from '../../system/views';
import { type Failure, readOnce } from '../api';
import { Heading, Time } from '../parts/basics';
import { FailureNotice } from '../parts/loaded';
import { StageBadge } from '../parts/state';
import { type Column, column, Table } from '../parts/table';
import { hrefOf } from '../route';

const SEARCHED = 'x-redis-searched';
const READS: Parameters<typeof find>[0] = {
  find: (input) => readOnce('find', input),
  messages: (input) => readOnce('messages', input),
};

function hrefOfHit({ kind, path, id, state, time }: Hit): string {
  return hrefOf(path, {
    id,
    at: kind === 'message' && state !== 'delayed' ? time?.toString() : undefined,
  });
}

const COLUMNS: Column<Hit>[] = [
  column('Found', (hit) => (
    <a class="wide" href={hrefOfHit(hit)}>
      {titleOf(hit.kind)} in {hit.path.slice(1).join(' / ')}
    </a>
  )),
  column('State', ({ state }) => <StageBadge state={state} />),
  column('Time', ({ time }) => <Time at={time} />),
  column('Preview', ({ preview }) => <code class="brief">{preview}</code>),
];

export function SearchBox(): JSX.Element {
  function submit(event: JSX.TargetedSubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const q = String(new FormData(event.currentTarget).get('q')).trim();
    const href = hrefOf(['find'], { q });
    if (location.hash === href) document.dispatchEvent(new Event(SEARCHED));
    else if (q) location.assign(href);
  }
  return (
    <search>
      <form onSubmit={submit}>
        <input
          type="search"
          name="q"
          aria-label="Find"
          placeholder="Find by key, request id or id"
          autocapitalize="off"
        />
      </form>
    </search>
  );
}

interface Searched {
  readonly progress?: Progress;
  readonly failure?: Failure;
  readonly startedAt?: Date;
}

/** A search can read a whole topic, so it is not polled. Enter makes it again. */
function useSearch(q: string): Searched {
  const [state, setState] = useState<Searched>({});
  useEffect(() => {
    let latest = 0;
    async function search(): Promise<void> {
      const [turn, startedAt] = [++latest, new Date()];
      setState({});
      try {
        for await (const progress of find(READS, q)) {
          if (turn !== latest) return;
          setState({ progress, startedAt });
          const [only, other] = progress.hits;
          if (only && !other && progress.searching.length === 0) location.replace(hrefOfHit(only));
        }
      } catch (failure) {
        if (turn === latest) setState((last) => ({ ...last, failure: failure as Failure }));
      }
    }
    document.addEventListener(SEARCHED, search);
    void search();
    return () => {
      latest++;
      document.removeEventListener(SEARCHED, search);
    };
  }, [q]);
  return state;
}

export function Find({ q }: { q: string }): JSX.Element {
  const { progress, failure, startedAt } = useSearch(q);
  const isDone = progress?.searching.length === 0;
  return (
    <>
      <Heading title={`Search for ${q}`} />
      {failure && <FailureNotice failure={failure}> The search has not finished.</FailureNotice>}
      {!failure && !isDone && (
        <output class="notice">
          Searching {progress?.searching.toSorted().slice(0, 3).join(', ')}…
        </output>
      )}
      {startedAt && <p class="age">As of {startedAt.toLocaleTimeString()}</p>}
      {progress && (isDone || progress.hits.length > 0) && (
        <Table
          rows={progress.hits}
          columns={COLUMNS}
          keyOf={hrefOfHit}
          empty="No stored message, aggregate or run has exactly this key or id."
        />
      )}
      {progress?.hasMore && (
        <p class="notice warn">
          These are the first {MAX_HITS}. A group's own page lists all the messages of a key.
        </p>
      )}
      {progress?.gaps.map((gap) => (
        <p key={gap} class="muted">
          Not searched: {gap}
        </p>
      ))}
    </>
  );
}
