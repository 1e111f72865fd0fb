import { defineScripts, eachCallLua, type Scripts } from '@x/redis-core';
import byOffsetLua from '../lua/scroll/by-offset.lua';
import nearbyLua from '../lua/scroll/nearby.lua';
import positionLua from '../lua/scroll/position.lua';
import sliceLua from '../lua/scroll/slice.lua';

interface Replies {
  slice: [status: 'ok', json: string];
  nearby: [status: 'ok', json: string];
  byOffset: [status: 'ok', membersAndScores: string[]];
}

export type ScrollScripts = Scripts<Replies>;

/** Few enough that we work on one command's pages while Redis reads the next. */
export const PAGES_PER_COMMAND = 32;

export const loadScrollScripts = defineScripts<Replies>({
  slice: {
    lua: [eachCallLua, positionLua, sliceLua],
    statuses: { ok: 'plain' },
    batch: { maxCalls: PAGES_PER_COMMAND, isStaggered: true },
  },
  nearby: { lua: [positionLua, nearbyLua], statuses: { ok: 'plain' } },
  byOffset: { lua: [byOffsetLua], statuses: { ok: 'plain' } },
});
