import type { GroupRow, SubscriptionRow } from './system/views';

export type State = readonly [level: 'ok' | 'warn' | 'fail' | 'unknown', text: string];

/** How a group or a subscription is doing, in a word or two. */
export function stateOf(row: GroupRow | SubscriptionRow): State {
  const isGroup = 'consumers' in row;
  if (row.paused) return ['warn', 'Paused'];
  if (!isGroup && row.resetting) return ['warn', 'Resetting'];
  if (!isGroup && row.failing > 0) return ['fail', 'Failing'];
  if ((isGroup ? row.consumers : row.owners) > 0)
    return row.isGrowing ? ['warn', 'Falling behind'] : ['ok', 'Running'];
  const isBehind = (row.lag ?? 0) > 0 || (isGroup && row.pending > 0);
  return [isBehind ? 'fail' : 'unknown', 'Not running'];
}
