-- Renews the lease, moves the checkpoint up to `handled`, and publishes `progress` unless it is empty.
-- Returns 'OK', 'PAUSED' if the owner is to stop now, or 'LOST' with nothing done if `owner` no longer
-- owns it, or if the last entry that it has read is no longer in the log. See also `hasEntry`.
-- `handling` is '', or `<ms so far> <JSON>` of the call for the next entry. It is 'SKIPPED' in place of
-- 'LOST' if that entry was.
-- It always writes, so a WAIT behind it covers that entry too. Safe to send twice.
local function commitOffset(checkpoint, log, owner, leaseMs, handled, readOffset, readMark, channel, progress, handling)
  local state, elapsedMs, details = stateOf(checkpoint), string.match(handling, '^(%d+) (.*)$')
  if state.owner ~= owner and redis.call('HEXISTS', checkpoint, 'skipped:' .. digits(handled + 1)) == 1 then
    return details and 'SKIPPED' or 'LOST'
  end
  local isThere = state.owner == owner and hasEntry(log, readOffset, readMark)
  if not isThere then return isThere == nil and 'ASK_ARCHIVE' or 'LOST' end
  local offset = math.max(state.offset, handled)
  setOwner(checkpoint, owner, nowMs + leaseMs, offset)
  if state.failedOffset and state.failedOffset <= offset then redis.call('HDEL', checkpoint, 'failure') end
  if details then
    redis.call('HSET', checkpoint, 'handling', digits(handled + 1) .. ' ' .. digits(nowMs - elapsedMs) .. ' ' .. details)
  end
  if progress ~= '' then redis.pcall('PUBLISH', channel, progress) end
  return state.isPaused and 'PAUSED' or 'OK'
end

return eachCall({ 'hash', 'stream' }, commitOffset)
