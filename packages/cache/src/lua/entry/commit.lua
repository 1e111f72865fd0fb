-- Stores what a load found, if the lease is still `owner`'s. Returns 1 if so.
-- Safe to send twice: the second finds no lease.

-- Every waiter looks within this time, even if it is not woken.
local WAITERS_MS = 2000

local function commit(entry, lease, wakeChannel, key, owner, freshMs, keepMs, rest)
  local holder, endLease, isAwaited = openLease(lease, wakeChannel, key)
  if holder ~= owner then return 0 end
  store(entry, freshMs, keepMs, rest)
  -- Waiters could miss an absence that is remembered briefly or not at all, and would load it in turn.
  if isAwaited and tonumber(freshMs) < WAITERS_MS and not string.find(rest, '\n', 1, true) then
    endLease('absent', owner, WAITERS_MS)
  else
    endLease()
  end
  return 1
end

return eachCall({ 'string', 'hash' }, commit)
