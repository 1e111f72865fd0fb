import type { JSX } from 'preact';
import { stateOf } from '../../state';
import type { GroupRow, SubscriptionRow } from '../../system/views';
import { Badge } from './basics';

const ORDER = ['fail', 'warn', 'unknown', 'ok'];

export function StateBadge({ of }: { of: GroupRow | SubscriptionRow }): JSX.Element {
  const [level, text] = stateOf(of);
  return <Badge level={level}>{text}</Badge>;
}

/** For sorting: 0 is the most urgent. */
export function urgencyOf(row: GroupRow | SubscriptionRow | undefined, error?: string): number {
  if (error !== undefined || (row && 'deadLetters' in row && row.deadLetters > 0)) return 0;
  return ORDER.indexOf(row ? stateOf(row)[0] : 'ok');
}
