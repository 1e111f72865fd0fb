-- Renews the lease, and moves the checkpoint up to `handled`. Returns 'OK', or 'LOST' with neither
-- done if `owner` no longer owns it, or if the last entry that it has read is no longer in the log.
-- It always writes, so a WAIT behind it covers that entry too. Safe to send twice.
local function commitOffset(checkpoint, log, owner, leaseMs, handled, readOffset, readMark)
  local state = stateOf(checkpoint)
  if state.owner ~= owner or markAt(log, readOffset) ~= readMark then return 'LOST' end
  setOwner(checkpoint, owner, nowMs + leaseMs, math.max(state.offset, handled))
  return 'OK'
end

return eachCall({ 'hash', 'stream' }, commitOffset)
