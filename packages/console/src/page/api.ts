import { useEffect, useState } from 'preact/hooks';
import type { Reads, Writes } from '../system/calls';

const POLL_MS = 2000;
/** A connection that has gone silent must show as disconnected, and not as a page that is current. */
const READ_TIMEOUT_MS = 20_000;
const WRITTEN = 'x-redis-written';
/** Dispatched on the document when a read is refused for who is asking. */
export const SHUT_OUT = 'x-redis-shut-out';

export const allowsWrites: boolean = document.body.dataset.writes === 'true';

export interface Failure {
  /**
   * `silent`: no answer of the console's came, so a write may have been done. `outage`: the console could
   * not do its work. `denied`: for who is asking. `refused`: for what was asked.
   */
  readonly kind: 'silent' | 'outage' | 'denied' | 'refused';
  readonly message: string;
}

export interface Polled<Data> {
  /** The last answer. It stays through an outage, but not through a refusal. */
  readonly data?: Data | undefined;
  /** When Redis was asked for it, by this browser's clock. */
  readonly readAt?: number | undefined;
  readonly failure?: Failure | undefined;
}

type Call = (input: never) => Promise<unknown>;
type InputOf<Each extends Call> = Parameters<Each>[0];
type ResultOf<Each extends Call> = Awaited<ReturnType<Each>>;

export const isOutage = ({ kind }: Failure): boolean => kind === 'silent' || kind === 'outage';

function queryOf(input: object): string {
  return `?${new URLSearchParams(Object.entries(input).filter(([, text]) => text !== undefined))}`;
}

/** A proxy or a login page may answer in the console's place, and then there is no `message`. */
function failureOf(status: number, message: unknown): Failure {
  const isOurs = typeof message === 'string';
  if (status < 400 || status === 401 || status === 403) {
    const text = isOurs && status >= 400 ? message : 'Your session has ended.';
    return { kind: 'denied', message: text };
  }
  if (isOurs) return { kind: status >= 500 ? 'outage' : 'refused', message };
  return {
    kind: status >= 500 ? 'silent' : 'refused',
    message: `The answer was not the console's (${status}).`,
  };
}

/** Rejects with a Failure. */
async function ask<Result>(
  query: string,
  init: RequestInit,
): Promise<{ data: Result; readAt: number }> {
  const silence = (): Promise<never> =>
    Promise.reject({ kind: 'silent', message: "The console's server does not answer." });
  const url = location.origin + location.pathname + query;
  // A redirect to a login on another origin would look like a network error if it were followed.
  const own = { redirect: 'manual', headers: { 'X-Redis-Console': '1' } } as const;
  const response = await fetch(url, { ...init, ...own }).catch(silence);
  const age = response.headers.get('X-Read-Age-Ms');
  if (age !== null)
    return { readAt: Date.now() - Number(age), data: await response.json().catch(silence) };
  throw failureOf(response.status, (await response.json().catch(() => undefined))?.message);
}

function get<Result>(query: string): ReturnType<typeof ask<Result>> {
  return ask<Result>(query, { signal: AbortSignal.timeout(READ_TIMEOUT_MS) }).catch(
    (failure: Failure) => {
      if (failure.kind === 'denied') document.dispatchEvent(new Event(SHUT_OUT));
      throw failure;
    },
  );
}

export async function readOnce<Name extends keyof Reads>(
  read: Name,
  input: InputOf<Reads[Name]>,
): Promise<ResultOf<Reads[Name]>> {
  return (await get<ResultOf<Reads[Name]>>(queryOf({ read, ...input }))).data;
}

/** Asks now, then every two seconds while the tab is visible, and at once after a write. */
export function useRead<Name extends keyof Reads>(
  read: Name,
  input: InputOf<Reads[Name]>,
): Polled<ResultOf<Reads[Name]>> {
  type Result = ResultOf<Reads[Name]>;
  const query = queryOf({ read, ...input });
  const [state, setState] = useState<Polled<Result> & { query?: string }>({});
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let latest = 0;
    async function poll(): Promise<void> {
      clearTimeout(timer);
      if (document.hidden) return;
      const turn = ++latest;
      const next: Polled<Result> = await get<Result>(query).catch((failure: Failure) => ({
        failure,
      }));
      if (turn !== latest) return;
      const keepsLast = next.failure !== undefined && isOutage(next.failure);
      setState((last) => ({ ...(keepsLast && last.query === query && last), ...next, query }));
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

export async function write<Name extends keyof Writes>(
  name: Name,
  input: InputOf<Writes[Name]>,
): Promise<ResultOf<Writes[Name]>> {
  try {
    return (
      await ask<ResultOf<Writes[Name]>>(queryOf({ write: name, ...input }), { method: 'POST' })
    ).data;
  } finally {
    document.dispatchEvent(new Event(WRITTEN));
  }
}
