-- Gives up `owner`'s lease with nothing stored. For `backoffMs`, callers that have a stale value
-- will serve it and not load. Safe to send twice: the second finds no owner.
local function release(lease, wakeChannel, key, owner, backoffMs, failures)
  local holder, endLease, isAwaited = openLease(lease, wakeChannel, key)
  if holder ~= owner then return 'lost' end
  if failures == '0' and not isAwaited then
    endLease()
  else
    -- The count also tells waiters that this load was not invalidated.
    endLease('failures', failures, backoffMs == '0' and WAITERS_MS or backoffMs + GRACE_MS)
  end
  return 'ok'
end

return eachCall({ 'hash' }, release)
