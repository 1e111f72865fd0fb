/** `null` and `''` count as no cursor, since that is what a query string gives. */
export interface PageOptions {
  /** From 1 to 1000. Default 20. */
  limit?: number | undefined;
  /** Gives the page that follows this cursor. */
  after?: string | null | undefined;
  /** Gives the page just before this cursor, in the same order. */
  before?: string | null | undefined;
}

export interface Page<Item> {
  items: Item[];
  /** Whether there is more in the direction that was asked for. */
  hasMore: boolean;
  /** Goes on in that direction. An empty page echoes the cursor that it was given. */
  nextCursor: string | undefined;
}

export interface ScrollOptions extends PageOptions {
  /** Default `desc`: the highest score first. */
  order?: 'asc' | 'desc' | undefined;
  /** The deadline for the call, in milliseconds. Default 5000. */
  commandTimeoutMs?: number | undefined;
}

export interface ScoredItem {
  /** The member. */
  id: string;
  score: number;
}

export interface ScrollItem extends ScoredItem {
  /** Opaque and URL-safe. */
  cursor: string;
}

export interface OffsetOptions extends Pick<ScrollOptions, 'limit' | 'commandTimeoutMs'> {
  /** The last page's `minTime`. Default: from the top. */
  max?: number | undefined;
  /** The last page's `offset`. Default 0. */
  offset?: number | undefined;
}

export interface OffsetPage {
  items: ScoredItem[];
  /** The lowest score so far. */
  minTime: number;
  /** How many items with that score have been given, on all pages so far. */
  offset: number;
}

export interface NearbyOptions extends Pick<ScrollOptions, 'limit' | 'after' | 'commandTimeoutMs'> {
  /** The centre, in degrees. Keep it the same for all pages. */
  longitude: number;
  latitude: number;
  /** In metres. It may be `Infinity`. */
  radiusM: number;
}

export interface NearbyItem {
  /** The member. */
  id: string;
  /** From the centre, in metres. */
  distanceM: number;
  /** Opaque and URL-safe. */
  cursor: string;
}
