import { useEffect, useState } from 'preact/hooks';
import type { Reads, Writes } from '../system/calls';

const POLL_MS = 2000;
/** A connection that has gone silent must show as disconnected, and not as a page that is current. */
const READ_TIMEOUT_MS = 20_000;
const WRITTEN = 'x-redis-written';

export const allowsWrites: boolean = document.body.dataset.writes === 'true';

export interface Failure {
  /** 0 if no answer came. */
  readonly status: number;
  readonly message: string;
}

export interface Polled<Data> {
  /** The last answer. It stays through a failure. */
  readonly data?: Data;
  readonly updatedAt?: number;
  readonly failure?: Failure;
}

type Call = (input: never) => Promise<unknown>;
type InputOf<Each extends Call> = Parameters<Each>[0];
type ResultOf<Each extends Call> = Awaited<ReturnType<Each>>;

function queryOf(input: object): string {
  return `?${new URLSearchParams(Object.entries(input).filter(([, text]) => text !== undefined))}`;
}

/** Rejects with a Failure. */
async function ask<Result>(query: string, init: RequestInit): Promise<Result> {
  const url = location.origin + location.pathname + query;
  const response = await fetch(url, { ...init, headers: { 'X-Redis-Console': '1' } }).catch(() =>
    Promise.reject({ status: 0, message: "The console's server does not answer." }),
  );
  const { ok, status } = response;
  // A proxy or a login page may answer in the console's place.
  const body = await response.json().catch(() => undefined);
  if (ok && body !== undefined) return body;
  throw {
    status,
    message: body?.message ?? `The answer was not the console's (${status}). Reload the page.`,
  };
}

/** Asks now, then every two seconds while the tab is visible, and at once after a write. */
export function useRead<Name extends keyof Reads>(
  read: Name,
  input: InputOf<Reads[Name]>,
): Polled<ResultOf<Reads[Name]>> {
  const query = queryOf({ read, ...input });
  const [state, setState] = useState<Polled<ResultOf<Reads[Name]>> & { query?: string }>({});
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let latest = 0;
    async function poll(): Promise<void> {
      clearTimeout(timer);
      if (document.hidden) return;
      const turn = ++latest;
      const signal = AbortSignal.timeout(READ_TIMEOUT_MS);
      const next = await ask<ResultOf<Reads[Name]>>(query, { signal }).then(
        (data) => ({ data, updatedAt: Date.now(), failure: undefined }),
        (failure: Failure) => ({ failure }),
      );
      if (turn !== latest) return;
      setState((last) => ({ ...(last.query === query && last), ...next, query }));
      timer = setTimeout(poll, POLL_MS);
    }
    const listening = new AbortController();
    for (const event of ['visibilitychange', WRITTEN])
      document.addEventListener(event, poll, { signal: listening.signal });
    void poll();
    return () => {
      latest++;
      clearTimeout(timer);
      listening.abort();
    };
  }, [query]);
  return state.query === query ? state : {};
}

export function write<Name extends keyof Writes>(
  name: Name,
  input: InputOf<Writes[Name]>,
): Promise<ResultOf<Writes[Name]>> {
  return ask<ResultOf<Writes[Name]>>(queryOf({ write: name, ...input }), {
    method: 'POST',
  }).finally(() => document.dispatchEvent(new Event(WRITTEN)));
}
