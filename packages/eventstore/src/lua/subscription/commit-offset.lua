-- Renews the lease, moves the checkpoint up to `handled`, and publishes `progress` unless it is empty.
-- Returns 'OK', 'PAUSED' if the owner is to stop now, or 'LOST' with nothing done if `owner` no longer
-- owns it, or if the last entry that it has read is no longer in the log. See also `hasEntry`.
-- It always writes, so a WAIT behind it covers that entry too. Safe to send twice.
local function commitOffset(checkpoint, log, owner, leaseMs, handled, readOffset, readMark, channel, progress)
  local state = stateOf(checkpoint)
  local isThere = state.owner == owner and hasEntry(log, readOffset, readMark)
  if not isThere then return isThere == nil and 'ASK_ARCHIVE' or 'LOST' end
  local offset = math.max(state.offset, handled)
  setOwner(checkpoint, owner, nowMs + leaseMs, offset)
  if state.failedOffset and state.failedOffset <= offset then redis.call('HDEL', checkpoint, 'failure') end
  if progress ~= '' then redis.pcall('PUBLISH', channel, progress) end
  return state.isPaused and 'PAUSED' or 'OK'
end

return eachCall({ 'hash', 'stream' }, commitOffset)
