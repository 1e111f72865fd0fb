import {
  type BatchedScript,
  batchedScript,
  eachCallLua,
  type Port,
  readScript,
} from '@x/redis-core';
import positionLua from '../lua/scroll/position.lua';
import sliceLua from '../lua/scroll/slice.lua';

const SLICE = readScript([eachCallLua, positionLua, sliceLua]);

/** Few enough that we work on one command's pages while Redis reads the next. */
export const PAGES_PER_COMMAND = 32;

export function slicesOn(port: Port): BatchedScript<string> {
  return batchedScript(port, SLICE, { maxCalls: PAGES_PER_COMMAND, isStaggered: true });
}
