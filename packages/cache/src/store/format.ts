import type { EntrySettings, Settings } from '../settings';

/** An entry as Redis holds it. lua/entry/shared.lua describes the text. */
export interface Entry {
  /** The end of the TTL on the server's clock, as written. It is also the entry's version. */
  readonly freshUntil: string;
  /** False if Redis removes it at the end of the TTL, so that being there proves it fresh. */
  readonly outlivesTtl: boolean;
  readonly stamps: string;
  /** The encoded value. A remembered absence has none. */
  readonly payload: string | undefined;
}

const HEADER = /^1\|(\d+)\|(-?\d+)\|([^\n]*)/;

export function parseEntry(text: string): Entry | undefined {
  const match = HEADER.exec(text);
  if (!match) return undefined;
  const headerLength = match[0].length;
  return {
    freshUntil: match[1] as string,
    outlivesTtl: match[2] !== '0',
    stamps: match[3] as string,
    payload: headerLength < text.length ? text.slice(headerLength + 1) : undefined,
  };
}

/** Stands in for `Infinity`. Stamps must expire, or every tag ever used would stay in Redis. */
const LONGEST_MS: number = 30 * 86_400_000;

/** For how long an entry with these TTLs can be served, counted from the start of its load. */
export function lifeMsOf(
  { keepMs, loadTimeoutMs }: Settings,
  ttlMs: number,
  missingTtlMs: number,
): number {
  const finite = (ms: number): number => (ms === Infinity ? LONGEST_MS : ms);
  return Math.max(ttlMs + finite(keepMs), missingTtlMs) + finite(loadTimeoutMs);
}

/** A duration as the scripts take it. */
export function millis(ms: number): string {
  return ms === Infinity ? '-1' : String(ms);
}

/** The arguments from which a script writes an entry. `rest` is the stamps and the value. */
export type EntryArgs = readonly [freshMs: string, keepMs: string, rest: string];

export function entryArgsOf(
  { jitter, keepMs }: Settings,
  { ttlMs, missingTtlMs }: EntrySettings,
  stamps: string,
  payload: string | undefined,
): EntryArgs {
  const jittered = (ms: number): string => String(Math.ceil(ms * (1 - jitter * Math.random())));
  // An absence is never kept as stale, or made-up keys could fill Redis for ever.
  if (payload === undefined) return [jittered(missingTtlMs), '0', stamps];
  return [jittered(ttlMs), millis(keepMs), `${stamps}\n${payload}`];
}
