-- Gives up `owner`'s lease with nothing stored. For `backoffMs`, callers that have a stale value
-- will serve it and not load. Safe to send twice: the second finds no owner.
local function release(lease, wakeChannel, key, owner, backoffMs, failures)
  local holder, endLease = openLease(lease, wakeChannel, key)
  if holder ~= owner then return 'lost' end
  if backoffMs == '0' then endLease() else endLease('failures', failures, backoffMs + GRACE_MS) end
  return 'ok'
end

return eachCall({ 'hash' }, release)
